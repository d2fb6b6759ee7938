"""`aoc init` finds the inputs and the parts of days in any language."""

import re

import pytest

from repos import REAL, taken


@pytest.mark.parametrize("program", ["main.go", "main.py"])
@pytest.mark.parametrize("name", ["in", "data", "big.in", "large.txt"])
def test_git_does_not_take_a_days_only_input(repo, program, name):
    for day in (1, 2):
        repo.write(f"day0{day}/{program}", f'print(open("{name}").read())')
        repo.write(f"day0{day}/{name}", REAL)
        repo.write(f"day0{day}/small.in", "1\n")
        repo.write(f"day0{day}/run", "make\n")
    assert name in repo.aoc("init", "--yes", "--year", 2021).text
    in_day = {path.removeprefix("day01/") for path in taken(repo) if path.startswith("day01/")}
    assert in_day - {".gitignore"} == {program, "small.in", "run"}


def test_main_txt_is_an_input_beside_a_program(repo):
    repo.write("2021/day4/a.js", "")
    repo.write("2021/day4/main.txt", REAL)
    repo.write("2021/day4/sample.txt", "1\n")
    repo.write("2021/day4/solution.txt", "Mark each board in turn.\n")
    assert "day4/main.txt" in repo.aoc("init", "--yes").text
    texts = {path for path in taken(repo) if path.endswith(".txt")}
    assert texts == {"2021/day4/sample.txt", "2021/day4/solution.txt"}


def test_main_txt_with_no_program_is_left_to_git(repo):
    repo.write("2021/day4/a.js", "")
    repo.write("2021/day4/input.txt", REAL)
    repo.write("2021/day23/main.txt", "Solved on paper.\n")
    repo.aoc("init", "--yes")
    assert "2021/day23/main.txt" in taken(repo)


def test_a_challenge_beside_the_input_is_left_to_git(repo):
    repo.write("day01/main.go", "")
    repo.write("day01/in", REAL)
    repo.write("day01/big.in", "1\n" * 1000)
    repo.aoc("init", "--yes", "--year", 2021)
    assert "day01/big.in" in taken(repo)


@pytest.mark.parametrize("days", [[1], [1, 2]])
@pytest.mark.parametrize(
    ("first", "second", "inputs"),
    [
        ("src/bin/part1.rs", "src/bin/part2.rs", ["input1.txt", "input2.txt"]),
        ("a.cpp", "b.cpp", ["in"]),
        ("part1.cpp", "part2.cpp", ["big.in"]),
        ("main.js", "part2.js", ["input.txt"]),
    ],
)
def test_the_suggested_layout_has_each_part_and_the_input(folder, days, first, second, inputs):
    for day in days:
        for part, name in enumerate([first, second], 1):
            folder.write(f"day-0{day}/{name}", f"print('Part {part}:', {part} * int(input()))")
        for name in inputs:
            folder.write(f"day-0{day}/{name}", f"{day}0\n")
    text = folder.aoc("init", "--yes", "--year", 2021).out
    keys = re.findall(r"^  ((?:solution|part2|input|year) = .*)", text, re.MULTILINE)
    assert keys[0].endswith(f'/{first}"')
    folder.write("aoc.toml", "\n".join(["[[layout]]", *keys, 'command = "python {solution}"']))
    answers = folder.aoc("run", 2021, days[-1], "--json").column("answer")
    assert answers == [str(10 * days[-1]), str(20 * days[-1])]
