"""`aoc leaderboard`."""

import pytest

from boards import board
from harness import later
from terminal import Session

COMMAND = ("leaderboard", 7, "--year", 2021)


@pytest.fixture(autouse=True)
def joined(lamps, site):
    site.board = board()


def test_standings_fit_the_terminal_and_names_stay_text(lamps):
    with Session(lamps, *COMMAND) as terminal:
        assert terminal.exit_code() == 0
        lines = [line.rpartition("\r")[2] for line in terminal.text.split("\r\n")][1:5]
    assert [line.split()[1] for line in lines[:3]] == ["lamp", "old", "(anonymous"]
    assert r"[red]x[/y]\x1b]0;t\x07\n" in lines[3] and b"\x07" not in terminal.raw
    assert max(map(len, lines)) <= 80


def test_a_days_times(lamps):
    text = lamps.aoc(*COMMAND, "--day", 1).text
    assert "1 old 0:01:10 0:10:00 0:08:50 2 lamp 0:01:30 1:01:40 1:00:10 3 (anon" in text
    assert "Nobody" in lamps.aoc(*COMMAND, "--day", 2).out
    assert lamps.aoc(*COMMAND, "--json").json["members"][0] == {
        "id": 2,
        "name": "lamp",
        "score": 9,
        "stars": 2,
        "days": [{"day": 1, "part1_seconds": 90, "part2_seconds": 3700}],
    }


def test_the_site_is_asked_at_most_every_15_minutes(lamps, site):
    for process in [lamps.start(*COMMAND) for _ in range(2)]:
        assert lamps.finish(process).code == 0
    run = lamps.aoc(*COMMAND, env=later(14 * 60))
    assert "Fetched 14m" in run.out and len(site.requests) == 1
    lamps.aoc(*COMMAND, env=later(15 * 60))
    assert len(site.requests) == 2


@pytest.mark.parametrize(
    ("reply", "message"), [((302, ""), "no access"), ((200, "[]"), "not a leaderboard")]
)
def test_a_bad_reply_is_not_cached(lamps, site, reply, message):
    site.faults[".json"] = reply
    run = lamps.aoc(*COMMAND, "--json")
    assert run.code == 2 and message in run.json["error"]
    assert lamps.aoc(*COMMAND).code == 0


def test_a_day_that_does_not_exist_costs_no_request(lamps, site):
    assert lamps.aoc(*COMMAND, "--day", 26).code == 2 and site.requests == []
