"""A log that has every line of the input in order holds that input, whatever lies between."""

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
        "#####\n{line}\ntotal {place}\n",
        "{line} -> {place}\n",
        '{{"text": "{line}", "at": {place}}}, ',
    ],
)
def test_whatever_surrounds_the_lines_is_seen_through(text, form):
    assert text_holds_an_input(log_of(["start", *text.splitlines(), "end"], form), [text])


def numbers(seed, count, below):
    return [
        str(number) for number in random.Random(seed).choices(range(below // 10, below), k=count)
    ]


def rounds(seed, count):
    kinds = [f"{left} {right}" for left in "ABC" for right in "XYZ"]
    return random.Random(seed).choices(kinds, k=count)


SHORT_LINES = {
    "two digits": numbers(2, 25, 100),
    "four digits": numbers(3, 12, 10_000),
    "nine kinds": rounds(4, 2500),
    "ascending": sorted(set(numbers(5, 40, 1000))),
}


def test_git_does_not_take_the_saved_output_of_plain_python(folder):
    folder.git("init")
    folder.puzzle("def part1(text): return len(text)", name="aoc2021_day01", text=INPUT)
    folder.write("out.txt", log_of(NUMBERS, "#####\n{line}\n{place}\n"))
    assert "There is a real input in out.txt" in folder.aoc("check").text
    folder.git("add", "-f", "out.txt")
    doctor = folder.aoc("doctor")
    assert doctor.code == 1 and "out.txt" in doctor.text


@pytest.mark.parametrize("lines", SHORT_LINES.values(), ids=SHORT_LINES)
def test_short_lines_are_found_in_their_echo(lines):
    assert text_holds_an_input(log_of(lines, "{line}\nsum {place}\n"), ["\n".join(lines)])


@pytest.mark.parametrize("lines", SHORT_LINES.values(), ids=SHORT_LINES)
def test_short_lines_are_not_found_by_chance(lines):
    for noise in (numbers(6, 100_000, 10**6), rounds(7, 100_000), range(100_000)):
        assert not text_holds_an_input(log_of(noise, "{line}\n"), ["\n".join(lines)])


def test_an_echo_is_found_after_a_chance_match():
    lines = SHORT_LINES["two digits"]
    log = log_of(numbers(6, 2000, 10**6), "{line}\n") + log_of(lines)
    assert text_holds_an_input(log, ["\n".join(lines)])


def test_long_lines_may_be_echoed_many_times():
    lines = numbers(8, 6, 10**16)
    assert text_holds_an_input(log_of(lines, "at {line}\n" * 9), ["\n".join(lines)])


def test_a_log_may_skip_blank_lines_and_lack_its_last_line_end():
    assert text_holds_an_input(log_of(NUMBERS).rstrip(), [PARAGRAPHS])


def test_a_run_that_broke_off_after_half_is_found():
    assert text_holds_an_input(log_of(NUMBERS[:160]), [INPUT])


def test_a_whole_run_is_found_after_a_broken_one():
    assert text_holds_an_input(log_of([*NUMBERS[:50], *NUMBERS]), [INPUT])


@pytest.mark.parametrize(
    "lines",
    [NUMBERS[:50] * 2, NUMBERS[1::6] * 2, range(20_000)],
    ids=["a sixth", "every sixth line", "every number"],
)
def test_other_lines_are_no_input(lines):
    assert not text_holds_an_input(log_of(lines), [INPUT])


def test_an_input_that_a_counter_could_give_by_chance_is_not_looked_for():
    assert not text_holds_an_input(log_of(range(100)), ["1\n2\n3\n4\n5\n6\n7\n8\n9\n"])


@pytest.mark.parametrize(("lines", "is_named"), [(NUMBERS, True), (NUMBERS[:50], False)])
def test_doctor_names_a_tracked_pickle_of_all_the_inputs_lines(folder, lines, is_named):
    folder.git("init")
    folder.puzzle("def part1(text): return len(text)", name="aoc2021_day01", text=INPUT)
    (folder.root / "parsed.bin").write_bytes(pickle.dumps(lines))  # as plain Python has left it
    assert folder.aoc("run", 2021, 1).code == 0
    taken = folder.git("ls-files", "--others", "--exclude-standard")
    assert "parsed.bin" not in taken
    folder.git("add", "-f", "parsed.bin")
    assert ("parsed.bin" in folder.aoc("doctor").text) == is_named
