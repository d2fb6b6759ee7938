"""`aoc submit` when the site, the network or the command itself fails."""

import signal
import sys
import threading

import pytest

from aocrun.core.listener import Cancelled, Listener
from aocrun.sites.advent.calendar import day_of
from aocrun.sites.advent.connection import AdventConnection
from aocrun.sites.interface import Token
from harness import constants, wait_until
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
    lamps.env |= constants(sites__transport__READ_SECONDS=2)
    both = [lamps.fork("submit"), lamps.fork("fetch", 2021, 2)]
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
    both = [lamps.fork("submit") for _ in range(2)]
    wait_until(lambda: site.posts and any(each.poll() is not None for each in both))
    # This reads the page while the verdict is on its way, and must leave no unknown behind.
    lamps.aoc("run", 2021, 1)
    release.set()
    assert sorted(lamps.finish(each).code for each in both) == [0, 1]
    assert site.posts == [("1", "60")] and "unknown" not in lamps.aoc("answer").out


def test_a_listener_cannot_cancel_the_wait_for_a_verdict(site, monkeypatch):
    class Impatient(Listener):
        def cancelled(self):
            return True

    monkeypatch.setenv("AOC_URL", site.url)
    client = AdventConnection(Token(TOKEN, "a test"), None, Impatient())
    assert client.send(day_of(2021, 1), 1, "60").kind == "correct"
    with pytest.raises(Cancelled):
        client.page(day_of(2021, 1))


def test_an_unknown_reply_stays_text(lamps, site):
    site.faults["/answer"] = (200, article("[red]x[/oops] &lt;b&gt; \x1b[2J\x1b]0;title\x07"))
    run = lamps.aoc("submit")
    assert "[red]x[/oops] <b> \\x1b[2J" in run.out and "\x1b" not in run.out


def test_ctrl_c_while_a_verdict_is_written_loses_nothing(lamps, site):
    site.penalty = "one minute"
    script = """if True:
        import signal, sys, aocrun.__main__
        sent = []
        def interrupt(event, arguments):
            if event == "http.client.send" and b"answer=70" in arguments[1]:
                sent.append(True)
            elif event == "os.rename" and sent:
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(interrupt)
        aocrun.__main__.main()
    """
    run = lamps.aoc("submit", "--answer", 70, command=(sys.executable, "-c", script))
    assert run.code == 130 and "too high" in run.text, run
    assert "below 70" in lamps.aoc("submit", "--answer", 71).text
    assert "lockout" in lamps.aoc("submit").text and len(site.posts) == 1


def test_a_star_is_exit_0_though_nobody_reads_it_and_no_time_zone_is_known(lamps, site):
    process = lamps.start("submit", env={"PYTHONTZPATH": ""})
    process.stdout.close()
    assert process.wait(120) == 0 and site.posts == [("1", "60")]
    assert "part2" in lamps.read("solutions/aoc2021_day01.toml")


def test_the_last_star_is_not_posted_while_the_page_shows_others_missing(lamps, site):
    site.solve(2021, 25, 1)
    site.missing_stars = 3
    lamps.puzzle("def part1(text): return 60", name="aoc2021_day25", text=None)
    for _ in range(2):
        run = lamps.aoc("submit", 2021, 25)
        assert run.code == 1 and "3 stars missing" in run.text and not site.posts, run
    site.missing_stars = 0
    assert "finished 2021" in lamps.aoc("submit", 2021, 25).out
