"""Each refusal and each slip of the hand names a way out, which works where it is shown."""

import re

import pytest

from harness import LAMP_EXAMPLE, LAMPS, constants
from stand_in import TOKEN
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
EXAMPLES = "solutions/aoc2021_day01.toml"
HEADER = "[[example]]\ninput = '1'\n"
PROMPT = r"\(Pdb\) "
STUB = "def part1(text):\n    return None"
ENDLESS = "def part1(text):\n    go = True\n    while go:\n        text += ''\n    return 9"


def test_the_command_that_watch_names_sends_past_a_guard(lamps, site):
    lamps.write(SOURCE, "def part1(text):\n    return 9")
    with Session(lamps, "watch") as watch:
        watch.expect("q quits")
        watch.type("s\n")
        shown = watch.expect("all the same")
    assert site.posts == []
    lamps.aoc(*re.search("`aoc (submit .*--force)`", shown)[1].split())
    assert site.posts == [("1", "9")]


@pytest.mark.parametrize(
    ("path", "text"), [(EXAMPLES, HEADER + "part1: 9"), (SOURCE, "def part1(text)\n    return 9")]
)
def test_a_file_that_cannot_be_read_is_neither_debugged_nor_sent(lamps, site, path, text):
    lamps.write(path, text)
    with Session(lamps, "watch") as watch:
        assert "d debugs" not in watch.expect(r"q\s+quits")
        watch.type("d\n")
        watch.expect("(?s)No code has run.*quits")
        watch.type("s\n")
        watch.expect("Mend the error above")


def test_a_solution_that_does_not_load_is_offered_no_force(lamps, site):
    lamps.write(SOURCE, "def part1(text)\n    return 9")
    run = lamps.aoc("submit")
    assert "does not load" in run.text
    assert "--force" not in run.text


def test_an_unwritten_part_is_no_failure(lamps, site):
    lamps.write(SOURCE, STUB)
    run = lamps.aoc("submit")
    assert run.code == 1
    assert "part 1 gives no answer yet" in run.text
    assert "--force" not in run.text
    with Session(lamps, "watch") as watch:
        watch.expect("quits")
        watch.type("s\n")
        watch.expect("part 1 gives no answer yet")


def test_s_on_a_rejected_answer_says_to_mend_the_code(lamps, site):
    lamps.write(SOURCE, "def part1(text):\n    return 9 if text[0] == '2' else 77")
    with Session(lamps, "watch") as watch:
        watch.expect("quits")
        watch.type("s\n")
        watch.expect("(?s)too high.*quits")
        watch.type("s\n")
        watch.expect("known to be wrong. Mend the code")


def test_submit_shows_one_exception_once(lamps, site):
    lamps.write(SOURCE, "def part1(text):\n    return 1 // 0")
    lamps.write(EXAMPLES, LAMP_EXAMPLE + LAMP_EXAMPLE.replace("three", "more"))
    assert lamps.aoc("submit").text.count("ZeroDivisionError") == 1


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("part1: 24000", "Write `=` in place of the `:`."),
        ("part1 = 24,000", "without commas"),
        ("part1 = CMZ", "between quotes"),
        ("part1 = 4,6,3", "between quotes"),
        ("slow = True", "small letters"),
        (r'input = "1\n2"', "its own `[[example]]` line"),
        (r'name = "a\qb"', "a backslash is itself"),
    ],
)
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_toml_error_quotes_its_line_with_one_hint(folder, line, hint, end):
    folder.puzzle(LAMPS, examples=HEADER + line + end)
    run = folder.aoc("run", "--example")
    assert f"    {line}\n" in run.out + run.err
    assert hint in run.text
    assert ("backslash" in run.text) == ("backslash" in hint)


@pytest.mark.parametrize("line", ["session = hunter2", "x = " + "c0ffee" * 16, "c0ffee" * 16])
def test_a_toml_error_quotes_no_secret(folder, line):
    folder.puzzle(LAMPS)
    folder.write("aoc.toml", line + "\n")
    run = folder.aoc("run")
    assert "<secret>" in run.text
    assert line[-6:] not in run.text


@pytest.mark.parametrize(
    ("words", "way_out"),
    [
        ("new 1 2021", "write `2021 1`"),
        ("run 1 2021", "write `2021 1`"),
        ("run part1", "`aoc run --part 1`"),
        ("run part 2", "`aoc run --part 2`"),
        ("run 2021 1 p2", "`aoc run 2021 1 --part 2`"),
    ],
)
def test_misplaced_words_get_their_right_form(lamps, site, words, way_out):
    run = lamps.aoc(*words.split())
    assert run.code == 2
    assert way_out in run.text


def test_a_token_that_was_cut_short_is_told_so(lamps, site):
    run = lamps.aoc("login", stdin=TOKEN[:64] + "\n")
    assert "cut short, at 64 of 128 characters" in run.text


def test_an_endless_example_is_broken_into_and_ctrl_c_stays_in_pdb(lamps, site):
    lamps.write(SOURCE, ENDLESS)
    brisk = constants(workflows__watch__monitor__SLOW_SECONDS=0.3)
    with Session(lamps, "watch", env=brisk) as watch:
        watch.expect("(?s)a loop may never end.*Press d")
        watch.type("d\n")
        watch.expect(PROMPT)
        watch.type("half a line\x03")
        watch.expect(f"(?s)q ends it.*{PROMPT}")
        watch.type("p 6 * 7\n")
        watch.expect(f"(?s)42.*{PROMPT}")
        watch.type("q\n")
        watch.expect("(?s)Cancelled.*quits")


@pytest.mark.parametrize("body", ["return 1 // 0", "return 1"])
def test_ctrl_c_at_the_prompt_of_a_failure_stays_in_pdb(lamps, site, body):
    lamps.write(SOURCE, f"def part1(text):\n    {body}")
    with Session(lamps, "watch") as watch:
        watch.expect("quits")
        watch.type("d\n")
        watch.expect(f"(?s)q leaves.*{PROMPT}")
        watch.type("\x03")
        watch.expect(PROMPT)
        watch.type("q\n")
        watch.expect("(?s)The debugger has ended.*quits")


def test_step_opens_in_parse_and_then_in_the_part(folder):
    folder.puzzle(LAMPS, text="20 22")
    with Session(folder, "run", "--step", "--part", 1) as session:
        assert "parse()" in session.expect(PROMPT)
        session.type("c\n")
        assert "part1()" in session.expect(PROMPT)
        session.type("c\n")
        session.expect(" 42 ")


def test_a_long_clue_keeps_its_code_whole(folder):
    code = "{name: int(value) for name, value in map(str.split, lines)}"
    source = f"def part1(text):\n    lines = text.split(',')\n    return len({code})"
    folder.puzzle(source, text="a 1,a 2", examples="[[example]]\ninput = 'a 1'\npart1 = 1")
    with Session(folder, "why") as session:
        assert code in session.expect("drops a duplicate")
