"""A real input that was pasted or printed into another file does not reach git unnoticed."""

import json

import pytest

from harness import LAMP_EXAMPLE, LAMPS

DAY = "aoc2021_day01"
NUMBERS = range(100_000, 120_000, 37)
REAL = "\n".join(map(str, NUMBERS))


@pytest.fixture
def repo(folder, site):
    folder.git("init")
    folder.aoc("init", "--yes")
    folder.puzzle(LAMPS, name=DAY, text=REAL, examples=LAMP_EXAMPLE)
    assert folder.aoc("doctor").code == 0
    folder.git("add", "-A")
    folder.git("commit", "-m", "Begin")
    return folder


@pytest.mark.parametrize("written", [f"'''\n{REAL}\n'''", json.dumps(REAL)], ids=["raw", "escaped"])
def test_as_an_example(repo, written):
    repo.write(f"solutions/{DAY}.toml", f"[[example]]\ninput = {written}\npart1 = {sum(NUMBERS)}")
    assert f"{DAY}.toml is your real input" in repo.aoc("check").text
    run = repo.aoc("doctor")
    assert run.code == 1
    assert f"real input inside solutions/{DAY}.toml" in run.text


def test_in_a_new_log(repo):
    repo.write("out.log", f"starting\n{REAL}\ndone\n".replace("\n", "\r\n").encode())
    assert "real input in out.log, so git now ignores" in repo.aoc("doctor").text
    assert repo.git("status", "--porcelain") == ""
    assert repo.aoc("doctor").code == 0


def test_an_example_that_was_pasted_over_the_input_is_no_real_one(repo):
    text = "\n".join(map(str, NUMBERS[:20]))
    examples = f"[[example]]\ninput = {json.dumps(text)}\npart1 = {sum(NUMBERS[:20])}"
    repo.puzzle(LAMPS, name=DAY, text=text, examples=examples)
    assert "your real input" not in repo.aoc("check").text
    assert "real input inside" not in repo.aoc("doctor").text
