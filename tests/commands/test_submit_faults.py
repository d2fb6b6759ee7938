"""`aoc submit` when the site, the network or the command itself fails."""

import signal
import threading

import pytest

from aocrun.core.listener import Listener
from aocrun.sites.advent.calendar import day_of
from aocrun.sites.advent.connection import AdventConnection
from aocrun.sites.interface import Token
from harness import wait_until
from stand_in import LOG_IN, TOKEN, Site, article


@pytest.mark.parametrize("reply", [(400, ""), (302, ""), (500, ""), (200, LOG_IN)])
def test_a_token_that_dies_before_the_post_records_no_guess(lamps, site, reply):
    def die():
        del site.inputs[TOKEN]
        return reply

    site.faults["/answer"] = die
    run = lamps.aoc("submit")
    assert run.code == 2 and "AOC_SESSION in the environment" in run.text
    assert '"60"' not in lamps.read(".aoc/puzzles/aoc2021_day01.json")


@pytest.mark.parametrize("fault", ["drop", (200, article("Eh?")), (500, ""), (503, "<article")])
def test_an_answer_with_no_verdict_is_not_sent_again_unasked(lamps, site, fault):
    site.faults["/answer"] = fault
    run = lamps.aoc("submit")
    assert run.code == 2 and "may have arrived" in run.text, run
    again = lamps.aoc("submit")
    assert again.code == 1 and "sent before" in again.text and len(site.posts) == 1


def test_an_unknown_guess_survives_a_forced_try_that_is_not_judged(lamps, site):
    site.faults["/answer"] = "drop"
    lamps.aoc("submit")
    site.faults["/answer"] = (200, article("You don't seem to be solving the right level."))
    lamps.aoc("submit", "--force")
    assert "unknown" in lamps.aoc("answer").out
    assert lamps.aoc("submit", "--force").code == 0
    assert "unknown" not in lamps.aoc("answer").out


@pytest.mark.parametrize(
    ("fault", "retry"), [("judge, then drop", []), ("cut short", ["--answer", 61, "--force"])]
)
def test_a_retry_after_a_lost_star_sends_nothing_for_part_2(lamps, site, fault, retry):
    site.faults["/answer"] = fault
    assert lamps.aoc("submit").code == 2
    run = lamps.aoc("submit", *retry)
    assert run.code == 0 and "correct: 60" in run.out and site.posts == [("1", "60")]


def test_a_run_settles_a_lost_verdict_with_one_request(lamps, site):
    site.faults["/answer"] = "judge, then drop"
    lamps.aoc("submit")
    run = lamps.aoc("run", 2021, 1, "--json")
    assert run.column("status") == ["correct", "unverified"] and "was accepted" in run.err
    asked = len(site.requests)
    lamps.aoc("run", 2021, 1)
    assert len(site.requests) == asked


def test_a_hang_ends_in_a_bounded_wait(lamps, site):
    site.faults |= {"/1/answer": "hang", "/2/input": "hang"}
    both = [lamps.start("submit"), lamps.start("fetch", 2021, 2)]
    for run in map(lamps.finish, both):
        assert run.code == 2 and "did not answer in time" in run.text
    assert "inputs/aoc2021_day02.txt" not in lamps.files()
    assert "unknown" in lamps.aoc("answer").out


def test_a_refused_connection_is_no_guess(lamps, site):
    site.faults["/day/1"] = site.stop
    run = lamps.aoc("submit")
    assert run.code == 2 and "Cannot connect" in run.text
    back = Site().start()
    try:
        assert lamps.aoc("submit", env={"AOC_URL": back.url}).code == 0
    finally:
        back.stop()


@pytest.mark.posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_intent_is_written_before_the_post(lamps, site, ending):
    site.faults["/answer"] = "hang"
    process = lamps.start("submit")
    wait_until(lambda: site.posts)
    process.send_signal(signal.Signals[ending])
    assert lamps.finish(process).code in (130, -9)
    assert "sent before" in lamps.aoc("submit").text and len(site.posts) == 1


def test_two_at_once_post_once(lamps, site):
    release = threading.Event()
    site.faults["/answer"] = lambda: release.wait(60) and None
    both = [lamps.start("submit") for _ in range(2)]
    wait_until(lambda: site.posts and any(each.poll() is not None for each in both))
    # This reads the page while the verdict is on its way, and must leave no unknown behind.
    lamps.aoc("run", 2021, 1)
    release.set()
    assert sorted(lamps.finish(each).code for each in both) == [0, 1]
    assert site.posts == [("1", "60")] and "unknown" not in lamps.aoc("answer").out


def test_a_listener_cannot_cancel_the_wait_for_a_verdict(site, monkeypatch):
    class Impatient(Listener):
        def progress(self, activity):
            raise InterruptedError

    monkeypatch.setenv("AOC_URL", site.url)
    client = AdventConnection(Token(TOKEN, "a test"), None, Impatient())
    assert client.send(day_of(2021, 1), 1, "60").kind == "correct"
    with pytest.raises(InterruptedError):
        client.page(day_of(2021, 1))


def test_an_unknown_reply_stays_text(lamps, site):
    site.faults["/answer"] = (200, article("[red]x[/oops] &lt;b&gt; \x1b[2J\x1b]0;title\x07"))
    run = lamps.aoc("submit")
    assert "[red]x[/oops] <b> \\x1b[2J" in run.out and "\x1b" not in run.out
