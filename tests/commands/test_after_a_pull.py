"""What git writes is no edit of the user's, so it does not choose the puzzle."""

import os
import time

import pytest

from harness import LAMPS
from terminal import Session

IN_HAND = "solutions/aoc2021_day01.py"
OTHER = "solutions/aoc2020_day01.py"


def commit(repo, seconds_ago):
    repo.git("add", "-A")
    repo.git("commit", "-m", "work", "--date", f"@{int(time.time()) - seconds_ago} +0000")


def edit(repo, name, source, seconds_ago):
    moment = time.time() - seconds_ago
    os.utime(repo.write(name, source), (moment, moment))


def work_on_two_machines(repo, other_seconds_ago):
    """Leave an edit from a minute ago, and a branch with another puzzle's unfinished code."""
    repo.aoc("init")
    edit(repo, OTHER, "def part1(text): return 1001", 900)
    commit(repo, 800)
    repo.git("checkout", "-b", "laptop")
    repo.write(OTHER, "def part1(text): return 1002")
    commit(repo, other_seconds_ago)
    repo.git("checkout", "main")
    edit(repo, OTHER, repo.read(OTHER), 700)
    edit(repo, IN_HAND, LAMPS, 60)
    repo.git("status")


def pull(repo):
    repo.git("pull", "--ff-only", ".", "laptop")


@pytest.mark.parametrize("words", [["--last"], ["1"]], ids=str)
def test_the_puzzle_edited_last_stays(repo, site, words):
    work_on_two_machines(repo, 600)
    pull(repo)
    assert repo.aoc("run", *words, "--json").column("answer")[0] == "60"


@pytest.mark.parametrize("words", [[], ["1"], ["--yes"], ["--answer", "77"]], ids=str)
@pytest.mark.parametrize("seconds_ago", [600, 10])
def test_nothing_is_sent_unasked(repo, site, words, seconds_ago):
    work_on_two_machines(repo, seconds_ago)
    pull(repo)
    run = repo.aoc("submit", *words)
    assert run.code == 1 and "name the puzzle" in run.text and not site.requests, run


def test_a_yes_sends_the_puzzle_in_hand(repo, site):
    work_on_two_machines(repo, 600)
    pull(repo)
    with Session(repo, "submit") as submit:
        submit.expect(r"Submit .*2021.*\?")
        submit.type("y\n")
        submit.expect("Part 2 is next")


@pytest.mark.parametrize("command", ["run", "new"])
def test_the_puzzle_that_was_last_run_or_made_needs_no_question(repo, site, command):
    work_on_two_machines(repo, 600)
    repo.aoc(command, 2021, 1)
    pull(repo)
    repo.aoc("check")
    assert "Part 2 is next" in repo.aoc("submit").out


@pytest.mark.parametrize("words", [[], ["1"]], ids=str)
@pytest.mark.parametrize(
    "command", [["checkout", "laptop", "--", OTHER], ["merge", "--squash", "laptop"]], ids=str
)
def test_a_file_that_git_brings_uncommitted_is_asked_about(repo, site, command, words):
    work_on_two_machines(repo, 600)
    repo.aoc("run", 2021, 1)
    repo.git(*command)
    run = repo.aoc("submit", *words)
    assert run.code == 1 and "name the puzzle" in run.text and not site.posts, run


def test_a_finished_puzzle_that_git_brings_needs_no_question(repo, site):
    work_on_two_machines(repo, 600)
    for part in (1, 2):
        repo.aoc("answer", 2020, 1, "--part", part, "--correct", 70 + part)
    pull(repo)
    assert "Part 2 is next" in repo.aoc("submit").out


def test_edits_that_come_back_from_a_stash_together_are_asked_about(repo, site):
    work_on_two_machines(repo, 600)
    edit(repo, OTHER, "def part1(text): return 1003", 300)
    repo.git("add", "-A")
    repo.git("stash")
    repo.git("stash", "pop")
    assert "name the puzzle" in repo.aoc("submit").text and not site.requests


def test_a_watch_stays_until_the_user_saves_the_other_puzzle(repo, site):
    work_on_two_machines(repo, 10)
    with Session(repo, "watch") as watch:
        watch.expect("q quits")
        pull(repo)
        time.sleep(1)
        watch.type("x\n")
        watch.expect("none to drop")
        assert "Now watching" not in watch.text
        repo.write(OTHER, "def part1(text): return 1003")
        watch.expect("(?s)Now watching.*1003")


def test_a_watch_finds_its_only_solution_again_after_a_checkout(repo):
    repo.write("aoc.toml", "")
    commit(repo, 900)
    repo.git("branch", "empty")
    repo.puzzle("def part1(text): return 1001")
    commit(repo, 800)
    with Session(repo, "watch") as watch:
        watch.expect("(?s)1001.*q quits")
        repo.git("checkout", "empty")
        watch.expect("(?s)is gone.*q quits")
        repo.git("checkout", "main")
        watch.expect("1001")


def test_a_watch_turns_from_its_only_solution_once_that_is_gone(folder):
    folder.puzzle("def part1(text): return 1001")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*q quits")
        (folder.root / "solutions/demo.py").unlink()
        watch.expect("(?s)is gone.*q quits")
        folder.puzzle("def part1(text): return 1002", name="other")
        watch.expect("1002")


def test_an_edit_since_the_last_run_is_asked_about_though_git_rewrites_that_puzzle(repo, site):
    work_on_two_machines(repo, 600)
    repo.aoc("run", 2020, 1)
    time.sleep(0.05)  # the clock of files is coarse
    repo.write(IN_HAND, LAMPS)
    time.sleep(0.05)
    repo.git("checkout", "laptop", "--", OTHER)
    run = repo.aoc("submit")
    assert run.code == 1 and "name the puzzle" in run.text and not site.posts, run


def test_a_watch_writes_nothing_that_would_make_a_stash_fail_to_come_back(native):
    native.write(IN_HAND.replace(".py", ".toml"), '[[example]]\ninput = "2 3"\npart1 = 5')
    commit(native, 60)
    with Session(native, "watch", 2021, 1) as watch:
        watch.expect("(?s)60.*q quits")
        time.sleep(1)
        native.git("stash", "--all")
        time.sleep(2)
        native.git("stash", "pop")
        watch.expect("(?s)waits for `git stash pop`.*60.*q quits")


def test_a_watch_goes_on_after_a_clean(native):
    with Session(native, "watch", 2021, 1) as watch:
        watch.expect("(?s)60.*q quits")
        native.git("clean", "-xfd", ".aoc")
        native.write(IN_HAND, "def part1(text): return 4321")
        watch.expect("4321")


@pytest.mark.parametrize("what", ["--include-untracked", "--all"])
def test_a_watch_returns_to_a_day_that_comes_back(native, what):
    native.puzzle("def part1(text): return 2222", name="aoc2021_day02")
    with Session(native, "watch") as watch:
        watch.expect("(?s)2222.*q quits")
        time.sleep(1)
        native.git("stash", what)
        watch.expect("(?s)Now watching 2021 day 1.*q quits|waits for")
        native.git("stash", "pop")
        watch.expect("2222")
