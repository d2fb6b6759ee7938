"""`aoc answer`, and known answers at work."""

import shutil

import pytest

from harness import LAMPS


@pytest.fixture
def demo(folder):
    folder.puzzle(LAMPS, text="10\n20\n30")
    return folder


def statuses(folder):
    return folder.aoc("run", "--json").column("status")


def test_recording_showing_and_forgetting(demo):
    assert "part 1: 60 is correct" in demo.aoc("answer", "--correct", 60).out
    assert "part 1" in demo.aoc("answer", "--correct", 60).out
    assert "part 2" in demo.aoc("answer", "--wrong", 60).out
    demo.aoc("answer", "--too-low", 7000)
    assert statuses(demo) == ["correct", "wrong"]
    shown = demo.aoc("answer").text
    assert "✓ correct 60" in shown and "Part 2: the answer is above 7000" in shown
    assert "several parts" in demo.aoc("answer", "--forget", 60).err
    demo.aoc("answer", "--forget", 7000)
    demo.aoc("answer", "--forget", 60, "--part", 1)
    assert statuses(demo) == ["unverified"] * 2


def test_what_cannot_be_recorded_changes_nothing(demo):
    demo.aoc("answer", "--correct", 60)
    demo.aoc("answer", "--too-high", 50)
    before = demo.files()
    for arguments, message in [
        (["--too-high", "abc"], "whole number"),
        (["--correct", " "], "empty"),
        (["--correct", 1, "--wrong", 2], "one of"),
        (["--forget", 5], "not recorded"),
        (["--correct", 61, "--part", 1], "--forget 60"),
        (["--too-low", 49], "leaves no number"),
    ]:
        run = demo.aoc("answer", *arguments)
        assert run.code == 2 and message in run.err, run
    assert demo.files() == before


def test_answers_need_an_input(folder):
    folder.puzzle(LAMPS, text=None)
    run = folder.aoc("answer", "--correct", 1)
    assert run.code == 2 and "inputs/demo.txt" in run.err and "--input" not in run.err


def test_a_clone_is_judged_by_answers_toml_alone(demo):
    demo.aoc("answer", "--correct", 60)
    demo.aoc("answer", "--correct", 6001)
    shutil.rmtree(demo.root / ".aoc")
    demo.write("inputs/demo.txt", b"10\r\n20\r\n30\r\n")
    check = demo.aoc("check", "--real", "--json")
    assert check.code == 1 and check.column("status") == ["correct", "wrong"]


def test_a_year_whose_last_day_has_no_part_2_is_complete(folder):
    folder.puzzle("def part1(text): return 1", name="aoc2025_day12")
    days = (f"[aoc2025_day{day:02}.abc]\npart1 = 1\npart2 = 2\n" for day in range(1, 12))
    folder.write("answers.toml", "".join(days))
    folder.aoc("answer", "--correct", 1)
    assert "★" * 2 in folder.aoc("list").out and "24" in folder.aoc("list").out
    assert folder.aoc("check", "--real").code == 0
