"""A match and a miss for each pattern of adoption, and the rules that need no process."""

import re

import pytest

from aocrun.adoption import path_names as names
from aocrun.adoption.layouts.tables import read_rules
from aocrun.adoption.proposing import day_files, day_inputs, new_days, survey
from aocrun.common import names as common
from aocrun.core.errors import AocError
from aocrun.worker.adopted import labels, lines, prints, readings, values
from aocrun.worker.adopted.events import Events, Moment, Opened, SeenCall, SeenPrint
from aocrun.worker.adopted.interpret import interpret
from aocrun.worker.adopted.picks import Picks

# By module and name: how the pattern is used, a match, and a miss.
EXAMPLES = {
    lines: {
        "COLOUR": ("search", "\x1b[32m", "[32m"),
        "DURATION": ("search", "took 3 ms", "3 steps"),
        "FINAL_FRACTION": ("search", "60 0.25", "60 25"),
        "OWN_TIME": ("search", "7 (183µs)", "7 in 183µs"),
    },
    labels: {
        "EXPECTATION": ("search", "7 (expected 8)", "a (expected 8)"),
        "NUMBER_AND_BRACKET": ("search", "7 (", "Answer ("),
        "WHOLE_NUMBERS": ("fullmatch", "61 60", "61 0.5"),
        "NOT_WRITTEN": ("search", "Day 7 is not implemented", "Day 7 is solved"),
        "PUZZLES_NUMBER": ("search", "day 7", "7 days"),
        "ZERO_OR_THREE": ("match", "step 3: 7", "step 2: 3"),
        "ZERO_LABEL": ("search", "Part 0: 7", "Part 01: 7"),
        "FRACTION": ("fullmatch", "0.25", "10.25"),
        "NUMBER_WITH_STATUS": ("fullmatch", "(7, 'optimal')", "(7, 12)"),
        "BANNER": ("fullmatch", "--- Day 3 ---", "Day 3: 7"),
        "ABOUT_AN_EXAMPLE": ("search", "Sample: 9", "Fastest: 9"),
        "STATUS": ("fullmatch", "answer is correct", "answer is abc"),
        "PHRASE": ("fullmatch", "(7, 8)", "--> 7"),
    },
    values: {
        "LEADING_PUNCTUATION": ("match", ": 7", "-7"),
        "COLLECTION": ("search", "[1, 2]", "(7)"),
        "ROW_OF_NUMBERS": ("fullmatch", "7 12", "712"),
        "EXACT_FLOAT": ("fullmatch", "7.0", "7.5"),
        "NAMED_FIELD": ("search", "total=7", "total 7"),
        "COORDINATES": ("search", "x=7", "max=7"),
        "PROGRESS": ("match", "Loaded 3 lines", "3 are loaded"),
        "ANNOUNCES": ("search", "Result: 7", "Fans: 7"),
        "NUMBER": ("search", "is -7.", "7.5"),
        "WORD": ("fullmatch", "2=-1=0", "a b"),
        "ASIDE": ("search", "7 (25 steps)", "(7, 8)"),
        "NUMBER_ASIDE": ("search", "attic (number 8)", "attic (top)"),
        "LEAD_IN": ("search", "total=7", "2=-1"),
    },
    readings: {
        "WHOLE": ("fullmatch", "-70", "007"),
        "UNSOLVED": ("fullmatch", "not yet solved", "notes"),
        "GROUPED": ("fullmatch", "6,000", "33,45"),
    },
    prints: {
        "ONE_ITEM": ("search", "[7]", "[7, 8]"),
    },
    names: {
        "FULL_YEAR": ("search", "aoc202103.py", "2014/day3.py"),
        "SHORT_YEAR": ("search", "aoc21/day3.py", "day21.py"),
        "NUMBER": ("search", "day03", "day103"),
        "SURELY_BEFORE_A_DAY": ("search", "2021/day_", "2021/puzzle"),
        "MAYBE_BEFORE_A_DAY": ("search", "2021/puzzle", "2021/part"),
        "PART": ("search", "part2", "depart2"),
        "DAY_AGAIN": ("match", "03b", "part1_2"),
        "PART_FOLDER": ("search", "03/part2/main.py", "03/2/main.py"),
        "QUEST": ("search", "quest03.py", "requests.py"),
        "STORY": ("search", "story1/quest2.py", "story2024/quest2.py"),
        "TITLE": ("search", "{day}_gulls", "{day}b"),
    },
    survey: {
        "NO_CODE": ("fullmatch", ".md", ".scala"),
        "NOT_SOLUTIONS": ("search", "tests/day3.py", "contests/day3.py"),
        "HELPER": ("search", "day3/_grid.py", "2021/_01.py"),
    },
    day_files: {
        "PLAIN": ("fullmatch", "day\0\0_solution", "gulls"),
        "ASIDE": ("search", "day3_plot", "threshold"),
    },
    day_inputs: {
        "INPUT_WORD": ("search", "puzzle.txt", "words.txt"),
        "SIZE_WORD": ("search", "big.in", "bigrams.txt"),
        "NAMED_AS_CODE": ("search", "run", "in"),
        "PART_NUMBER": ("search", "q4/input2.txt", "q2/input.txt"),
    },
    new_days: {
        "SOLVES": ("search", "print(7)", "# print(7)"),
    },
    common: {
        "DATA_FILE": ("fullmatch", "inputs/day3", "main.py"),
        "EXAMPLE": ("search", "input_test.txt", "latest.txt"),
        "NO_INPUT": ("search", "answers.txt", "routes.txt"),
        "NAMED_FOR_A_TOKEN": ("search", "cookie.txt", "cook.txt"),
        "LABEL": ("search", "Part two: 7", "Part 12"),
    },
}
PICTURE = "\n".join(["#..#", "#..#", "####", "#..#", "#..#", "#..#"])


@pytest.mark.parametrize("module", EXAMPLES, ids=lambda module: module.__name__)
def test_each_pattern_has_a_match_and_a_miss(module):
    own = {name for name, value in vars(module).items() if isinstance(value, re.Pattern)}
    imported = {"PART_FOLDER", "TEST_FILE", *(() if module is common else vars(common))}
    assert own - imported <= {name for each in EXAMPLES.values() for name in each}
    for name, (method, match, miss) in EXAMPLES[module].items():
        use = getattr(getattr(module, name), method)
        assert use(match), name
        assert not use(miss), name


def picked(output, *picks):
    reader = Picks(picks)
    reader.add(output)
    return reader.readings([1, 2], {})


@pytest.mark.parametrize(
    ("output", "pick", "answer"),
    [
        ("Total: 1\n  Total: 7\nTotals differ", "Total:", "7"),
        ("5\n\n \n7\n9", 2, "7"),
        ("7\n9\n\n", -2, "7"),
        ("7\n" + "9\n" * 20_000, 1, "7"),
        ("There are -7 gulls.", 1, "-7"),
        ("\x1b[1mPart 2\x1b[0m: ABC (3.1 ms)\r", "Part 2", "ABC"),
        ("After 100 moves the order is abcde", 1, "abcde"),
        ("7 is the answer", 1, "7"),
        ("x=3, y=7", 1, "7"),
        ("Digits: 2=-1=0", 1, "2=-1=0"),
        ("[7]", 1, "7"),
        ("Test: 4,6,3", 1, "4,6,3"),
        (f"7\n{PICTURE}\n\n{PICTURE}", 2, PICTURE),
        (f"Part 2:\n{PICTURE}", "Part", PICTURE),
        ("Exercise 1\n7", "Exercise 1", None),
        ("Part 1:\nPart 2: 12", "Part 1", None),
        ("7", 2, None),
        ("7", -2, None),
    ],
    ids=range(18),
)
def test_the_answer_on_a_named_line(output, pick, answer):
    found = picked(output, pick)
    assert (found[1].text, found[1].doubt, found[2].text) == (answer, None, None)
    assert answer or "It printed" in found[1].instead["error"]


def test_every_listed_line_is_found_again_by_its_name():
    output = f"Part 1: 7\nround 1: 8\nround 2: 9\n10\nCode: AB\n{PICTURE}\nAfter 5 days: 11"
    listed = [line["pick"] for line in picked(output, 0)[1].instead["lines"]]
    assert listed[:6] == ["Part 1:", 2, "round", 4, "Code:", 6]
    found = [picked(output, pick)[1].text for pick in (*listed[:6], listed[-1])]
    assert found == ["7", "8", "9", "10", "AB", PICTURE, "11"]


@pytest.mark.parametrize(
    "table",
    [
        *({"printed": value} for value in ([], [False], [1.5], [" "], [1] * 4, "Total")),
        *({"env": value} for value in ({"A": 1}, {"": "b"}, {"A": "{x}"}, {"A": "\0"}, "A=b")),
        {"env": {"A=B": "x"}},
        *({"cwd": value} for value in ("..", "/", "/tmp", "", "{input}")),
    ],
    ids=str,
)
def test_a_bad_key_is_named(table):
    with pytest.raises(AocError, match=f"`{next(iter(table))}`"):
        read_rules({"puzzle": {"aoc2021_day01": table}})


def test_only_what_came_after_the_input_is_an_answer():
    outline = {
        "parts": [1, 2],
        "named_part": None,
        "parts_have_own_files": False,
        "lines": {"examples": [3], "literals": {}, "time_prints": [], "timed_prints": []},
        "input": {"reads_nothing": False},
    }
    before, after = Moment([1], Opened(others=("a.txt",))), Moment([9], Opened(1, None, ("a.txt",)))
    moments = [before, after._replace(lines=[3]), after]
    calls = [SeenCall(1, n, each, True, range(0), 0, 0) for n, each in enumerate(moments, 5)]
    printed = [SeenPrint(0, "Part 2: 12", 0, after), SeenPrint(1, "Part 2: 2", 1, before)]
    answers = interpret(Events(calls, printed, after.opened), outline, {})
    assert [(each["answer"][0], each["warnings"]) for each in answers.values()] == [
        ("7", []),
        ("12", []),
    ]
    assert not interpret(Events(calls[:2], printed[1:], after.opened), outline, {})
