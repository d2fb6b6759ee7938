"""Whatever has an example or a known answer, and cannot run, fails `aoc check`."""

import sys

import pytest

from harness import LAMP_EXAMPLE, LAMPS, constants

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
LAYOUT = '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/{day}.in"\n'
SCRIPT = "a, b, c = map(int, open(0))\nprint(a + b + c)\nprint(a * b * c)\n"
BROKEN = {
    "emptied": "",
    "python 2": "print 'Part 1:', 60\n",
    "submits": SCRIPT + "submit(a)\n",
}


@pytest.fixture
def repo(folder):
    """Two adopted days, of which the second is sound and has an example."""
    folder.write("aoc.toml", LAYOUT)
    for day in (1, 2):
        folder.write(f"2021/day{day}.py", SCRIPT)
        folder.write(f"2021/{day}.in", "10\n20\n30\n")
    folder.write("2021/day2.toml", LAMP_EXAMPLE)
    return folder


@pytest.mark.parametrize("source", BROKEN.values(), ids=BROKEN)
def test_an_adopted_day_with_a_known_answer_that_stops_running_is_a_failed_row(repo, source):
    repo.aoc("answer", 2021, 1, "--correct", 60)
    repo.write("2021/day1.py", source)
    run = repo.aoc("check", "--real", "--json")
    assert run.code == 1, run
    assert run.column("status") == ["error", "correct", "correct"]
    assert run.rows[0]["puzzle"] == "aoc2021_day01"
    assert repo.aoc("check", 2021, 1, "--real").code == 1

    repo.write("aoc.toml", LAYOUT + "[puzzle.aoc2021_day01]\nskip = true\n")
    assert repo.aoc("check", "--real").code == 0


@pytest.mark.parametrize("source", [*BROKEN.values(), "print(9)\nprint(24)\n"])
def test_so_is_one_with_examples(repo, source):
    repo.write("2021/day1.toml", LAMP_EXAMPLE)
    repo.write("2021/day1.py", source)
    run = repo.aoc("check")
    assert run.code == 1, run
    assert "1 of 3 checks failed" in run.text


def test_one_with_nothing_to_check_is_only_named(repo):
    repo.write("2021/day1.py", BROKEN["python 2"])
    run = repo.aoc("check", "--real")
    assert run.code == 0, run
    assert "2021/day1.py is left out" in run.text


@pytest.mark.parametrize("evidence", ["example", "answer"])
def test_a_module_that_has_lost_part1_fails_until_it_is_skipped(lamps, evidence):
    lamps.puzzle(LAMPS, examples=LAMP_EXAMPLE if evidence == "example" else None)
    if evidence == "answer":
        lamps.aoc("answer", "demo", "--correct", 1)
    lamps.puzzle(LAMPS.replace("part1", "first"))
    run = lamps.aoc("check", "--json")
    assert run.code == 1, run
    assert "part1" in run.rows[-1]["error"]

    lamps.write("aoc.toml", "[puzzle.demo]\nskip = true\n")
    assert lamps.aoc("check", "--real").code == 0


def test_pytest_fails_each_of_them(repo):
    repo.puzzle(LAMPS, name="answered")
    repo.aoc("answer", "answered", "--correct", 1)
    repo.aoc("answer", 2021, 1, "--correct", 60)
    repo.write("2021/day1.py", BROKEN["submits"])
    repo.write("2021/day3.py", "")
    repo.write("2021/day3.toml", LAMP_EXAMPLE)
    repo.puzzle(LAMPS.replace("part1", "first"), name="answered")
    repo.puzzle(LAMPS.replace("part1", "first"), examples=LAMP_EXAMPLE)
    run = repo.aoc("--aoc", command=PYTEST)
    assert "4 failed, 2 passed" in run.out, run


def test_a_file_with_no_part1_and_nothing_to_check_is_a_helper_whatever_its_name(lamps):
    lamps.write("solutions/topcoder_utils.py", "MODULUS = 7\n")
    lamps.write("solutions/topcoder_utils.toml", "modulus = 7\n")
    run = lamps.aoc("check")
    assert run.code == 0, run
    assert "topcoder_utils" not in lamps.aoc("list").out


def test_a_known_answer_has_no_time_limit_among_several_puzzles(lamps):
    lamps.puzzle("import time\ndef part1(text):\n    time.sleep(1.5)\n    return 7\n")
    lamps.aoc("answer", "demo", "--correct", 7)
    run = lamps.aoc("check", "--real", env=constants(core__model__DEFAULT_SECONDS=1))
    assert run.code == 0, run
    run = lamps.aoc("check", "--real", "--timeout", 1, "--json")
    assert run.rows[-1]["status"] == "timeout"


PARTS_THAT_IT_CALLS = """\
def part1(numbers): return sum(numbers)
def part2(numbers): return numbers[0] * numbers[1] * numbers[2]
{before}
numbers = [int(line) for line in open(0)]
print(part1(numbers))
print(part2(numbers))
{after}
"""


def write_day(repo, before="", after=""):
    repo.write("2021/day2.py", PARTS_THAT_IT_CALLS.format(before=before, after=after))
    repo.aoc("answer", 2021, 2, "--part", 1, "--correct", 60)
    repo.aoc("answer", 2021, 2, "--part", 2, "--correct", 6000)


def test_a_files_own_test_that_fails_is_a_failed_check(repo):
    write_day(repo, before="assert part1([1, 2]) == 4")
    run = repo.aoc("check", 2021, 2)
    assert run.code == 1, run
    assert "Its own test on line 3 failed" in run.text
    assert repo.aoc("--aoc", command=PYTEST).code == 1
    assert repo.aoc("run", 2021, 2, "--json").column("answer") == ["60", "6000"]


@pytest.mark.parametrize(
    "after", ["assert part1(numbers) == 61", "assert len(numbers) > 5", "raise SystemExit(1)"]
)
def test_so_is_a_failure_after_the_real_answers(repo, after):
    write_day(repo, after=after)
    run = repo.aoc("check", 2021, 2, "--real", "--json")
    assert run.code == 1, run
    assert run.rows[-1]["status"] == "error"


def test_an_assertion_of_the_real_answer_does_not_fail_an_example(repo):
    write_day(repo, before="assert part1([1, 2]) == 3", after="assert part1(numbers) == 60")
    run = repo.aoc("check", 2021, 2, "--real")
    assert run.code == 0, run


NEEDS_PART_1 = """\
import time
seen = []
def part1(numbers):
    for _ in range(int({seconds} * 10)):
        time.sleep(0.1)
    seen.extend(numbers)
    return len(seen)
def part2(numbers):
    return sum(seen)
numbers = [int(line) for line in open(0)]
print(part1(numbers))
print(part2(numbers))
"""
FOR_PART_2 = '[[example]]\ninput = "2\\n3"\npart2 = 5\n'


def test_a_slow_part_1_is_waited_for_where_part_2_needs_it(repo):
    repo.write("2021/day2.py", NEEDS_PART_1.format(seconds=2.5))
    repo.write("2021/day2.toml", FOR_PART_2)
    assert repo.aoc("check", 2021, 2, "--json").column("answer") == ["5"]


def test_if_that_part_never_ends_the_failure_says_that_it_was_cut_short(repo):
    repo.write("2021/day2.py", NEEDS_PART_1.format(seconds=999))
    repo.write("2021/day2.toml", FOR_PART_2)
    run = repo.aoc("check", 2021, 2, "--timeout", 3.5)
    assert run.code == 1, run
    assert "Part 1 was cut short" in run.text
