"""A record says whose answer it is."""

import shutil

import pytest

from harness import LAMPS

OWN_INPUT, FRIENDS_INPUT = "inputs/aoc2021_day01.txt", "inputs/friend/aoc2021_day01.txt"


@pytest.fixture
def lamps(lamps):
    """A friend has part 1 of the puzzle, and the owner has no star."""
    lamps.write(OWN_INPUT, "10\n20\n30\n")
    lamps.write(FRIENDS_INPUT, "7\n8\n")
    assert lamps.aoc("answer", 2021, 1, "--user", "friend", "--correct", 15).code == 0
    return lamps


def stars(folder):
    return folder.aoc("list", "--json").json["puzzles"][0]["stars"]


def as_an_older_release_wrote_it(folder):
    records = folder.read("answers.toml")
    return records.replace('"friend/aoc2021_day01"', "aoc2021_day01")


@pytest.mark.parametrize("absent", ["inputs/friend", "inputs"])
def test_a_friends_answer_is_neither_your_failure_nor_your_star(lamps, absent):
    shutil.rmtree(lamps.root / absent)
    run = lamps.aoc("check", "--real")
    assert run.code == 0, run
    lamps.aoc("list", "--readme")
    assert stars(lamps) == 0
    assert "| ★" not in lamps.read("README.md")


def test_a_friend_with_your_very_input_keeps_their_star_and_you_yours(lamps):
    lamps.write(OWN_INPUT, "7\n8\n")
    assert stars(lamps) == 0
    lamps.aoc("answer", 2021, 1, "--correct", 15)
    lamps.aoc("answer", 2021, 1, "--user", "friend", "--correct", 56)
    shutil.rmtree(lamps.root / "inputs")
    assert stars(lamps) == 1


def test_their_answer_still_judges_their_input_in_a_renamed_folder(lamps):
    (lamps.root / "inputs/friend").rename(lamps.root / "inputs/alice")
    assert lamps.aoc("run", "--user", "alice", "--json").rows[0]["status"] == "correct"


def test_a_change_to_their_input_is_still_noticed(lamps):
    lamps.write(FRIENDS_INPUT, "7\n9\n")
    run = lamps.aoc("check", "--real")
    assert run.code == 1, run
    assert FRIENDS_INPUT in run.text


@pytest.mark.parametrize("command", [["fetch"], ["answer", 2021, 1, "--correct", 15]])
def test_an_older_record_counts_and_then_gets_its_name(lamps, command):
    lamps.aoc("answer", 2021, 1, "--user", "friend", "--correct", 56)
    named = lamps.read("answers.toml")
    lamps.write("answers.toml", as_an_older_release_wrote_it(lamps))
    assert lamps.aoc("run", "--user", "friend", "--json").column("status") == ["correct"] * 2
    assert lamps.aoc(*command, "--user", "friend").code == 0
    assert lamps.read("answers.toml") == named


def test_fetch_tells_of_naming_older_records_though_it_has_no_token(lamps):
    lamps.write("answers.toml", as_an_older_release_wrote_it(lamps))
    first = lamps.aoc("fetch", "--user", "friend")
    second = lamps.aoc("fetch", "--user", "friend")
    assert "now names friend in the records of 1 input" in first.text
    assert "now names" not in second.text


def test_an_older_record_can_be_taken_back(lamps):
    lamps.write("answers.toml", as_an_older_release_wrote_it(lamps))
    lamps.aoc("answer", 2021, 1, "--user", "friend", "--forget", 15)
    assert "15" not in lamps.read("answers.toml")


def test_a_merge_conflict_keeps_whose_each_answer_is(lamps):
    head, theirs = lamps.read("answers.toml").split("\n\n")
    other = 'aoc2021_day02.6b86b273ff34fce1.part1 = "8"\n'
    lamps.write("answers.toml", f"{head}\n<<<<<<< HEAD\n{theirs}=======\n{other}>>>>>>> laptop\n")
    lamps.puzzle(LAMPS)
    lamps.aoc("answer", "demo", "--correct", 1)
    assert theirs in lamps.read("answers.toml")
    shutil.rmtree(lamps.root / "inputs")
    assert stars(lamps) == 0
