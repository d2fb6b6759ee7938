"""`aoc why`, and the clues that come after a miss."""

import json
import sys
from textwrap import dedent, indent

import pytest

from harness import LAMP_EXAMPLE, constants, wait_until
from terminal import Session

DAY = "aoc2021_day01"
CUT_SOON = constants(workflows__why__PROBED_SECONDS=0.5)
# Right on the stand-in's example, which is 2 3 4, and too low on its input, which is 10 20 30.
BY_LAST_DIGIT = """
    def part1(text):
        lamps = {}
        for word in text.split():
            lamps[word[-1]] = int(word)
        return sum(lamps.values())
"""
OVERWRITES = "line 4  lamps[word[-1]] = int(word)  overwrites a key, 2 times; first '0'"


def example(text, answer=0, part=1):
    return f"[[example]]\ninput = {json.dumps(text)}\npart{part} = {answer}\n"


def on_numbers(body):
    lines = f"numbers = [int(word) for word in text.split()]\n{body}\nreturn 0"
    return f"def part1(text):\n{indent(lines, '    ')}\n"


def texts(run):
    assert run.code == 0, run
    return [clue["text"] for clue in run.json["clues"]]


@pytest.mark.windows
def test_the_probes_tell_what_only_the_input_does_and_the_quiet_ones_come_first(folder):
    body = """
        table, seen, row = {}, set(), [0] * 20
        for n in numbers:
            if n % 10 == 3 and n: pass
            above = 0 <= n < 10
            table[n] = 1
            seen.add(n)
            numbers.index(n)
            digits = str(n)
            row[n - 1] = row[n - 2 :]
        kinds = {n for n in numbers}
        pairs = dict(zip(numbers, row))
    """
    folder.puzzle(on_numbers(dedent(body).strip()), text="0 10\n3 3", examples=example("2 4"))
    run = folder.aoc("why", "--json")
    assert texts(run) == [
        "table[n] = 1 overwrites a key, once: 3",
        "seen.add(n) drops a duplicate, once: 3",
        "numbers.index(n) has several matches, 2 times; first for 3",
        "str(n) has several digits, once: 10",
        "row[n - 1] has a negative index, once: -1",
        "{n for n in numbers} drops a duplicate, once: 3",
        "dict(zip(numbers, row)) drops a duplicate, once: 3",
        "0 <= n < 10 meets a tie, once: 10",
        "n % 10 == 3 is true, 2 times",
        "The input has 2 lines, and each example one.",
        "row[n - 2:] has a negative index, once: -2",
    ]
    first, *_, on_the_input, _ = run.json["clues"]
    assert (first["kind"], first["place"]) == ("overwritten_key", "solutions/demo.py:7")
    assert (on_the_input["kind"], on_the_input["place"]) == ("many_lines", None)
    assert len(folder.aoc("why").out.splitlines()) == 1 + 3 + 2


def test_what_any_example_does_or_the_code_means_is_no_clue(folder):
    body = """
        counts, seen, cells = {}, set(), {-1: 0, 0: 0, 1: 0, 2: 0}
        for n in numbers:
            counts[n] = counts.get(n, 0) + cells[n - 2]
            if len(seen) >= 0: seen.add(n)
            above = n > 3
        print(len(set(numbers)), "sum " + str(sum(numbers)))
    """
    examples = example("2 4") + example("3") + example("4 2 1", part=2)
    folder.puzzle(on_numbers(dedent(body).strip()), text="2 3 3 4", examples=examples)
    assert folder.aoc("why").out == (
        "No clue in part 1. With another solution: `aoc stress demo --against FILE`\n"
    )


def test_it_shows_no_answer_and_no_print_and_changes_nothing(folder):
    source = "def part1(text):\n    print('noise')\n    return str(int(text) ** 7)"
    folder.puzzle(source, text="11", examples=example("1", 1))
    folder.aoc("run")
    before = folder.files()
    run = folder.aoc("why")
    assert run.code == 0
    assert str(11**7) not in run.text
    assert "noise" not in run.text
    assert folder.files() == before


def test_an_example_that_fails_is_the_place_to_start(folder):
    folder.puzzle("def part1(text): return 1", examples=example("1", 1) + example("2", 2))
    command = "aoc run demo --part 1 --example -k 2"
    assert folder.aoc("why", "--json").json["warnings"] == [
        f"It fails example 2. Start there: `{command}`"
    ]
    assert folder.aoc(*command.split()[1:], "--json").column("status") == ["wrong"]


@pytest.mark.windows
def test_a_helper_has_probes_too(folder):
    folder.write("solutions/_tools.py", "def last(row, n):\n    return row[n - 2]")
    source = "from _tools import last\ndef part1(text): return last(text, int(text[0]))"
    folder.puzzle(source, text="12", examples=example("21"))
    assert "_tools.py:2 row[n - 2] has a negative index, once: -1" in folder.aoc("why").text


@pytest.mark.parametrize("call", ["print(part1(TEXT))", "print(len({*set(TEXT.split())}))"])
def test_an_adopted_script_has_probes(folder, call):
    part = "def part1(text): return len({*set(text.split())})\n" if "part1" in call else ""
    folder.write("2021/day01.py", f"TEXT = open('2021/day01.txt').read()\n{part}{call}\n")
    folder.write("2021/day01.txt", "1 2 2\n")
    folder.aoc("init", "--yes")
    folder.write("2021/day01.toml", example("1 2", 2))
    [clue] = folder.aoc("why", 2021, 1, "--json").json["clues"]
    assert (clue["kind"], clue["place"]) == ("dropped_duplicate", "2021/day01.py:2")


def test_for_a_command_only_the_inputs_are_compared(folder):
    command = json.dumps([sys.executable, "-c", "open('ran', 'w')"])
    folder.write("aoc.toml", f'[puzzle.demo]\nsolution = "demo.rs"\ncommand = {command}\n')
    folder.write("demo.rs", "")
    folder.write("demo.toml", example("a+b"))
    folder.write("inputs/demo.txt", "a%b-QRSTUVWXYZABCDE")
    run = folder.aoc("why", "demo", "--json")
    assert texts(run) == ["The input has capitals and % -, which no example has."]
    assert "only the inputs" in run.json["warnings"][0]
    assert "ran" not in folder.files()


@pytest.mark.windows
def test_a_long_run_is_cut_with_the_clues_so_far(folder):
    source = on_numbers("kinds = set(numbers)\nwhile len(numbers) == 3: pass")
    folder.puzzle(source, text="1 2 2", examples=example("1 2"))
    run = folder.aoc("why", env=CUT_SOON)
    assert "set(numbers) drops a duplicate, once: 2" in run.text
    assert "The run on your input was cut after 0.5 s" in run.text
    folder.assert_no_process_left()


def test_the_part_is_the_open_one_or_else_the_last(folder):
    source = "def part1(text): return 1\ndef part2(text): return 2"
    folder.puzzle(source, examples=example("1", 1) + example("1", 2, part=2))
    assert folder.aoc("why", "--json").json["part"] == 1
    for part in (1, 2):
        folder.aoc("answer", "demo", "--part", part, "--correct", part)
        assert folder.aoc("why", "--json").json["part"] == 2
    assert folder.aoc("why", "--part", 1, "--json").json["part"] == 1


def test_a_part_with_no_example_of_its_own_takes_the_others(folder):
    source = "def part1(text): pass\ndef part2(text): return sorted(set(text))"
    folder.puzzle(source, text="11", examples=example("12"))
    assert texts(folder.aoc("why", "--part", 2, "--json")) == [
        "set(text) drops a duplicate, once: '1'"
    ]


@pytest.mark.parametrize(
    ("source", "text", "examples", "code", "message"),
    [
        ("def part1(text): pass", "1", None, 2, "no example for part 1"),
        ("def part1(text): pass", None, example("1"), 2, "No input"),
        ("def part1(text:", "1", example("1"), 1, "SyntaxError"),
        ("def part1(text): return [][int(text)]", "1", example("1"), 1, "demo --part 1 --example"),
        ("def part1(text): return [0][int(text)]", "1", example("0"), 1, "IndexError"),
    ],
)
def test_a_hindrance_gets_a_message(folder, source, text, examples, code, message):
    folder.puzzle(source, text=text, examples=examples)
    run = folder.aoc("why", "--json")
    assert run.code == code
    assert message in run.json["error"]


def test_it_points_to_other_blocks_of_the_page(folder, site):
    other_block = "<pre><code>5\n5\n</code></pre>"
    site.articles = (site.articles[0].replace("<p><em>What", other_block + "<p><em>What"),) * 2
    folder.aoc("init")
    folder.aoc("new", 2021, 1)
    folder.puzzle(BY_LAST_DIGIT, name=DAY, text=None, examples=LAMP_EXAMPLE)
    requests = len(site.requests)
    assert "1 more block like your input: `aoc examples 2021 1 --pick`" in folder.aoc("why").text
    assert len(site.requests) == requests


def test_clues_follow_a_miss_but_only_on_a_terminal(folder, site):
    folder.puzzle(BY_LAST_DIGIT, name=DAY, text=None, examples=LAMP_EXAMPLE)
    assert "Only on" not in folder.aoc("submit", "--dry-run").text
    with Session(folder, "submit") as submit:
        assert submit.exit_code() == 1
        assert "too low: 30" in submit.lines[0]
        assert f"  {OVERWRITES}" in submit.lines
    folder.puzzle(BY_LAST_DIGIT.replace("values())", "values()) % 29 or 9"), name=DAY, text=None)
    assert "Only on" not in folder.aoc("submit", "--force").text
    assert [answer for _, answer in site.posts] == ["30", "1"]


def slow_once_sent(folder, site):
    """Write a solution that never ends once its answer has reached the site."""
    sent = folder.scratch / "sent"
    site.faults["/answer"] = sent.touch
    spinning = folder.scratch / "spinning"
    wait = dedent(f"""
        import os
        while os.path.exists({str(sent)!r}):
            os.makedirs({str(spinning)!r}, exist_ok=True)
    """)
    folder.puzzle(wait + dedent(BY_LAST_DIGIT), name=DAY, text=None, examples=LAMP_EXAMPLE)
    return spinning


@pytest.mark.parametrize("act", ["key", "save"])
@pytest.mark.parametrize("command", ["submit", "watch"])
def test_a_key_or_a_save_cancels_the_clues(folder, site, command, act):
    spinning = slow_once_sent(folder, site)
    with Session(folder, command, env=constants(workflows__why__PROBED_SECONDS=600)) as session:
        if command == "watch":
            session.expect("s submits")
            session.type("s\n")
        session.expect("(?s)too low.*Looking for")
        wait_until(spinning.exists)  # an earlier save would be the code that is looked into
        if act == "key":
            session.type("z")
        else:
            folder.puzzle(BY_LAST_DIGIT, name=DAY, text=None)
        session.expect("Stopped looking for clues")
        if command == "submit":
            assert session.exit_code() == 1
        else:
            spinning.with_name("sent").unlink()  # the code looks for it, so the watch runs again
            session.expect("q quits")


def test_watch_shows_clues_after_a_miss_and_for_w(folder, site):
    folder.puzzle(BY_LAST_DIGIT, name=DAY, text=None, examples=LAMP_EXAMPLE.replace("part2", "#"))
    with Session(folder, "watch") as watch:
        assert "clues" not in watch.expect("q quits")
        watch.type("s\n")
        assert OVERWRITES in watch.expect("(?s)too low.*w looks for clues")
        watch.type("w\n")
        assert OVERWRITES in watch.expect("w looks for clues")
    assert len(site.posts) == 1


@pytest.mark.parametrize(
    "body",
    ["if x: pass" + "\n    elif x < 0: pass" * 400, "return x" + " + x" * 900],
    ids=["branches", "terms"],
)
def test_deeply_nested_code_is_probed(folder, site, body):
    folder.write(f"solutions/{DAY}.py", f"{dedent(BY_LAST_DIGIT)}\ndef g(x):\n    {body}\n")
    folder.write(f"solutions/{DAY}.toml", example("2 3 4", 9))
    folder.write(f"inputs/{DAY}.txt", "10\n20\n30\n")
    assert "overwrites a key" in folder.aoc("why", 2021, 1).text
