"""A long literal in a day that reads no input is a real input, although no file has its text."""

import pytest

from repos import commit, taken

DAY = "2021/day02.py"
NUMBERS = [n * 7919 % 99991 for n in range(1, 400)]
TEXT = "\n".join(map(str, NUMBERS))
IN_A_STRING = f'DATA = """\n{TEXT}"""\nprint("Part 1:", sum(map(int, DATA.split())))\n'
IN_A_LIST = f'print("Part 1:", sum({NUMBERS}))\n'
SHORT = 'print("Part 1:", 347991 * 2)\n'


@pytest.fixture
def adopted(repo):
    repo.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day:02}.py"\n')
    commit(repo)
    return repo


@pytest.mark.parametrize("source", [IN_A_STRING, IN_A_LIST], ids=["string", "list"])
def test_a_new_file_is_ignored_and_kept_until_the_input_is_out(adopted, source):
    adopted.write(DAY, source)
    assert f"a real input in {DAY}" in adopted.aoc("run", "2021", "2").text
    assert adopted.read(f".aoc/kept/{DAY}") == source
    for edited in (source, source + "def unfinished(\n"):
        adopted.write(DAY, edited)
        adopted.aoc("list")
        assert DAY not in taken(adopted)
    adopted.write(DAY, SHORT)
    adopted.aoc("list")
    assert DAY in taken(adopted)


def test_a_tracked_file_is_named_by_each_command(adopted):
    adopted.write(DAY, SHORT)
    commit(adopted)
    adopted.write(DAY, IN_A_STRING)
    for words in (["run", "2021", "2"], ["list"]):
        assert "which git tracks" in adopted.aoc(*words).text
    doctor = adopted.aoc("doctor")
    assert doctor.code == 1
    assert f"a real input inside {DAY}" in doctor.text


@pytest.mark.parametrize(
    "source",
    [f'"""{TEXT}"""\n{SHORT}', f"TABLE = {NUMBERS}\nprint(TABLE[int(input())])\n"],
    ids=["docstring", "table"],
)
def test_other_long_literals_are_left_to_git(adopted, source):
    adopted.write(DAY, source)
    adopted.aoc("run", "2021", "2")
    assert DAY in taken(adopted)
