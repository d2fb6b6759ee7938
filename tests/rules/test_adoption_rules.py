"""Adoption's pure rules: path patterns, and the reading of printed answers."""

import collections
import random
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aocrun.adoption.layouts.patterns import escaped, filled, puzzle_in
from aocrun.adoption.layouts.tables import read_rules
from aocrun.adoption.path_names import patterns_for, read_name
from aocrun.core.errors import AocError
from aocrun.sites.advent.calendar import day_of
from aocrun.worker.adopted.lines import OutputLine
from aocrun.worker.adopted.prints import answers_in
from aocrun.worker.adopted.readings import Reading

DAYS = st.builds(day_of, st.integers(2015, 2024), st.integers(1, 25))
TEXT = st.text("abY_-. ()[]{}+$^|é", max_size=4)
PICTURE = "\n".join(["#..#", "#..#", "####", "#..#", "#..#", "#..#"])


@given(DAYS, st.lists(TEXT, min_size=3, max_size=3), st.sampled_from(["{day}", "{day:02}"]))
def test_a_pattern_matches_its_own_day_and_can_be_found_again(day, texts, field):
    first, second, third = map(escaped, texts)
    pattern = f"{first}{{year}}/x{second}day{field}{third}.py"
    path = filled(pattern, day)
    assert puzzle_in(pattern, path, None) == day
    assert puzzle_in(pattern, path, day.event + 1) is None
    assert puzzle_in(f"*{{year}}/*{field}*.py", path, None) == day
    assert pattern in patterns_for(read_name(path))


def test_only_a_star_right_beside_a_number_is_kept_from_its_digits():
    assert puzzle_in("{year}/*/12{day:02}.py", "2021/gulls/1203.py", None) == day_of(2021, 3)
    assert puzzle_in("*/20{yy}/{day}.py", "src/2021/3.py", None) == day_of(2021, 3)
    assert puzzle_in("{year}/*{day}*.py", "2021/day12.py", None) == day_of(2021, 12)


def test_any_pattern_is_refused_or_stays_inside_the_workspace():
    rng = random.Random(1)
    usual = ["{year}", "{day:02}", "{yy}", "{{", "/", "/", ".", "..", *"*(a"]
    outcomes = collections.Counter()
    for _ in range(2000):
        pieces = rng.choices(usual, k=rng.randint(0, 4))
        if rng.random() < 0.1:
            pieces.insert(rng.randint(0, len(pieces)), rng.choice(["{", "}", "\\", "\0", "C:"]))
        day = day_of(rng.randint(2015, 2024), rng.randint(1, 25))
        table = {"solution": "".join(pieces) + "_{day}.py", "year": day.event}
        try:
            [layout] = read_rules({"layout": [table]}).layouts
        except AocError:
            outcomes["refused"] += 1
            continue
        outcomes["accepted"] += 1
        path = filled(layout.solution, day)
        assert not PureWindowsPath(path).anchor and ".." not in PureWindowsPath(path).parts
        assert puzzle_in(layout.solution, path.replace("*", "x"), day.event) == day
    assert outcomes["accepted"] > 1000 and outcomes["refused"] > 200


@pytest.mark.parametrize(
    ("output", "answers"),
    [
        ("7\n-8\n", ["7", "-8"]),
        ("7 8", ["7", "8"]),
        ("Zeros: 7 (Part 1).\nTurns: 8 (Part 2).\nPart 2 solution is correct!", ["7", "8"]),
        ("Part 1: 7\nPart 2: 8\n{'part1': 0.011,\n 'part2': 0.088}", ["7", "8"]),
        ("7.0\n8.5", ["7", "8.5?"]),
        ("total=7, product=2012", ["7", "2012"]),
        ("Part 1: 7 (25 steps)\nPart 2: 2012 ; time: 1ms", ["7", "2012"]),
        ("Part 1: 7, 00:00:012\nPart 2: 8 in 0:00:01.250000", ["7", "8"]),
        ("7\nPart 1 took 3 millis\n8\nPart 2 took 40 nanoseconds", ["7", "8"]),
        ("Part 1: 7", ["7", None]),
        ("Part 2: 8\nPart 1: 7", ["7", "8"]),
        ("1\n2\n3\npart1 7\npart2 = 4,6,3", ["7", "4,6,3"]),
        ("Day 3, part one: 7\nDay 3, part two: abc-def", ["7", "abc-def"]),
        ("Part 1: 7, Part 2: 8", ["7", "8"]),
        ("p1=7 p2=8", ["7", "8"]),
        ("a=7\nb=2=-1=0", ["7", "2=-1=0"]),
        ("answer_a: 7\nanswer_b: 8", ["7", "8"]),
        ("7\nMethod part1 took : 0.00001 sec\n8\nPart 2 done", ["7", "8"]),
        ("--- Part 1 ---\n7\n--- Part 2 ---\n8", ["7", "8"]),
        ("--- Day 3 ---\n7\n8\nTook 0.31 seconds", ["7", "8"]),
        ("Part 1 took 3 ms\nPart 1: 7 (3.1 ms)\nPart 2: 8\nTime: 0.0012", ["7", "8"]),
        ("\x1b[32mAnswer 1:\x1b[0m 7\nAnswer 2: 8", ["7", "8"]),
        ("The sum is 7.\nThere are 8 gulls", ["7", "8"]),
        ("Part 1: after 80 days: 7\nPart 2: None", ["7", None]),
        ("Part 1 (example): 1\nPart 1: 7", ["7", None]),
        (f"Part 1: 7\nPart 2:\n{PICTURE}", ["7", PICTURE]),
        (f"7\n{PICTURE}", ["7", PICTURE]),
    ],
)
def test_printed_answers(output, answers):
    assert read(output) == answers


@pytest.mark.parametrize(
    ("output", "answers"),
    [
        ("", [None, None]),
        ("0", ["0?", None]),
        ("1\n2\n3", ["2?", "3?"]),
        ("(7, 8)", ["7?", "8?"]),
        ("x=7,y=8", ["7?", "8?"]),
        ("[1, 2]\n7", ["7?", None]),
        ("read 3 lines\n7", ["7?", None]),
        ("Grid size: 140\n7", ["140?", "7?"]),
        ("Part 1: 9\nPart 1: 7", ["7?", None]),
        ("Part 1: 700 of 9", ["700?", None]),
        ("Part 1: not solved yet", [None, None]),
        ("7\nPart 2: 8", ["7?", "8"]),
        ("Room: attic (number 8)\nSum: 7", ["attic?", "7?"]),
        ("Test: 9\nReal: 7", ["7?", None]),
        ("Start of packet: 60", ["60?", None]),
        ("Start of packet: 60\nStart of message: 70", ["60?", "70?"]),
        ("[7]\n[8]", ["7?", "8?"]),
    ],
)
def test_a_guess_is_marked(output, answers):
    assert read(output) == answers


@pytest.mark.parametrize(
    ("output", "answers"),
    [
        ("12", [None, "12"]),
        ("12\n7", ["12", "7"]),
        ("sum: 7\nrows: 3\nproduct: 12", ["3?", "12"]),
        ("before: 7\nnow: 8\nproduct: 12", ["8?", "12"]),
        ("8\n7", ["8", "7"]),
        ("Part 1: 8, correct: 7\nPart 2: 13 != 12 WRONG", ["8", "13"]),
        ("Part 1: 8 == 7\nPart 2: 13 # 12", ["8", "13"]),
        ("13", ["13?", None]),
        ("7\n12\n13", ["12?", "13?"]),
        ("7\n8\n12", ["8?", "12"]),
        ("so far 7\n8\n12", ["8?", "12"]),
        ("Part 1: 7\nPart 1: 8\nPart 2: 12", ["8?", "12"]),
    ],
)
def test_known_answers_settle_the_part_but_never_replace_a_final_value(output, answers):
    assert read(output, {1: "7", 2: "12"}) == answers


def test_a_lone_picture_is_for_the_part_whose_known_answer_is_letters():
    assert read(PICTURE, {1: "7", 2: "H"}) == [None, f"{PICTURE}?"]


def read(output, known=None):
    """A doubtful answer ends in a question mark."""
    found = answers_in(list(map(OutputLine, output.split("\n"))), [1, 2], known or {})
    answers = [found.get(part, Reading(None)) for part in (1, 2)]
    return [each.text and each.text + ("?" if each.doubt else "") for each in answers]


def test_any_output_gives_only_what_was_printed_and_labels_win_over_noise():
    rng = random.Random(2)
    pieces = [*"\n\n\n  :=,.-()[]#\r\0é", "7", "12", "0.5", "ms", "test", "is", "ab", "\x1b[1m"]
    labels = ["Part ", "p", "1", "2", "answer", "Step "]
    answered = 0
    for _ in range(1500):
        noise = "".join(rng.choices(pieces, k=rng.randint(0, 30)))
        assert read(f"{noise}\nPart 1: 41\n{noise}\nPart 2: 42\n{noise}") == ["41", "42"], noise
        output = "".join(rng.choices(pieces + labels, k=rng.randint(0, 30)))
        for answer in filter(None, read(output, rng.choice([{}, {1: "7"}, {2: "12"}]))):
            answered += 1
            assert set(answer) <= {*output, "?"}, output
    assert answered > 300


@pytest.mark.parametrize("piece", ["1", "1 ", "a=", "(", "Part 1 ", "time ", "-", "1.", "a", " "])
def test_a_huge_line_is_no_answer(piece):
    assert read(f"{piece * 100_000}\nPart 1: 7")[0] == "7"


def test_any_command_is_refused_or_keeps_its_words_when_filled():
    rng = random.Random(3)
    pieces = ["run", "a", " ", " ", "{solution}", "{day}", "{input}", "{{", "}}", "*", "é"]
    outcomes = collections.Counter()
    for _ in range(2000):
        chosen = rng.choices(pieces, k=rng.randint(0, 6))
        odd = rng.choice(["'", '"', "{", "}", "{x}", "\0", " && "]) if rng.random() < 0.3 else ""
        text = "".join(chosen) + odd
        try:
            rules = read_rules({"puzzle": {"aoc2021_day01": {"command": text}}})
        except AocError:
            assert odd or not text.strip(), text
            outcomes["refused"] += 1
            continue
        [(day, rule)] = rules.puzzles.items()
        words = [filled(word, day, solution="a b", input="c d") for word in rule.command]
        assert len(words) == len(text.split()), text
        outcomes["accepted"] += 1
    assert outcomes["accepted"] > 1000 and outcomes["refused"] > 300


def test_a_second_parts_file_is_trusted_only_for_the_last_of_two_values():
    def doubt(*rows):
        return answers_in(list(map(OutputLine, rows)), [2], {}, named=2)[2].doubt

    assert not doubt("7", "12")
    assert doubt("rows seen: 50", "width: 3, height: 4, area: 12")


def test_a_number_with_separators_is_doubtful_until_it_is_known():
    output = "Part 1: 6,000\nPart 2: 1_234_567"
    assert read(output) == ["6,000?", "1234567"]
    assert read(output, {1: "6000"})[0] == "6000"
    assert read(output, {1: "6,000"})[0] == "6,000"
    assert read("Part 1: 33,45\nPart 2: 4,6,3") == ["33,45", "4,6,3"]
