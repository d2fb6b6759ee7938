"""An error that ends a thread of an adopted file is the file's failure."""

import pytest

MAIN = """
import sys, threading
def main():
    lamps = [int(line) for line in sys.stdin]
    print("Part 1:", sum(lamps))
    BETWEEN
    print("Part 2:", lamps[0] * lamps[1] * lamps[2])
    AFTER
"""
IN_A_THREAD = "threading.Thread(target=main).start()"


@pytest.fixture
def day(folder):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day}.py"\n')
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 6000)
    return folder


def write(day, start, between="pass", after="pass"):
    day.write("2021/day1.py", MAIN.replace("BETWEEN", between).replace("AFTER", after) + start)


@pytest.mark.parametrize("start", ["main()", IN_A_THREAD])
def test_a_failure_after_the_answers_fails_the_check(day, start):
    write(day, start, after="assert sum(lamps) == 0")
    run = day.aoc("check", "--real")
    assert run.code == 1
    assert "AssertionError" in run.text


def test_a_failure_between_the_answers_is_the_later_parts(day):
    write(day, IN_A_THREAD, between="lamps[7]")
    first, second = day.aoc("run", "--json").rows
    assert first["answer"] == "60"
    assert "IndexError" in second["error"]
    assert "thread_failures" not in second["error"]


def test_a_file_that_goes_on_keeps_its_answers_in_doubt(day):
    write(day, "main()", between="t = threading.Thread(target=lambda: 1 / 0); t.start(); t.join()")
    run = day.aoc("run", "--json")
    assert run.column("answer") == ["60", "6000"]
    assert "One of its threads failed" in str(run.rows[1]["warnings"])
    assert day.aoc("check", "--real").code == 1


def test_a_thread_that_exits_has_not_failed(day):
    write(day, IN_A_THREAD, after="sys.exit()")
    assert day.aoc("check", "--real").code == 0
