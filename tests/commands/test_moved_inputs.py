"""Whichever command follows the move of an input makes git ignore it in its new place."""

import random

import pytest


@pytest.fixture
def adopted(folder):
    folder.git("init")
    for day in (1, 2):
        numbers = random.Random(day).choices(range(1000, 99_999), k=300)
        folder.write(f"day0{day}_input.txt", "".join(f"{number}\n" for number in numbers))
        folder.write(f"day0{day}.py", f'print(sum(map(int, open("day0{day}_input.txt"))))')
    folder.write("README.md", "# Advent of Code 2021")
    assert folder.aoc("init", "--yes").code == 0
    assert folder.aoc("run").code == 0
    return folder


def move(folder, pattern, target):
    (folder.root / target).mkdir()
    for path in list(folder.root.glob(pattern)):
        path.rename(folder.root / target / path.name)


def taken(folder):
    return folder.git("ls-files", "--others", "--exclude-standard")


@pytest.mark.parametrize("command", ["check --real", "run 2021 1", "bench", "list"])
def test_after_every_day_has_moved(adopted, command):
    move(adopted, "day*", "src")
    run = adopted.aoc(*command.split())
    assert "_input.txt" not in taken(adopted)
    assert "src/day01.py" in taken(adopted)
    assert "There is a real input in" in run.text


def test_by_a_run_of_another_day(adopted):
    move(adopted, "day02*", "src")
    assert adopted.aoc("run", 2021, 1).code == 0
    assert "_input.txt" not in taken(adopted)


def test_after_a_second_move(adopted):
    move(adopted, "day*", "src")
    adopted.aoc("run", 2021, 1)
    move(adopted, "src/day*", "lib")
    adopted.aoc("run", 2021, 1)
    assert "_input.txt" not in taken(adopted)
