"""Output goes on where the terminal is odd, and work goes on where nobody reads."""

import os
import subprocess

import pytest

from harness import LAMPS


def into_closed_pipe(folder, *arguments):
    """The exit code, as of `aoc ... 2>&1 | true`."""
    reader, writer = os.pipe()
    os.close(reader)
    process = folder.start(*arguments, stdout=writer, stderr=writer)
    os.close(writer)
    process.communicate(timeout=120)
    return process.returncode


def test_a_closed_pipe_changes_neither_the_work_nor_the_exit_code(lamps, site):
    lamps.write("solutions/aoc2021_day01.py", f"{LAMPS}\n    print('x' * 100_000)")
    assert into_closed_pipe(lamps, "submit") == 0 and site.posts == [("1", "60")]
    assert into_closed_pipe(lamps, "submit", "--answer", 5) == 1 and len(site.posts) == 2
    assert into_closed_pipe(lamps, "bench", "--budget", 0.01, "--save") == 0
    assert into_closed_pipe(lamps, "list", "--readme", "--json") == 0
    assert "s |" in lamps.read("README.md").partition("2021/01")[2]
    assert into_closed_pipe(lamps, "run", "absent") == 2


@pytest.mark.parametrize("width", ["0", "1", "\N{SUPERSCRIPT TWO}", "9" * 30])
def test_any_width_gives_output(folder, width):
    folder.puzzle("def part1(text): return 1234")
    run = folder.aoc("run", env={"COLUMNS": width, "LINES": width})
    assert run.code == 0 and "1234" in run.out, run


@pytest.mark.windows
def test_the_null_device_is_no_terminal_to_ask_in(folder):
    def unattended(*arguments):
        return folder.finish(folder.start(*arguments, stdin=subprocess.DEVNULL))

    folder.write("2021/day1.py", "print(open('1.in').read())")
    folder.write("2021/1.in", "1")
    run = unattended("init")
    assert run.code == 2 and "Add --yes" in run.text, run
    folder.puzzle("def part1(text): return 1")
    assert ">>>" not in unattended("repl", "demo").text
