"""The logs and frames that a run writes do not bring the real input into git unnoticed."""

import pytest

from harness import wait_until
from repos import DAY, INPUT, SOLUTION, commit, real, taken

UNTRACK = "git rm --cached -f debug.log"
LOGS = """
from pathlib import Path
def part1(text):
    Path("frames").mkdir(exist_ok=True)
    for step in range({frames}):
        Path("frames", f"{{step}}.txt").write_text(f"step {{step}}: {{text}}")
    Path("debug.log").write_text(f"parsed {{text.split()}}")
    return sum(map(int, text.split()))
"""


@pytest.fixture
def used(native, site):
    """Give a workspace that has had a run, and is committed."""
    native.write(INPUT, real(1))
    native.write(f"solutions/{DAY}.toml", '[[example]]\ninput = "1 2"\npart1 = 3\n')
    native.aoc("run", DAY)
    commit(native)
    return native


def track_the_log(repo, frames):
    repo.write(SOLUTION, LOGS.format(frames=frames))
    repo.write("debug.log", "parsed nothing")
    commit(repo)


def test_every_one_of_many_frames_is_ignored(used):
    used.write(SOLUTION, LOGS.format(frames=25))
    used.write("notes.txt", "mine")
    used.aoc("run", DAY)
    assert (used.root / "debug.log").exists()
    assert taken(used) == ["notes.txt"]


def test_many_frames_that_are_saved_under_watch(used):
    # What an example writes is put back, so only the real input leaves a mark.
    marks = "def part1(text):\n    if len(text) > 9: open('began', 'w').close()\n    return 3"
    used.write(SOLUTION, marks)
    used.start("watch", DAY)
    wait_until((used.root / "began").exists, 10)
    used.write(SOLUTION, LOGS.format(frames=25))
    wait_until(lambda: has_real_log(used), 10)
    wait_until(lambda: taken(used) == ["began"], 10)


def has_real_log(repo):
    try:
        return "1001" in repo.read("debug.log")
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("frames", [0, 25])
def test_each_run_names_a_tracked_log_until_it_is_untracked(used, frames):
    track_the_log(used, frames)
    assert used.aoc("run", DAY).text.count(UNTRACK) == 1
    assert used.aoc("run", DAY).text.count(UNTRACK) == 1
    used.git(*UNTRACK.split()[1:])
    assert taken(used) == []
    assert UNTRACK not in used.aoc("run", DAY).text


def test_a_command_of_many_runs_names_it_once(used):
    track_the_log(used, 0)
    assert used.aoc("bench", DAY, "--budget", 0.01).text.count(UNTRACK) == 1


def test_an_example_in_a_tracked_log_is_no_news(used):
    track_the_log(used, 0)
    assert UNTRACK not in used.aoc("run", DAY, "--example").text


def test_a_tracked_copy_that_is_only_read_is_no_news(used):
    used.write("copy.txt", real(1))
    used.write(SOLUTION, "def part1(text): return len(text) and len(open('copy.txt').read())")
    commit(used)
    assert "git rm" not in used.aoc("run", DAY).text
