"""What a green check has left out or passed over is named, with the step that mends it."""

import shlex
import sys

import pytest

LAYOUT = '[[layout]]\nsolution = "py/day{day}.py"\nyear = 2021\ninput = "inputs/day{day}.txt"\n'
COMMAND = f"command = '''{shlex.quote(sys.executable)} {{solution}}'''\n"
SCRIPT = "import sys\nprint('Part 1:', sum(map(int, sys.stdin)))\n"
STACK = "TypeError: Cannot read properties of null\n    at main (/aoc/day1.js:3:17)"


@pytest.fixture
def day(folder, site):
    folder.write("aoc.toml", LAYOUT + COMMAND)
    folder.write("inputs/day1.txt", "10\n20\n")
    folder.write("py/day1.toml", '[[example]]\ninput = "2\\n3"\npart1 = 5')
    folder.write("py/day1.py", SCRIPT)
    return folder


@pytest.mark.parametrize("command", ["check", "doctor"])
def test_a_layout_that_matches_no_file(day, command):
    day.write("aoc.toml", LAYOUT + LAYOUT.replace("py/", "old/") + 'variant = "old"\n')
    assert "No file matches the layout in aoc.toml: old/day{day}.py" in day.aoc(command).text
    day.write("old/day1.py", SCRIPT)
    assert "No file matches" not in day.aoc(command).text


@pytest.mark.parametrize(
    ("text", "stream", "is_named"),
    [
        ("Example: false", "stdout", True),
        ("Test 2 passed: false", "stdout", True),
        ("false", "stdout", True),
        ("true", "stdout", False),
        (STACK, "stderr", True),
        ("Example: true", "stdout", False),
        ("use example: false", "stdout", False),
        ("Error: 0.25", "stderr", False),
    ],
)
def test_a_failure_that_a_program_only_prints(day, text, stream, is_named):
    day.write("py/day1.py", f"import sys\nprint({text!r}, file=sys.{stream})\n{SCRIPT}")
    run = day.aoc("check")
    assert run.code == 0, run
    assert (f"It printed `{text.splitlines()[0]}`" in run.text) == is_named
    assert ("printed what may be a failure" in run.text) == is_named


def test_submit_asks_about_a_bare_false(day, site):
    day.write("inputs/day1.txt", "10\n20\n30\n")
    day.write("py/day1.py", f"print('false')\n{SCRIPT}")
    assert "It printed `false`" in day.aoc("submit", 2021, 1).text
    assert site.posts == []


def test_a_day_that_only_its_layouts_command_can_run(day):
    day.write("aoc.toml", f"{LAYOUT}{COMMAND}[puzzle.aoc2021_day01]\ncommand = false\n")
    day.write("py/day1.py", "class Puzzle:\n def __init__(s, t, a, b): pass\n def part1(s): pass")
    run = day.aoc("run", "2021", "1")
    assert "remove `command = false` under [puzzle.aoc2021_day01]" in run.text
    assert "how you run it" not in run.text
