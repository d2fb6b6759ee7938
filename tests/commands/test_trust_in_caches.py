"""A cache may be stale although the solution's own file is as it was."""

import pytest

from stand_in import ANSWERS, TOKEN

DAY = "aoc2021_day01"
RIGHT = ANSWERS[TOKEN][1]
HALF_WRITTEN = """
    import os, time
    def part1(text):
        if not os.path.exists("memo.txt"):
            with open("memo.txt", "w") as file:
                print(10, file=file, flush=True)
                STOP
        return sum(map(int, open("memo.txt")))
"""
BY_VARIABLE = f"""
    import os, time
    def part1(text):
        if not os.path.exists("memo.txt"):
            if os.path.exists("log.txt"):
                time.sleep(SECONDS)
            open("log.txt", "a").write("worked")
            open("memo.txt", "w").write(os.getenv("TRIED", "{RIGHT}"))
        return open("memo.txt").read()
"""
BY_CHILD = """
    import os, subprocess, sys
    def part1(text):
        if not os.path.exists("memo.txt"):
            said = subprocess.check_output([sys.executable, "solutions/_slow.py"], text=True)
            open("memo.txt", "w").write(said)
        return len(text) + int(open("memo.txt").read())
"""
AS_MODULE = """
    def part1(text):
        try:
            from _table import TOTAL
        except ImportError:
            TOTAL = sum(map(int, text.split())) + 0
            with open("solutions/_table.py", "w") as file:
                file.write(f"TOTAL = {TOTAL}")
        return TOTAL
"""


def doubts(folder):
    return " ".join(folder.aoc("run", "--json").rows[0]["warnings"])


@pytest.mark.parametrize("stop", ["time.sleep(60)", "os._exit(3)", "1 / 0"])
def test_a_run_that_was_cut_short_earns_no_trust(folder, stop):
    folder.puzzle(HALF_WRITTEN.replace("STOP", stop), text="10 20 30")
    assert folder.aoc("run", "--timeout", 1).code == 1
    assert "memo.txt" in doubts(folder)


def test_submit_tries_without_a_trusted_cache(folder, site):
    source = BY_VARIABLE.replace("SECONDS", "0").replace("return ", "return text[:0] + ")
    folder.puzzle(source, name=DAY, text=None)
    folder.aoc("run", 2021, 1, env={"TRIED": "4711"})
    assert "Not sent: without memo.txt" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    assert folder.read("memo.txt") == "4711"
    assert "memo.txt" in doubts(folder)


@pytest.mark.parametrize("seconds", ["0", "600"])
def test_a_trusted_cache_is_sent_if_the_try_agrees_or_is_slow(folder, site, seconds):
    source = BY_VARIABLE.replace("SECONDS", seconds).replace("return ", "return text[:0] + ")
    folder.puzzle(source, name=DAY, text=None)
    folder.aoc("run", 2021, 1)
    assert folder.aoc("submit").code == 0
    assert len(site.posts) == 1


def test_the_script_of_a_child_python_is_code(folder):
    folder.puzzle(BY_CHILD, text="10 20 30")
    folder.write("solutions/_slow.py", "print(1)")
    folder.aoc("run")
    assert not doubts(folder)
    folder.write("solutions/_slow.py", "print(22)")
    assert "memo.txt" in doubts(folder)


def test_a_module_that_a_run_wrote_is_a_cache(folder):
    folder.puzzle(AS_MODULE, text="10 20 30")
    folder.aoc("run")
    assert not doubts(folder)
    folder.puzzle(AS_MODULE.replace("+ 0", "+ 11"), text="10 20 30")
    assert "_table.py" in doubts(folder)
    assert folder.aoc("answer", "demo", "--part", 1, "--correct", 60).code == 0
    assert folder.aoc("check", "--real", "--json").column("answer") == ["71"]
    assert folder.read("solutions/_table.py") == "TOTAL = 60"
