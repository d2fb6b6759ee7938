"""What is staged goes into the next commit, whatever the working file has."""

import pytest

from repos import DAY, INPUT, SOLUTION, SUM, real, taken
from stand_in import TOKEN

SECRETS = {"a real input": real(1), "a token": TOKEN}


@pytest.fixture
def committed(native, site):
    native.write(INPUT, real(1))
    native.aoc("run", DAY)
    return native


@pytest.mark.parametrize("what", SECRETS)
def test_a_new_file_that_was_staged_before_any_command(committed, what):
    committed.write("scratch.txt", SECRETS[what])
    committed.git("add", "-A")
    for _ in range(2):
        said = committed.aoc("list").text
        assert f"There is {what} in scratch.txt" in said
        assert "git rm --cached -f scratch.txt" in said
    committed.git("rm", "--cached", "-f", "scratch.txt")
    assert taken(committed) == []
    assert "scratch.txt" not in committed.aoc("list").text


@pytest.mark.parametrize("what", SECRETS)
def test_a_secret_that_is_left_only_in_the_index(committed, what):
    committed.write(SOLUTION, f'{SUM}\nPASTED = """\n{SECRETS[what]}"""')
    committed.git("add", "-A")
    committed.write(SOLUTION, SUM)
    assert f"still has {what} in {SOLUTION}" in committed.aoc("run", DAY).text
    doctor = committed.aoc("doctor")
    assert doctor.code == 1 and "index still has" in doctor.text
    committed.git("add", "-A")
    assert "index" not in committed.aoc("run", DAY).text
    assert "index" not in committed.aoc("doctor").text


def test_an_input_that_is_staged_on_purpose_in_its_place(committed):
    committed.git("add", "-f", INPUT)
    assert "There is" not in committed.aoc("list").text
