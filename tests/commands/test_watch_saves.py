"""The ways in which a file is saved, and what `aoc watch` makes of each."""

import time

from harness import constants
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
