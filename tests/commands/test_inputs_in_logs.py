"""A log that has a prefix before each line of the input holds that input."""

import pickle
import random

import pytest

from aocrun.workspace.quotes import text_holds_an_input

NUMBERS = [str(number) for number in random.Random(1).choices(range(10_000), k=300)]
INPUT = "\n".join(NUMBERS) + "\n"
PARAGRAPHS = INPUT.replace("7\n", "7\n\n")
LOGGING = """
    import logging
    def part1(text):
        logging.basicConfig(filename="debug.log", level=logging.DEBUG, force=True)
        for line in text.splitlines():
            logging.debug(line)
        return len(text)
"""


def log_of(lines, form="DEBUG:root:{line}\n"):
    entries = [form.format(line=line, place=place) for place, line in enumerate(lines)]
    return "".join(entries).encode()


def test_git_does_not_take_the_log_of_a_run(folder):
    folder.git("init")
    folder.puzzle(LOGGING, name="aoc2021_day01", text=INPUT)
    run = folder.aoc("run", 2021, 1)
    assert "There is a real input in debug.log" in run.text
    assert "debug.log" not in folder.git("ls-files", "--others", "--exclude-standard")


@pytest.mark.parametrize("text", [INPUT, PARAGRAPHS], ids=["lines", "paragraphs"])
@pytest.mark.parametrize(
    "form",
    [
        "DEBUG:root:{line}\n",
        "DEBUG:root:{line}\n\n",
        "12:00:01,{place} {line}\r\n",
        "line {place}: '{line}\\n'\n",
    ],
)
def test_any_prefix_is_seen_through(text, form):
    assert text_holds_an_input(log_of(["start", *text.splitlines(), "end"], form), [text])


def test_a_log_may_skip_blank_lines_and_lack_its_last_line_end():
    assert text_holds_an_input(log_of(NUMBERS).rstrip(), [PARAGRAPHS])


def test_a_whole_run_is_found_after_a_broken_one():
    assert text_holds_an_input(log_of([*NUMBERS[:50], *NUMBERS]), [INPUT])


@pytest.mark.parametrize(
    "lines",
    [NUMBERS[:-1] * 2, NUMBERS[1:] * 2, sorted(NUMBERS), range(20_000)],
    ids=["no last line", "no first line", "another order", "every number"],
)
def test_other_lines_are_no_input(lines):
    assert not text_holds_an_input(log_of(lines), [INPUT])


def test_an_input_that_a_counter_could_give_by_chance_is_not_looked_for():
    assert not text_holds_an_input(log_of(range(100)), ["1\n2\n3\n4\n5\n6\n7\n8\n9\n"])


@pytest.mark.parametrize(("lines", "is_taken"), [(NUMBERS, False), (NUMBERS[:-1], True)])
def test_git_does_not_take_a_pickle_of_all_the_inputs_lines(folder, lines, is_taken):
    folder.git("init")
    folder.puzzle("def part1(text): return len(text)", name="aoc2021_day01", text=INPUT)
    (folder.root / "parsed.pkl").write_bytes(pickle.dumps(lines))  # as plain Python has left it
    assert folder.aoc("run", 2021, 1).code == 0
    taken = folder.git("ls-files", "--others", "--exclude-standard")
    assert ("parsed.pkl" in taken) == is_taken
