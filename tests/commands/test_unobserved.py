"""Looking at a running part changes nothing in it, and it ends as a script does."""

import os
import sys
import textwrap

import pytest

from harness import constants

EAGER = constants(engine__request__SAMPLING=(0.01, 0.005, 1))
SPIN = """
import time
def spin(seconds=0.2):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""


@pytest.fixture(autouse=True)
def python(folder):
    """TEST_PYTHON names another Python for the solutions."""
    if other := os.environ.get("TEST_PYTHON"):
        folder.env["VIRTUAL_ENV"] = os.path.dirname(os.path.dirname(other))


def sampled_answer(folder, source):
    folder.puzzle(SPIN + textwrap.dedent(source))
    run = folder.aoc("run", "--json", "--part", "1", env=EAGER)
    assert run.code == 0, run
    return run.rows[0]["answer"]


def test_a_helper_keeps_its_callers_variables_as_it_took_them(folder):
    source = """
        import sys
        def callers(): return sys._getframe(1).f_locals
        def part1(text):
            width = 7
            held = callers()
            width = 8
            before = sorted(held), held["width"]
            spin()
            is_live = sys.version_info >= (3, 13)
            return held["width"] == 8 if is_live else (sorted(held), held["width"]) == before
    """
    assert sampled_answer(folder, source) == "1"


def test_a_thread_imports_helpers_throughout(folder):
    folder.write("solutions/_grid.py", "SIZE = 1")
    source = """
        import sys, threading
        def part1(text):
            sys.setswitchinterval(1e-5)
            failures, done = [], threading.Event()
            def work():
                while not done.is_set():
                    sys.modules.pop("_grid", None)
                    try: import _grid
                    except ImportError: failures.append(1)
            thread = threading.Thread(target=work)
            thread.start()
            spin(0.5)
            done.set()
            thread.join()
            return len(failures)
    """
    assert sampled_answer(folder, source) == "0"


@pytest.mark.parametrize("name", ["token", "ast", "linecache", "signal"])
def test_a_helper_with_a_standard_name_is_imported_late(folder, name):
    folder.write(f"solutions/{name}.py", "VALUE = 42")
    source = f"""
        def part1(text):
            spin()
            import {name}
            return "frozen" if {name}.__spec__.origin == "frozen" else {name}.VALUE
    """
    # No helper can hide a frozen module, as linecache is from Python 3.15 on.
    assert sampled_answer(folder, source) in ("42", "frozen")


def test_a_helper_with_a_standard_name_leaves_the_status_and_the_values(folder):
    folder.write("solutions/ast.py", "VALUE = 42")
    folder.puzzle("""
        import ast
        def part1(text, width=7):
            while width: pass
    """)
    patient = constants(engine__running__HEARING_SECONDS=20)
    [row] = folder.aoc("run", "--json", "--timeout", "0.5", env=patient).rows
    assert row["error"].endswith("where width = 7")


def test_a_sample_adds_no_library_to_the_modules(folder):
    source = """
        import sys, warnings
        def part1(text):
            before = set(sys.modules)
            spin()
            return [name for name in set(sys.modules) - before if "aocrun" not in name]
    """
    assert sampled_answer(folder, source) == "[]"


@pytest.mark.posix
def test_a_part_may_reset_every_signal_and_use_the_cpu_timer(folder):
    source = """
        import signal
        def part1(text):
            unused = signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)
            for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
                signal.signal(number, signal.SIG_DFL)
            spin()
            return unused
    """
    assert sampled_answer(folder, source) == "1"


@pytest.mark.posix
def test_without_a_posix_timer_a_thread_gives_the_ticks(folder):
    source = f"""
from aocrun.worker.sampling import ticks
{SPIN}
heard = []
ticks.start_timer = lambda *_: False
ticks.start(lambda *_: heard.append(1), 0.01, 0.01)
while len(heard) < 3: spin(0.01)
"""
    assert folder.aoc("-c", source, command=[sys.executable]).code == 0


def test_a_thread_and_a_process_finish_their_files(folder):
    folder.puzzle("""
        import multiprocessing, threading, time
        def write(name):
            with open(name, "w") as file:
                time.sleep(0.3)
                file.write("whole")
        def part1(text):
            threading.Thread(target=write, args=["thread.txt"]).start()
            return 1
        def part2(text):
            multiprocessing.Process(target=write, args=["process.txt"]).start()
            return 2
    """)
    assert folder.aoc("run", "--json").column("answer") == ["1", "2"]
    assert folder.read("thread.txt") == "whole"
    assert folder.read("process.txt") == "whole"


def test_daemons_pools_and_managers_are_not_waited_for(folder):
    folder.puzzle("""
        import atexit, concurrent.futures, multiprocessing, threading, time
        def part1(text):
            global kept
            atexit.register(print, "the handler ran")
            kept = multiprocessing.Manager(), multiprocessing.Pool(1)
            kept += (concurrent.futures.ThreadPoolExecutor(1),)
            threading.Thread(target=time.sleep, args=[600], daemon=True).start()
            return kept[-1].submit(int, text).result()
    """)
    endless = constants(engine__request__PATIENCE_SECONDS=600)
    assert "the handler ran" in folder.aoc("run", "--part", "1", env=endless).text


SCRIPT = f"""
import multiprocessing, os, sys
{SPIN}
def main():
    a, b = map(int, open("input.txt"))
    spin()
    print(a + b)
    print(a * b)
if __name__ == "__main__":
"""
STARTS = {
    "never joined": "multiprocessing.Process(target=main).start()",
    "spawned": "multiprocessing.get_context('spawn').Process(target=main).start()",
    "joined": "child = multiprocessing.Process(target=main); child.start(); child.join()",
    "exec": "main() if 'x' in sys.argv else os.execl(*[sys.executable] * 2, __file__, 'x')",
}


@pytest.mark.parametrize("start", STARTS)
def test_a_script_may_print_its_answers_from_another_process(folder, start):

    folder.write("2021/day01/solution.py", f"{SCRIPT}    {STARTS[start]}\n")
    folder.write("2021/day01/input.txt", "3\n4\n")
    folder.write("other.txt", "5\n6\n")
    folder.aoc("init", "--yes")
    run = folder.aoc("run", "--json", env=EAGER)
    assert run.column("answer") == ["7", "12"], run
    run = folder.aoc("run", "--json", "--input", "other.txt", env=EAGER)
    assert run.column("answer") == ["11", "30"], run


@pytest.mark.parametrize(
    ("before", "in_child", "afterwards"),
    [
        ("print('workers:', 4)", "print('Part 1:', a + b)", "pass"),
        ("pass", "print(99)", "child.join(); print(a + b)"),
    ],
)
def test_a_childs_prints_count_only_after_the_scripts_last(folder, before, in_child, afterwards):
    source = f"""
        import multiprocessing
        a, b = map(int, open("input.txt"))
        def work(): {in_child}
        if __name__ == "__main__":
            {before}
            child = multiprocessing.Process(target=work)
            child.start()
            {afterwards}
    """
    folder.write("2021/day01/solution.py", source)
    folder.write("2021/day01/input.txt", "3\n4\n")
    folder.aoc("init", "--yes")
    assert folder.aoc("run", "--json").rows[0]["answer"] == "7"


def test_a_profiled_part_keeps_its_variables(folder):
    folder.puzzle("""
        import itertools, time
        def step(total): return total + 1
        def part1(text):
            total = 0
            end = time.process_time() + 1.5
            for turns in itertools.count(1):
                total = step(total)
                if turns % 1000 == 0 and time.process_time() > end:
                    return f"lost {turns - total}"
    """)
    often = constants(engine__request__SAMPLING=(0.001, 0.001, 1))
    [row] = folder.aoc("run", "--json", "--profile", env=often).rows
    assert row["answer"] == "lost 0"


@pytest.mark.parametrize("hook", ["settrace", "setprofile"])
def test_a_sample_inside_the_solutions_own_hook_leaves_its_variables(folder, hook):
    source = f"""
        import sys
        def slow_hook(frame, event, argument):
            if frame.f_code.co_name == "count" and event == "call":
                sys.{hook}(None)
                spin()
        def count(start):
            return start + 1
        def part1(text):
            sys.{hook}(slow_hook)
            return count(41)
    """
    assert sampled_answer(folder, source) == "42"
