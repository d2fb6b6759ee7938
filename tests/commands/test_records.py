"""The records survive damage, kills, a full disk and commands at once."""

import json
import random
import sys
import time

import psutil
import pytest

from aocrun.core.errors import AocError
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.root import Workspace
from harness import KILLED, LAMPS, room_for
from stand_in import article

RECORD = ".aoc/puzzles/aoc2021_day01.json"
KEY = Key("demo", "abc")
WRITER = """
import itertools, pathlib, sys
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.root import Workspace
ledger = Ledger(Workspace(pathlib.Path.cwd()))
for number in itertools.count(int(sys.argv[1])):
    ledger.record_verdict(Key("demo", "abc"), 1, str(number), "wrong")
    ledger.record_verdict(Key("demo", f"input{number}"), 1, str(number), "correct")
    print(number, flush=True)
"""


def record(**guess):
    entry = {"part": 1, "answer": "5", "verdict": "wrong", "time": 1} | guess
    return json.dumps({"format": 1, "guesses": {"abc": [entry]}, "downloads": {}})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("answers.toml", "<<<<<<< HEAD\npart1 = 5\n"),
        ("answers.toml", "format = 2\n"),
        ("answers.toml", "[aoc2021_day01]\npart1 = 5\n"),
        (RECORD, ""),
        (RECORD, '{"format": 2}'),
        (RECORD, record(verdict="fine")),
        (RECORD, record(time=1e300)),
        (RECORD, '{"format": 1, "guesses": {}, "downloads": {"a": []}}'),
        (".aoc/lockout.json", '{"format": 1, "until": Infinity}'),
        (".aoc/lockout.json", '{"format": 2}'),
    ],
)
def test_a_damaged_or_newer_record_is_reported_and_kept(lamps, site, name, text):
    lamps.write(name, text)
    run = lamps.aoc("submit", "--force")
    assert run.code == 2 and name in run.err and "left as it is" in run.text, run
    assert lamps.read(name) == text and site.posts == []


def test_a_damaged_page_is_kept_and_blocks_no_submission(lamps, site):
    name = ".aoc/pages/aoc2021_day01.json"
    lamps.write(name, "{")
    assert name in lamps.aoc("read").err
    assert lamps.aoc("submit").code == 0 and lamps.read(name) == "{"


@pytest.mark.parametrize(
    "before",
    [
        "# mine\n[demo.old]\npart1 = 1 # kept\n",
        "[demo.old]\npart1 = 1\n[other.x]\npart1 = 2\n[demo.abc]\npart2 = 3",
        "demo = { old = { part1 = 1 } }\n",
        "[demo]\nold.part1 = 1\n",
        "demo.old.part1 = 1 # dotted\n# too\nother.x.part1 = 2\n",
    ],
)
def test_answers_toml_may_be_laid_out_by_hand(folder, before):
    folder.write("answers.toml", before)
    known = Ledger(Workspace(folder.root)).answers
    answer = 'a"\\\n\x1b\x7f█'
    Ledger(Workspace(folder.root)).record_verdict(KEY, 1, answer, "correct")
    after = Ledger(Workspace(folder.root)).answers
    assert after == known | {KEY: known.get(KEY, {}) | {1: answer}}
    assert folder.read("answers.toml").count("#") == before.count("#")


def test_a_solution_cannot_take_the_versions_key(folder):
    with pytest.raises(AocError, match="Rename"):
        Ledger(Workspace(folder.root)).record_verdict(Key("format", "abc"), 1, "5", "correct")


def test_kills_at_random_moments_lose_no_earlier_record(folder):
    rng, written = random.Random(7), set()
    for turn in range(12):
        writer = folder.start("-c", WRITER, 1000 * turn, command=[sys.executable])
        written.add(writer.stdout.readline().decode().strip())
        time.sleep(rng.uniform(0, 0.05))
        writer.kill()
        written |= set(writer.stdout.read().decode().split())
        writer.communicate()
        ledger = Ledger(Workspace(folder.root))
        assert written <= {guess.answer for guess in ledger.guesses(KEY)}
        assert written <= {parts[1] for parts in ledger.answers.values()}


def test_submits_killed_at_random_moments_never_post_twice(lamps, site):
    rng = random.Random(11)
    for answer in range(100, 94, -1):
        process = lamps.fork("submit", "--answer", answer)
        asked = len(site.requests)
        while len(site.requests) == asked and process.poll() is None:
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.04))
        process.kill()
        process.communicate()
        assert lamps.aoc("submit", "--answer", answer).code == 1
    assert lamps.aoc("submit").code == 0  # the kills left no lock or record in the way
    assert ("1", "60") in site.posts and len(set(site.posts)) == len(site.posts)


@pytest.mark.parametrize("unsent", ["POST /", "answer=60"], ids=["headers", "body"])
def test_a_submit_killed_while_sending_is_repeated_only_by_force(lamps, site, unsent):
    assert lamps.aoc("submit", env={"TEST_KILL_BEFORE_SENDING": unsent}).code == KILLED
    run = lamps.aoc("submit")
    assert run.code == 1 and "--force" in run.text and site.posts == [], run
    assert lamps.aoc("submit", "--force").code == 0 and site.posts == [("1", "60")]


def test_commands_at_once_lose_no_record(folder):
    folder.puzzle(LAMPS)
    verdicts = [("--wrong", 1, number) for number in range(71, 75)]
    verdicts += [("--correct", part, 80 + part) for part in (1, 2)]
    started = [folder.fork("answer", flag, x, "--part", part) for flag, part, x in verdicts]
    assert [folder.finish(each).code for each in started] == [0] * 6
    shown = {line.split()[-1] for line in folder.aoc("answer").out.splitlines()[1:]}
    assert shown == {str(x) for *_, x in verdicts}


def test_on_a_full_disk_no_partial_input_is_left(lamps, site):
    site.inputs = dict.fromkeys(site.inputs, "1\n" * 5000)
    run = lamps.aoc("fetch", 2021, 1, **room_for(2000))
    assert run.code == 2 and "Cannot write inputs/" in run.err
    assert not [name for name in lamps.files() if name.startswith("inputs")]


def test_nothing_is_sent_if_the_intent_cannot_be_written(lamps, site):
    lamps.aoc("submit", "--answer", "x" * 3000)
    before = lamps.read(RECORD)
    run = lamps.aoc("submit", **room_for(2000))
    assert run.code == 2 and f"Cannot write {RECORD}" in run.err
    assert len(site.posts) == 1 and lamps.read(RECORD) == before


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits a running process")
def test_a_verdict_that_cannot_be_written_is_shown_and_not_tried_again(lamps, site):
    def fill_disk():
        psutil.Process(process.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        return 200, article("That's not the right answer.")

    site.faults["/answer"] = fill_disk
    process = lamps.start("submit")
    run = lamps.finish(process)
    assert run.code == 2 and "60 was sent, and the site said: That's not" in run.text
    assert lamps.aoc("submit").code == 1 and len(site.posts) == 1
