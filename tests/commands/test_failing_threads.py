"""An error that ends a thread or a process of a solution is its failure."""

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


MODULE = """
    import faulthandler, multiprocessing, threading, time
    def work():
        WORK
    def part1(text):
        worker = KIND(target=work)
        worker.start()
        THEN
        worker.join()
        return ANSWER
"""
THREAD = "threading.Thread"
PROCESS = "multiprocessing.Process"
DEATHS = [
    (THREAD, "1 / 0", "ZeroDivisionError"),
    (PROCESS, "1 / 0", "ZeroDivisionError"),
    (PROCESS, "import os; faulthandler.disable(); os.abort()", "SIGABRT"),
]


def write_module(folder, kind, work, then="pass", answer="int(text)"):
    source = MODULE.replace("KIND", kind).replace("WORK", work).replace("THEN", then)
    examples = '[[example]]\ninput = "9"\npart1 = 9'
    source = source.replace("ANSWER", answer)
    folder.puzzle(source, name="aoc2021_day01", text="60", examples=examples)


@pytest.mark.parametrize(("kind", "work", "cause"), DEATHS)
def test_a_module_fails_the_check_though_its_answer_is_right(folder, kind, work, cause):
    write_module(folder, kind, work)
    run = folder.aoc("check")
    assert run.code == 1
    assert cause in run.text


@pytest.mark.parametrize("kind", [THREAD, PROCESS])
def test_a_modules_answer_is_not_sent_unasked(folder, site, kind):
    write_module(folder, kind, "1 / 0", answer="sum(map(int, text.split()))")
    (folder.root / "inputs/aoc2021_day01.txt").unlink()
    assert "One of its" in folder.aoc("submit").text
    assert site.posts == []


def test_a_module_with_no_answer_fails_with_its_threads_error(folder):
    write_module(folder, THREAD, "1 / 0", answer="None")
    assert "ZeroDivisionError" in folder.aoc("run", "--json").rows[0]["error"]


@pytest.mark.parametrize("then", ["worker.terminate()", "worker.kill()"])
def test_a_process_that_the_module_ends_has_not_failed(folder, then):
    write_module(folder, PROCESS, "time.sleep(60)", then)
    assert folder.aoc("check").code == 0


def test_an_adopted_file_fails_with_its_process(day):
    dies = "import multiprocessing as m; p = m.Process(target=int, args='x'); p.start(); p.join()"
    write(day, "if __name__ == '__main__': main()", between=dies)
    assert "One of its processes fails" in day.aoc("check", "--real").text
