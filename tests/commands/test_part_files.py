"""A day with a file for each part has one file of examples, and none goes unchecked."""

import sys

import pytest

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\n'


@pytest.fixture
def folder(folder):
    folder.write("2021/day01/part1.py", "print(sum(map(int, open('input.txt'))))")
    folder.write("2021/day01/part2.py", "print(max(map(int, open('input.txt'))))")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.aoc("init", "--yes")
    return folder


def test_the_path_of_a_later_part_names_the_day_and_its_examples(folder):
    assert "Add one to 2021/day01/part1.toml" in folder.aoc("check", "2021/day01/part2.py").text
    folder.write("2021/day01/part1.toml", EXAMPLE + "part1 = 9\npart2 = 24")
    run = folder.aoc("check", "2021/day01/part2.py", "--json")
    assert run.column("status") == ["correct", "wrong"]


def test_the_only_examples_may_lie_beside_the_later_part(folder):
    folder.write("2021/day01/part2.toml", EXAMPLE + "part2 = 24")
    assert folder.aoc("check", "--json").column("status") == ["wrong"]


def test_a_second_file_of_examples_fails_every_check(folder):
    folder.write("2021/day01/part1.toml", EXAMPLE + "part1 = 9")
    folder.write("2021/day01/part2.toml", EXAMPLE + "part2 = 24")
    runs = [folder.aoc("check"), folder.aoc("check", 2021, 1), folder.aoc("--aoc", command=PYTEST)]
    for run in runs:
        assert run.code == 1
        assert "Move them to 2021/day01/part1.toml" in run.text


@pytest.mark.parametrize(
    ("first", "second"),
    [("", "Part 1: "), ("Answer: ", ""), ("The answer is ", "Lamps: "), ("Part 1: ", "")],
)
def test_what_another_parts_file_prints_as_it_is_imported_is_no_answer(folder, first, second):
    source = f"n = [*map(int, open('input.txt'))]\nprint({first!r} + str(sum(n)))"
    folder.write("2021/day01/part1.py", source)
    folder.write("2021/day01/part2.py", f"from part1 import n\nprint({second!r} + str(max(n)))")
    run = folder.aoc("run", "--json")
    assert run.column("answer") == ["60", "30"]
    assert not run.rows[1]["warnings"]


def test_what_its_function_prints_when_it_is_called_is_one(folder):
    source = "def show(f): print(f(map(int, open('input.txt'))))\nshow(sum)"
    folder.write("2021/day01/part1.py", source)
    folder.write("2021/day01/part2.py", "import part1\npart1.show(max)")
    assert folder.aoc("run", "--json").column("answer") == ["60", "30"]
