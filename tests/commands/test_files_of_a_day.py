"""A day may have several files, which come and go. Each of them counts, as it is now."""

import os
import time

import pytest

from harness import constants
from stand_in import article
from terminal import Session

LAYOUTS = """
[[layout]]
solution = "{year}/{day}/best.py"
input = "{folder}/input.txt"

[[layout]]
solution = "{year}/{day}/part1.py"
part2 = "{folder}/part2.py"
input = "{folder}/input.txt"

[[layout]]
solution = "{year}/{day}/fast.xy"
command = "python {solution}"
variant = "fast"
"""
BOTH = "def part1(text): return 60\ndef part2(text): return {}\n"
SECOND = "def part2(text): return {}\n"
EXAMPLE = '[[example]]\ninput = "1"\npart1 = 777\n'
UNNOTICED = constants(workflows__watch__polling__GLANCE_SECONDS=600)


@pytest.fixture
def days(folder, site):
    folder.write("aoc.toml", LAYOUTS)
    folder.write("2021/1/part1.py", BOTH.format(5999))
    folder.write("2021/1/input.txt", "10\n20\n30\n")
    return folder


@pytest.fixture
def second_part_open(days, site):
    assert days.aoc("submit", 2021, 1, "--yes").code == 0
    return days


@pytest.mark.parametrize("name", ["part2.py", "best.py"])
def test_watch_takes_in_a_file_that_comes_is_saved_and_goes(second_part_open, name):
    days = second_part_open
    with Session(days, "watch", 2021, 1) as watch:
        watch.expect("(?s)5999.*Watching")
        path = days.write(f"2021/1/{name}", BOTH.format(6001))
        watch.expect("(?s)6001.*Watching")
        days.write(f"2021/1/{name}", BOTH.format(6002))
        watch.expect("(?s)6002.*Watching")
        path.rename(path.with_name("old.py"))
        watch.expect("(?s)5999.*Watching")


def test_watch_stays_with_a_day_whose_file_is_renamed(days):
    days.write("2021/2/part1.py", BOTH.format(4242))
    days.write("2021/2/input.txt", "1\n")
    days.write("2021/1/part1.py", BOTH.format(5999))
    with Session(days, "watch", 2021, 1) as watch:
        watch.expect("(?s)5999.*Watching")
        (days.root / "2021/1/part1.py").rename(days.root / "2021/1/best.py")
        watch.expect("(?s)now 2021/1/best.py.*5999.*Watching")


def test_watch_runs_a_new_file_once_it_is_no_longer_left_out(second_part_open):
    days = second_part_open
    with Session(days, "watch", 2021, 1) as watch:
        watch.expect("(?s)5999.*Watching")
        days.write("2021/1/part2.py", "import aocd\naocd.submit(1)\n")
        watch.expect("(?s)may\\s+submit.*Watching")
        days.write("2021/1/part2.py", SECOND.format(6001))
        watch.expect("6001")


def test_watch_takes_in_examples_beside_a_later_parts_file(days):
    days.write("2021/1/part2.py", SECOND.format(6001))
    with Session(days, "watch", 2021, 1) as watch:
        watch.expect("(?s)6001.*Watching")
        days.write("2021/1/part2.toml", EXAMPLE)
        watch.expect("777")


def test_a_watch_on_a_path_stays_with_that_file(second_part_open):
    days = second_part_open
    with Session(days, "watch", "2021/1/part1.py") as watch:
        watch.expect("(?s)5999.*Watching")
        days.write("2021/1/best.py", BOTH.format(6001))
        days.write("2021/1/part1.py", BOTH.format(5998))
        watch.expect("(?s)5998.*Watching")


@pytest.mark.parametrize("name", ["part2.py", "best.py"])
def test_s_looks_the_puzzle_up_whatever_the_watch_has_noticed(second_part_open, site, name):
    days = second_part_open
    with Session(days, "watch", env=UNNOTICED) as watch:
        watch.expect("(?s)5999.*s submits")
        days.write(f"2021/1/{name}", BOTH.format(6000))
        watch.type("s\n")
        told = watch.expect(r"Not sent: the puzzle has other files|too low|\[y/N\]")
        assert "other files" in told
        watch.expect("(?s)6000.*s submits")
    assert site.posts == [("1", "60")]


def test_submit_looks_the_puzzle_up_after_a_question(days, site):
    days.write("2021/1/part1.py", "print('Part 1:', len(open('input.txt').read()) + 70)")
    with Session(days, "submit", 2021, 1) as submit:
        submit.expect(r"\[y/N\]")
        days.write("2021/1/best.py", BOTH.format(6000))
        submit.type("y\n")
        submit.exit_code()
        assert "other files" in submit.text
    assert site.posts == []


def test_submit_looks_the_puzzle_up_after_a_lockout(second_part_open, site):
    days = second_part_open
    too_soon = "You gave an answer too recently. You have 2s left to wait."
    site.faults["/answer"] = (200, article(too_soon))
    with Session(days, "submit", "--wait") as submit:
        submit.expect("Waiting")
        days.write("2021/1/part2.py", SECOND.format(6000))
        submit.exit_code()
        assert "other files" in submit.text
    assert len(site.posts) == 2  # part 1, and the one that came too soon


@pytest.fixture
def later_day_begun(days):
    days.write("2021/1/part2.py", SECOND.format(6001))
    days.write("2021/1/fast.xy", "input(); print(60); print(6001)")
    for path in (days.root / "2021/1").iterdir():
        os.utime(path, (time.time() - 200,) * 2)
    days.write("2021/2/input.txt", "1\n")
    os.utime(days.write("2021/2/part1.py", BOTH.format(4242)), (time.time() - 100,) * 2)
    return days


@pytest.mark.parametrize("name", ["part2.py", "fast.xy"])
def test_a_save_of_any_file_of_a_day_is_its_last_edit(later_day_begun, site, name):
    days = later_day_begun
    assert "4242" in days.aoc("run", "--last").text
    days.write(f"2021/1/{name}", days.read(f"2021/1/{name}") + "\n# edited\n")
    assert "6001" in days.aoc("run", "--last").text
    assert "2021 day 1" in days.aoc("submit", "--yes", "--dry-run").text


@pytest.mark.parametrize("name", ["part2.py", "fast.xy"])
def test_watch_follows_a_save_of_any_file_of_a_day(later_day_begun, name):
    days = later_day_begun
    with Session(days, "watch") as watch:
        watch.expect("(?s)4242.*Watching")
        days.write(f"2021/1/{name}", days.read(f"2021/1/{name}") + "\n# edited\n")
        watch.expect("Now watching 2021 day 1")


def test_an_example_that_failed_before_a_new_file_came_no_longer_counts(second_part_open, site):
    days = second_part_open
    days.write("2021/1/part1.toml", '[[example]]\ninput = "1"\npart2 = 777\n')
    with Session(days, "watch", 2021, 1) as watch:
        watch.expect("(?s)777.*Watching")
        slow = "import time\ndef part2(text): return 6000 if len(text) > 1 else time.sleep(60)\n"
        days.write("2021/1/part2.py", slow)
        watch.expect("is slow")
        watch.type("i\n")
        watch.expect("(?s)6000.*Watching")
        watch.type("s\n")
        assert "Not sent" not in watch.expect(r"Not sent|correct|\[y/N\]")
