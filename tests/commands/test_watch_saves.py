"""The ways in which a file is saved, and what `aoc watch` makes of each."""

import re
import time

import pytest

from harness import LAMPS, constants
from terminal import Session

NO_TIMED_WALK = constants(workflows__watch__polling__WALK_SECONDS=600)


def test_a_file_that_is_empty_for_a_moment_is_run_only_once_it_is_whole(folder):
    folder.puzzle("def part1(text): return 1001")
    patient = constants(workflows__watch__saves__HALF_SAVED_SECONDS=60)
    with Session(folder, "watch", env=patient) as watch:
        watch.expect("(?s)1001.*Watching")
        with (folder.root / "solutions/demo.py").open("w") as file:
            time.sleep(0.3)
            file.write("def part1(text): return 1002")
        assert watch.expect("(?s)1002.*Watching").count("demo.py") == 1


def test_an_input_that_stays_empty_counts_as_saved(folder):
    folder.puzzle("def part1(text): return 1000 + len(text)", text="abc")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1003.*Watching")
        (folder.root / "inputs/demo.txt").write_text("")
        watch.expect("(?s)demo.py.*Watching")


@pytest.mark.parametrize("words", [["demo"], []], ids=["named", "following"])
def test_solutions_that_were_away_are_run_once_they_are_back(folder, words):
    folder.puzzle("def part1(text): return 1000 + len(text)", text="abc")
    with Session(folder, "watch", *words) as watch:
        watch.expect("(?s)1003.*Watching")
        stashed = (folder.root / "solutions").rename(folder.root / ".stashed")
        watch.expect("(?s)is gone.*Watching")
        stashed.rename(folder.root / "solutions")
        assert "1003" in watch.expect("(?s)demo.py.*Watching")


def test_a_missing_helper_is_noticed_in_a_new_folder(folder):
    folder.puzzle("from kit import size\ndef part1(text): return size.N")
    with Session(folder, "watch", env=NO_TIMED_WALK) as watch:
        watch.expect("(?s)No module named.*Watching")
        folder.write("kit/__init__.py", "class size: N = 1002")
        watch.expect("1002")


def test_a_named_file_that_no_job_read_is_noticed_when_it_is_saved_in_place(folder):
    data = folder.write("size.dat", "x")
    folder.puzzle("import os\ndef part1(text): return 1000 + os.path.getsize('size.dat')")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)100[12].*Watching")
        time.sleep(0.05)  # files are dated by a coarse clock
        data.write_bytes(b"x" * 7)
        watch.expect("1007")


GATED = """
    import os, time
    def part1(text):
        rate = open("rate.txt").read()
        print("began with", rate)
        while not os.path.exists("go") and rate == "5001":
            time.sleep(0.01)
        return int(rate) + 1000
"""
TITLE = "── \\d\\d:"
NO_GLANCE = constants(workflows__watch__polling__GLANCE_SECONDS=600)  # as in a huge workspace


def save_unchanged(folder, *names):
    """Save each file as editors do, by emptying it first, and let the watch see that."""
    time.sleep(0.05)  # files are dated by a coarse clock
    for name in names:
        folder.write(name, folder.read(name))
    time.sleep(0.6)


def runs_so_far(watch):
    watch.type("x\n")
    watch.expect("none to drop")
    return len(re.findall(TITLE, watch.text))


def test_a_save_that_changes_no_byte_cancels_nothing(folder):
    folder.puzzle("def part1(text): return 1", name="other")
    folder.write("rate.txt", "5001")
    folder.write("aoc.toml", "timeout = 50")
    time.sleep(0.05)
    folder.puzzle(GATED, examples="# none yet")
    with Session(folder, "watch") as watch:
        watch.expect("began with")
        own = ["solutions/demo.py", "solutions/demo.toml", "inputs/demo.txt", "aoc.toml"]
        save_unchanged(folder, *own, "rate.txt", "solutions/other.py")
        folder.write("go", "")
        watch.expect("(?s)6001.*q quits")
        assert runs_so_far(watch) == 1


def test_a_file_that_is_only_named_brings_no_run_if_it_is_saved_unchanged(folder):
    folder.write("size.dat", "x")
    folder.puzzle("import os\ndef part1(text): return 1000 + os.path.getsize('size.dat')")
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        time.sleep(0.4)
        save_unchanged(folder, "size.dat")
        assert runs_so_far(watch) == 1


def test_a_data_file_that_the_running_part_has_read_stops_it(folder):
    folder.write("rate.txt", "5001")
    folder.puzzle(GATED)
    with Session(folder, "watch", env=NO_GLANCE) as watch:
        watch.expect("began with 5001")
        folder.write("rate.txt", "5002")
        watch.expect("(?s)6002.*q quits")
        folder.write("rate.txt", "5003")
        watch.expect("6003")


def test_a_data_file_that_a_child_rewrites_in_each_run_lets_a_run_end(folder):
    folder.write("count.txt", "x")
    folder.puzzle("""
        import os, time
        def part1(text):
            open("count.txt").read()
            os.system("echo x >> count.txt")
            time.sleep(0.5)
            return 4242
    """)
    with Session(folder, "watch") as watch:
        watch.expect("(?s)4242.*q quits")
        assert runs_so_far(watch) <= 3


def test_files_that_an_example_names_are_run_once_they_are_there(folder):
    folder.write("solutions/t/1.in", "1")
    folder.write("solutions/t/1.ans", "1")
    examples = '[[example]]\nfiles = "t/**/*.in"\n[[example]]\ninput_file = "big.txt"\npart1 = 77'
    folder.puzzle("def part1(text): return int(text)", text="5", examples=examples)
    with Session(folder, "watch", env=NO_GLANCE) as watch:
        watch.expect("(?s)big.txt.*q quits")
        folder.write("solutions/big.txt", "77")
        watch.expect("(?s)77 +✓.*q quits")
        folder.write("solutions/t/more/2.in", "2222")
        watch.expect("(?s)has no answer.*q quits")
        folder.write("solutions/t/more/2.ans", "2222")
        watch.expect("2222 +✓")


@pytest.mark.parametrize("is_first", [True, False], ids=["the first day", "a later day"])
def test_aoc_new_in_another_terminal_causes_one_run(folder, site, is_first):
    folder.aoc("init")
    if not is_first:
        folder.puzzle("def part1(text): return 1")
    site.faults["/input"] = lambda: time.sleep(0.5)
    site.faults["/day/1"] = lambda: time.sleep(0.5)
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        before = runs_so_far(watch)
        folder.aoc("new", 2021, 1)
        watch.expect("(?s)Now watching 2021 day 1.*example 1.*q quits")
        time.sleep(0.4)
        assert runs_so_far(watch) == before + 1


def test_after_a_lockout_it_is_on_the_day_that_was_saved_last(lamps, site):
    source = "solutions/aoc2021_day01.py"
    lamps.puzzle("def part1(text): return 1", name="aoc2021_day02")
    site.penalty = "one minute"
    lamps.aoc("submit", 2021, 1, "--answer", 100)
    lamps.write(source, LAMPS)
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        watch.type("s\n")
        watch.expect("to send 60")
        lamps.write("solutions/aoc2021_day02.py", "def part1(text): return 2")
        time.sleep(0.5)
        lamps.write(source, LAMPS + "\n")
        assert "Now watching" not in watch.expect("(?s)Not sent.*q quits")
