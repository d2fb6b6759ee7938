"""A copy of yesterday's file may still hold yesterday's input, or its path."""

import sys

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
MAIN = "2021/day01/main.py"
SUM = "print('Part 1:', sum(map(int, open({!r}))))\n"
STALE_SECOND_PART = """
import math
def part1():
    return sum(map(int, open("input.txt")))
def part2():
    return math.prod(map(int, open("../day02/input.txt")))
print(part1())
print(part2())
"""
DOUBT = "It read 2021/day02/input.txt, which is named for another day"


@pytest.fixture
def repo(folder, site):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day02/input.txt", "12\n21\n31\n")
    return folder


@pytest.mark.parametrize(
    "path", ["../day13/input.txt", "day02.txt", "/home/me/13/input.txt", "/aoc/2020/day01/in.txt"]
)
def test_a_missing_path_of_another_day_does_not_get_the_input(repo, path):
    repo.write(MAIN, SUM.format(path))
    run = repo.aoc("run", 2021, 1)
    assert "FileNotFoundError" in run.text
    assert run.code == 1


@pytest.mark.parametrize("path", ["old/in.txt", "old/input2.txt", "C:\\me7\\2021\\day1\\input.txt"])
def test_any_other_missing_path_still_does(repo, path):
    repo.write(MAIN, SUM.format(path))
    assert repo.aoc("run", 2021, 1, "--part", 1, "--json").column("answer") == ["60"]


def test_a_part_that_reads_another_days_input_is_doubtful(repo, site):
    repo.write(MAIN, STALE_SECOND_PART)
    assert repo.aoc("run", 2021, 1).text.count(DOUBT) == 1
    assert repo.aoc("submit", 2021, 1).code == 0
    refused = repo.aoc("submit", 2021, 1, "--yes")
    assert refused.text.count(DOUBT) == 1
    assert site.posts == [("1", "60")]


def test_a_file_that_opens_only_another_days_input_fails(repo):
    source = "def part1(): return sum(map(int, open('../day02/input.txt')))\nprint(part1())"
    repo.write(MAIN, source)
    repo.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    run = repo.aoc("check", 2021, 1, "--real")
    assert run.code == 1
    assert DOUBT in run.text
    assert "this day's input is 2021/day01/input.txt" in run.text


def test_so_is_one_that_reads_it_before_its_own(repo):
    source = "old = open('../day02/input.txt').read()\n" + SUM.format("input.txt")
    repo.write(MAIN, source)
    assert DOUBT in repo.aoc("run", 2021, 1).text


def test_a_known_answer_settles_that(repo):
    repo.write(MAIN, STALE_SECOND_PART)
    repo.aoc("answer", 2021, 1, "--part", 2, "--correct", 7812)
    assert DOUBT not in repo.aoc("run", 2021, 1).text


def test_what_another_days_module_reads_as_it_is_imported_is_no_doubt(repo):
    repo.write("2021/day01/machine.py", "data = open('../day02/input.txt').read()")
    repo.write(MAIN, "import machine\n" + SUM.format("input.txt"))
    run = repo.aoc("run", 2021, 1)
    assert "60" in run.text
    assert DOUBT not in run.text


def test_another_input_in_the_code_takes_force(repo, site):
    repo.write(MAIN, "data = '12 21 31'\nprint(sum(map(int, data.split())))\n")
    refused = repo.aoc("submit", 2021, 1, "--yes")
    assert site.posts == []
    assert refused.text.count("this run's is not in its code") == 1
    assert "--force" in refused.text
    assert "--force --yes`" in repo.aoc("submit", 2021, 1, "--force").text
    repo.aoc("submit", 2021, 1, "--force", "--yes")
    assert site.posts == [("1", "64")]


def test_its_own_input_in_the_code_does_not(repo, site):
    repo.write(MAIN, "data = '10 20 30'\nprint(sum(map(int, data.split())))\n")
    repo.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")]


@pytest.fixture
def two_files(repo):
    """A program whose second part has an input file of its own."""
    if sys.platform != "linux":
        pytest.skip("only Linux shows who opens a file")
    repo.write("aoc.toml", LAYOUT + 'command = "python {solution}"\ncwd = "{folder}"\n')
    repo.write("2021/day02/main.py", SUM.format("input.txt"))
    repo.write(MAIN, SUM.format("input.txt") + SUM.format("input2.txt").replace("1:", "2:"))
    return repo


def test_a_command_that_reads_a_copy_of_another_days_input_is_doubtful(two_files, site):
    two_files.write("2021/day01/input2.txt", "12\n21\n31\n")
    doubt = "It read 2021/day01/input2.txt, which holds the input of 2021 day 2"
    assert doubt in two_files.aoc("run", 2021, 1).text
    assert "--force" in two_files.aoc("submit", 2021, 1, "--yes").text
    assert site.posts == []

    two_files.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    two_files.aoc("answer", 2021, 1, "--part", 2, "--correct", 64)
    assert doubt not in two_files.aoc("run", 2021, 1).text


@pytest.mark.parametrize("text", ["10\n20\n30\n", "11\n22\n33\n"])
def test_a_copy_of_its_own_input_or_other_data_is_no_doubt(two_files, site, text):
    two_files.write("2021/day01/input2.txt", text)
    two_files.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")]
