"""Each slip in a beginner's solution gets one sentence with the way out."""

import pytest

from terminal import Session

EXAMPLE = '[[example]]\ninput = "1"\npart1 = 1\n[[example]]\ninput = "2"\npart1 = 2'
PRINTS = "def part1(text):\n    print(len(text))"
PAIR = "def parse(text):\n    return 1, 2\n"
PARSE_INPUT = "def parse_input(text):\n    return [1]\n"
SOLVED = "def part1(text):\n    return 1\n"


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        (PRINTS, "part1 printed but did not return"),
        ("def part1(text):\n    total = int(text)", "part1 returned nothing"),
        ("def solve1(text):\n    return 1", "`solve1` is never called: rename it `part1`"),
        (SOLVED + "def part_two(text):\n    return 2", "`part_two` is never called"),
        (SOLVED + "def Part2(text):\n    return 2", "rename it `part2`"),
        (PAIR + "def part1(seeds, maps):\n    return 1", "unpack it with `seeds, maps = data`"),
        ("def part1(text, steps):\n    return 1", "give it a default, as in `steps=10`"),
        ("def parse(text, *, size):\n    return 1\n" + SOLVED, "nothing fills `size`"),
        ("def part1(self, text):\n    return 1", "take out `self`"),
        ("def part1(text):\n    return open('input.txt').read()", "open no file"),
        ("lines = open('input.txt').read()\n" + SOLVED, "open no file"),
        ("def part1(path):\n    return open(path).read()", "the input's text, not its path"),
        ("import sys\nlines = open(sys.argv[1])\n" + SOLVED, "sys.argv names no input"),
        ("def part1():\n    return len(lines)", "write `def part1(lines):`"),
        ("def part1():\n    return sum(lines[n] for n in [1])", "write `def part1(lines):`"),
        (PARSE_INPUT + SOLVED, "rename it `parse`"),
        (PARSE_INPUT + SOLVED + "def main():\n    part1(parse_input(''))", "rename it `parse`"),
        ("def part1(text):\n    return len(open(0).read())", "Standard input is empty"),
        ("first = open(0).read()[0]\n" + SOLVED, "Standard input is empty"),
        ("def part1(text):\n    return input()", "Standard input is empty here"),
        ("import sys\ndef part1():\n    return len(sys.stdin.read())", "Standard input is empty"),
    ],
)
def test_a_slip_is_named_once(folder, source, sentence):
    folder.puzzle(source, name="aoc2021_day01", text="7")
    run = folder.aoc("run", "--part", 1)
    assert run.text.count(sentence) == 1, run


@pytest.mark.parametrize(
    "source",
    [
        "def parse(text):\n    print(text)\ndef part1(data):\n    return None",
        'def part1(data):\n    """To do."""\n    pass\ndef part2(data):\n    ...',
        "def solve2(text):\n    return 1\ndef part1(text):\n    return solve2(text)",
        SOLVED + "def solve2(text):\n    return 1\nVARIANTS = {'part1': [solve2]}",
        SOLVED + "p2 = (1, 2)",
        PARSE_INPUT + "def f(t):\n    return parse_input(t)\ndef part1(t):\n    return f(t)[0]",
    ],
)
def test_a_stub_and_a_helper_are_no_slips(folder, source):
    folder.puzzle(source)
    run = folder.aoc("run", "--json")
    assert run.code == 0
    assert run.rows[0]["warnings"] == []


def test_a_type_error_inside_the_part_keeps_its_traceback(folder):
    folder.puzzle("def add(a, b):\n    pass\ndef part1(text):\n    return add(1)")
    assert "TypeError: add() missing" in folder.aoc("run").text


def test_a_misnamed_parse_is_found_in_a_file_saved_as_utf_16(folder):
    folder.puzzle((PARSE_INPUT + SOLVED).encode("utf-16"))
    run = folder.aoc("run")
    assert run.code == 0
    assert "rename it `parse`" in run.text


def test_submit_names_the_slip_behind_a_failure_on_the_real_input(folder, site):
    source = PARSE_INPUT + "def part1(numbers):\n    return sum(numbers)"
    folder.puzzle(source, name="aoc2021_day01", text=None)
    assert "rename it `parse`" in folder.aoc("submit").text


def test_check_says_it_once_for_all_examples(folder):
    folder.puzzle(PRINTS, examples=EXAMPLE)
    assert folder.aoc("check").text.count("did not return") == 1


def test_the_json_has_it(folder):
    folder.puzzle(PRINTS)
    row = folder.aoc("run", "--json").rows[0]
    assert row["status"] == "unsolved"
    assert "did not return" in row["warnings"][0]


@pytest.mark.parametrize("examples", [None, EXAMPLE])
def test_submit_says_it(folder, site, examples):
    folder.puzzle(PRINTS, name="aoc2021_day01", text=None, examples=examples)
    run = folder.aoc("submit")
    assert run.code == 1
    assert run.text.count("printed but did not return") == 1
    assert site.posts == []


def test_watch_says_each_once(folder):
    folder.puzzle(PRINTS + "\ndef part_two(text):\n    return 2", examples=EXAMPLE)
    with Session(folder, "watch") as session:
        shown = session.expect("q quits")
    assert shown.count("printed but did not return") == 1
    assert shown.count("rename it `part2`") == 1


@pytest.mark.parametrize("first_line", ["def part1(text)", "def part1(text:", "df part1(text):"])
def test_an_adopted_file_with_a_syntax_error_is_told_so(folder, first_line):
    folder.write(
        "aoc.toml", '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/{day}.in"'
    )
    folder.write("2021/day1.py", f"{first_line}\n    return len(text)\n")
    folder.write("2021/1.in", "7")
    run = folder.aoc("run", 2021, 1)
    assert run.code != 0
    assert "line 1 is a syntax error" in run.text or "SyntaxError" in run.text
    assert "no function" not in run.text
