"""What a slow or failing part is doing: its status, its values, its profile, and breaking in."""

import sys

import pytest

from harness import constants, wait_until
from terminal import Session

pytestmark = pytest.mark.windows

# Sooner than in life, and with the patience that a loaded machine needs.
BRISK = constants(
    engine__request__SAMPLING=(0.02, 0.02, 1),
    engine__running__QUIET_SECONDS=0,
    engine__running__HEARING_SECONDS=20,
    engine__breaking_in__OPENING_SECONDS=20,
)
ENDLESS = """
    def part1(text):
        go, total = True, 0
        print("begun")
        for step in range(10**12):
            total += step
            if not go:
                return 42
"""


def test_an_exception_shows_the_values_on_its_line(folder):
    folder.puzzle("def part1(text, x=141, y=-1):\n grid = [[0] * 141] * 141\n return grid[x][y]")
    *_, values, last = folder.aoc("run", "--json").rows[0]["error"].splitlines()
    assert values == "    where grid = list of 141, x = 141, y = -1"
    assert last.startswith("IndexError")


def test_a_timeout_gives_the_values_and_the_profile_so_far(folder):
    folder.puzzle("""
        def part1(text, width=7):
            while width: pass
    """)
    [row] = folder.aoc("run", "--json", "--timeout", "1", "--profile", env=BRISK).rows
    assert row["status"] == "timeout" and row["error"].endswith("pass\n    where width = 7")
    assert row["profile"][0]["function"] == "part1"


def test_the_status_stays_below_a_progress_bar_and_ctrl_c_repeats_it(folder):
    folder.puzzle(r"""
        def part1(text):
            for step in range(10**12):
                if step % 10**6 == 0:
                    print("\r[bar]", end="", flush=True)
    """)
    with Session(folder, "run", "--profile", env=BRISK) as session:
        session.expect(r"line 2: step [\d,]+ of 1,000,000,000,000")
        wait_until(lambda: [line[:7] for line in session.lines[-3::2]] == ["[bar]", "line 2:"])
        session.type("\x03")
        assert session.exit_code() == 130
        assert "so far: hottest functions" in session.text
        assert "\nline 2: step " in session.text.partition("Interrupted in demo")[2]


def test_d_breaks_in_and_c_goes_on_with_what_was_set(folder):
    folder.puzzle(ENDLESS)
    with Session(folder, "watch", env=BRISK) as session:
        session.expect("line 4: step")
        session.type("d\n")
        session.expect(r"demo.py\([4-6]\)part1(?s:.*)\(Pdb\) ")
        session.type("go = False\n")
        session.expect(r"\(Pdb\) ")
        session.type("c\n")
        session.expect(" 42 ")
        session.type("r\n")
        session.expect("begun")
        session.type("d\n")
        session.expect(r"\(Pdb\) ")
        session.type("q\n")
        session.expect("Cancelled")


@pytest.mark.posix
def test_a_part_that_pdb_cannot_enter_goes_on(folder):
    folder.puzzle("""
        import os
        def part1(text):
            print("begun"); os.system("until [ -e ../go ]; do sleep 0.05; done")
            return 42
    """)
    with Session(
        folder, "watch", env=constants(engine__breaking_in__OPENING_SECONDS=0.1)
    ) as session:
        session.expect("begun")
        session.type("d\n")
        session.expect("pdb cannot enter")
        folder.write("../go", "")
        session.expect(" 42 ")


def test_ctrl_c_under_debug_opens_pdb(folder):
    folder.puzzle(ENDLESS)
    with Session(folder, "run", "--debug") as session:
        session.expect("begun")
        session.type("\x03")
        session.expect(r"\(Pdb\) ")
        session.type("go = False\nc\n")
        assert session.exit_code() == 0 and " 42 " in session.text


@pytest.mark.posix
def test_ctrl_c_under_debug_leaves_a_pools_forks_at_work(folder):
    folder.puzzle("""
        import multiprocessing, os, time
        def work(n):
            print("begun", flush=True)
            while not os.path.exists("../go"): time.sleep(0.02)
            return 21
        def part1(text):
            with multiprocessing.get_context("fork").Pool(2) as pool:
                return sum(pool.map(work, [1, 2]))
    """)
    with Session(folder, "run", "--debug") as session:
        wait_until(lambda: session.text.count("begun") == 2)
        session.type("\x03")
        session.expect("pdb opens")
        folder.write("../go", "")
        session.expect(r"\(Pdb\) ")
        session.type("c\n")
        assert session.exit_code() == 0 and " 42 " in session.text
        assert session.text.count("pdb opens") == 1


def test_a_stop_at_a_loops_first_line_shows_the_values_of_its_body(folder):
    folder.puzzle("""
        def part1(text):
            rows, n = [], 0
            while True:
                rows += [[n] * 10**6]  # with no call, Python hears a signal only at the jump
    """)
    shown = folder.aoc("run", "--memory", "100M", env=BRISK).text
    assert "memory cap" in shown and "where rows = list of" in shown


@pytest.mark.posix
def test_sampling_leaves_alarms_threads_and_the_recursion_limit_alone(folder):
    folder.puzzle("""
        import signal, sys, threading, time
        def spin(seconds):
            end = time.process_time() + seconds
            while time.process_time() < end: pass
        def room():
            try: return room() + 1
            except RecursionError: return 0
        def down(n): return down(n - 1) if n else spin(0.05)
        def ring(*_): raise LookupError
        def part1(text):
            for spare in range(4, 12): down(room() - spare)
            signal.signal(signal.SIGALRM, ring)
            for _ in range(50):
                try:
                    signal.setitimer(signal.ITIMER_REAL, 0.004)
                    spin(5)
                    return "an alarm was lost"
                except LookupError: pass
            return threading.active_count()
    """)
    eager = constants(engine__request__SAMPLING=(0.001, 0.001, 1))
    assert folder.aoc("run", "--json", env=eager).column("answer") == ["1"]


def test_deep_recursion_works_or_the_error_says_what_will(folder):
    folder.puzzle("""
        import functools, sys
        @functools.cache
        def depth(n): return n and depth(n - 1) + 1
        def part1(text): return depth(50_000)
        def part2(text): return sys.setrecursionlimit(10**6) or depth(50_000)
    """)
    limited, raised = folder.aoc("run", "--json").rows
    assert "sys.setrecursionlimit(10**6)" in limited["error"]
    if sys.platform == "linux" and sys.version_info[:2] not in ((3, 12), (3, 13)):
        assert raised["answer"] == "50000"
    else:
        assert "in place of `@cache`" in raised["error"]
