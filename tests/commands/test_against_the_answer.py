"""An answer is not sent against its variant, its earlier part, or the form of its bounds."""

import pytest

from harness import constants
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
PATIENT = constants(workflows__submit__evidence__MOMENT_SECONDS=20)
PARTS = """
import math
def parse(text): return [int(word{cut}) for word in text.split()]
def part1(numbers): return sum(numbers)
def part2(numbers): return math.prod(numbers)
"""
VARIANT = """
import time
def part1(text): return 60
def brute(text): return {}
VARIANTS = {{"part1": [brute]}}
"""


@pytest.fixture
def night(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    return folder


@pytest.fixture
def starred(night):
    night.write(SOURCE, PARTS.format(cut=""))
    assert night.aoc("submit").code == 0
    return night


def test_part_2_is_not_sent_while_part_1_misses_its_known_answer(starred, site):
    starred.write(SOURCE, PARTS.format(cut="[0]"))
    run = starred.aoc("submit", "--yes", env=PATIENT)
    assert "Part 1 now gives 6 on real input, but its answer is 60" in run.text
    assert site.posts == [("1", "60")]
    starred.aoc("submit", "--force")
    assert site.posts[-1] == ("2", "6")


def test_s_asks_while_part_1_fails_its_example_on_the_screen(starred, site):
    starred.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "2 3"\npart1 = 4')
    with Session(starred, "watch") as watch:
        watch.expect("6000")
        watch.type("s\n")
        watch.expect(r"(?s)Part 1 now gives 5 on example 1.*\[y/N\]")
        assert site.posts == [("1", "60")]
        watch.type("y\n")
        watch.expect("correct")


@pytest.mark.parametrize("body", ["sum(numbers)", "1 / 0", "__import__('time').sleep(600)"])
def test_a_part_1_that_shows_nothing_raises_no_question(starred, site, body):
    starred.write(SOURCE, PARTS.format(cut="").replace("sum(numbers)", body))
    assert starred.aoc("submit").code == 0
    assert site.posts[-1] == ("2", "6000")


def test_an_answer_is_not_sent_against_its_variant(night, site):
    night.write(SOURCE, VARIANT.format("61"))
    assert "The variant brute gives 61" in night.aoc("submit", "--yes", env=PATIENT).text
    assert site.posts == []


@pytest.mark.parametrize("body", ["60", "time.sleep(600)"])
def test_a_variant_that_agrees_or_is_slow_raises_no_question(night, site, body):
    night.write(SOURCE, VARIANT.format(body))
    assert night.aoc("submit").code == 0


def test_yes_does_not_go_past_a_files_own_test(folder, site):
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    source = """
        def part1(numbers): return sum(numbers) + 1
        assert part1([2, 3, 4]) == 9
        print(part1([int(line) for line in open("input.txt")]))
    """
    folder.write("2021/day01/main.py", source)
    folder.aoc("init", "--yes")
    run = folder.aoc("submit", "--yes")
    assert run.text.count("Its own test on line") == 1
    assert site.posts == []


@pytest.mark.parametrize("answer", ["1,000", "1_000", "1 000", "1e3"])
def test_no_spelling_gets_a_number_past_the_bounds(night, site, answer):
    night.write(SOURCE, "")
    night.aoc("submit", 2021, 1, "--answer", 70)
    assert "the answer is below 70" in night.aoc("submit", 2021, 1, "--answer", answer).text
    assert site.posts == [("1", "70")]
