"""`aoc watch` cannot see what a `command` or a `build` reads, so any save may bear on it."""

import time

import pytest

from harness import wait_until
from terminal import Session

LAYOUT = """
[[layout]]
solution = "{year}/{day:02}.xy"
build = "python tools/build.py {solution}"
command = "python made.xy"
"""
BUILD = """
import os, sys, time
rate = open("Makefile").read() + open("lib/inner.h").read()
open("made.xy", "w").write(f"# {time.time()}\\nRATE = {rate}\\n" + open(sys.argv[1]).read())
open(f"notes/{time.time()}.h", "w").write("text")
open("notes/count.txt", "a").write("built\\n")
while os.path.exists(".hold"):
    time.sleep(0.01)
"""


@pytest.fixture
def built(folder):
    folder.write("aoc.toml", LAYOUT)
    folder.write("tools/build.py", BUILD)
    folder.write("Makefile", "10")
    folder.write("lib/inner.h", "01")
    folder.write("notes/count.txt", "")
    for day in ("01", "02"):
        folder.write(f"2021/{day}.xy", "input(); print('Part 1:', RATE)")
        folder.write(f"inputs/aoc2021_day{day}.txt", "1\n")
    return folder


def test_a_helper_that_a_command_imports_indirectly(folder):
    folder.write("aoc.toml", '[puzzle.demo]\nsolution = "a.py"\ncommand = "python -I {solution}"')
    folder.write("a.py", "import sys; sys.path.append('.'); import lib; print('Part 1:', lib.N)")
    folder.write("lib/__init__.py", "from .inner import N")
    folder.write("lib/inner.py", "N = 1001")
    folder.write("inputs/demo.txt", "1")
    with Session(folder, "watch", "demo") as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.05)  # files are dated by a coarse clock
        folder.write("lib/inner.py", "N = 20002")
        watch.expect("20002")


def test_a_file_that_only_a_child_of_a_python_part_reads(folder):
    folder.write("rate.txt", "1001")
    folder.write("rate.sh", "echo ran >> runs.txt; cat rate.txt")
    folder.puzzle("""
        import subprocess
        def part1(text): return int(subprocess.check_output(["sh", "rate.sh"]))
    """)
    with Session(folder, "watch", "demo") as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.3)  # until then, a run's output may still be on its way
        folder.write("rate.txt", "2002")
        watch.expect("(?s)2002.*Watching")
        time.sleep(0.5)
    assert folder.read("runs.txt") == "ran\n" * 2  # what the child writes starts no run


def test_files_that_only_the_build_reads(built):
    with Session(built, "watch", 2021, 1) as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.05)
        built.write("lib/inner.h", "02")
        watch.expect("(?s)1002.*Watching")
        time.sleep(0.3)  # until then, a run's output may still be on its way
        built.write("Makefile", "20")
        watch.expect("2002")


def test_a_header_that_is_saved_during_the_build(built):
    hold = built.write(".hold", "")
    with Session(built, "watch", 2021, 1) as watch:
        wait_until(lambda: built.read("notes/count.txt"))
        built.write("lib/inner.h", "02")
        hold.unlink()
        watch.expect("1002")


def test_its_own_output_and_other_days_start_no_run(built):
    with Session(built, "watch", 2021, 1) as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.3)
        built.write("inputs/aoc2021_day02.txt", "2\n")
        built.write("2021/02.toml", "# no examples")
        built.write("target/CACHEDIR.TAG", "")
        built.write("target/debug/02.d", "checked")
        time.sleep(1)
        assert built.read("notes/count.txt") == "built\n"


def test_a_source_that_each_build_writes_does_not_start_runs_for_ever(built):
    built.write("made.xy", "")
    with Session(built, "watch", 2021, 1) as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(1.5)
        assert built.read("notes/count.txt").count("built") <= 2


def test_another_days_code_that_it_uses(built):
    built.write("2021/01.xy", "exec(open('2021/0' + '2.xy').read())")
    with Session(built, "watch", 2021, 1) as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.3)
        built.write("2021/02.xy", "input(); print('Part 1:', RATE * 7)")
        watch.expect("7007")
