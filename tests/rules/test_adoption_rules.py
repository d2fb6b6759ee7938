"""Adoption's pure rules: path patterns, and the reading of printed answers."""

import collections
import random
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aocrun.adoption.layout import read_rules
from aocrun.adoption.names import patterns_for, read_name
from aocrun.adoption.patterns import day_in, escaped, filled
from aocrun.core.errors import AocError
from aocrun.sites.advent.calendar import day_of
from aocrun.worker.adopted.printed import answer_in
from aocrun.worker.failure import ContractError

DAYS = st.builds(day_of, st.integers(2015, 2024), st.integers(1, 25))
TEXT = st.text("abY_-. ()[]{}+$^|é", max_size=4)
PICTURE = "\n".join(["#..#", "#..#", "####", "#..#", "#..#", "#..#"])


@given(DAYS, st.lists(TEXT, min_size=3, max_size=3), st.sampled_from(["{day}", "{day:02}"]))
def test_a_pattern_matches_its_own_day_and_can_be_found_again(day, texts, field):
    first, second, third = map(escaped, texts)
    pattern = f"{first}{{year}}/x{second}day{field}{third}.py"
    path = filled(pattern, day)
    assert day_in(pattern, path, None) == day
    assert day_in(pattern, path, day.event + 1) is None
    assert day_in(f"*{{year}}/*{field}*.py", path, None) == day
    assert pattern in patterns_for(read_name(path))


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
        assert day_in(layout.solution, path.replace("*", "x"), day.event) == day
    assert outcomes["accepted"] > 1000 and outcomes["refused"] > 200


@pytest.mark.parametrize(
    ("output", "answers"),
    [
        ("7\n-8\n", ["7", "-8"]),
        ("7 8", ["7", "8"]),
        ("0", ["0", None]),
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
    assert [answer_in(output, part, alone=False) for part in (1, 2)] == answers


@pytest.mark.parametrize(
    "output",
    [
        "",
        "1\n2\n3",
        "(7, 8)",
        "x=7,y=8",
        "[1, 2]\n7",
        "read 3 lines\n7",
        "done\n7",
        "Part 1: 9\nPart 1: 7",
        "Part 1: 7 of 9",
        "Part 1: not solved yet",
        "7\nPart 2: 8",
        "Test: 9\nReal: 7",
    ],
)
def test_unclear_output_is_an_error(output):
    with pytest.raises(ContractError):
        answer_in(output, 1, alone=False)


def test_one_bare_answer_from_a_file_that_speaks_of_part_2_is_unclear():
    with pytest.raises(ContractError, match="either part"):
        answer_in("7", 1, alone=False, may_be_part_2=True)
