"""To `aoc check`, an empty input file is an input that is not there yet."""

import pytest

SOLVED = "def part1(text): return int(text) * 2"


@pytest.fixture
def event(folder):
    folder.git("init")
    folder.puzzle(SOLVED, name="aoc2021_day01", text="21")
    folder.puzzle(SOLVED, name="aoc2021_day02", text="")
    assert folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 42).code == 0
    return folder


@pytest.mark.parametrize("blank", [b"", b"\n", "\r\n".encode("utf-16")])
def test_an_unsolved_days_placeholder_fails_nothing(event, blank):
    event.write("inputs/aoc2021_day02.txt", blank)
    run = event.aoc("check", "--real")
    assert run.code == 0, run
    assert "No real input with a known answer: aoc2021_day02" in run.text


def test_nor_does_one_that_git_tracks(event):
    event.git("add", "-f", "inputs/aoc2021_day02.txt")
    assert event.aoc("check", "--real").code == 0


def test_a_known_answer_with_an_empty_input_fails(event):
    event.write("inputs/aoc2021_day02.txt", "4")
    assert event.aoc("answer", 2021, 2, "--part", 1, "--correct", 8).code == 0
    event.write("inputs/aoc2021_day02.txt", "")
    run = event.aoc("check", "--real")
    assert run.code == 1, run
    assert "aoc2021_day02.txt is empty" in run.text


def test_a_later_parts_placeholder_lets_the_first_be_checked(event):
    event.write("inputs/aoc2021_day01.part2.txt", "")
    run = event.aoc("check", "--real")
    assert run.code == 0, run
    assert "1 check passed" in run.text
