"""`aoc leaderboard`."""

import json
import random

import pytest

from aocrun.core.errors import AocError
from aocrun.display.leaderboard import board_json, show_board
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.leaderboard import read_members
from aocrun.workflows.leaderboard import Board
from harness import later
from terminal import Session

START = int(Day(2021, 1).unlocks_at)
COMMAND = ("leaderboard", 7, "--year", 2021)


def member(number, name, score, *times):
    stars = {str(part): {"get_star_ts": time} for part, time in enumerate(times, 1)}
    days = {"1": stars} if stars else {}
    return {"id": number, "name": name, "local_score": score, "completion_day_level": days}


def board():
    members = [
        member(1, None, 3, START + 60),
        member(2, "lamp", 9, START + 90, START + 3700),
        member("3", "old", 5, str(START + 70), "2021-12-01T00:10:00-0500"),
        member(4, "[red]x[/y]\x1b]0;t\x07\n" + "w" * 90, 0),
    ]
    return {"event": "2021", "members": {str(each["id"]): each for each in members}}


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


def test_mangled_boards_are_shown_or_refused():
    rng = random.Random(5)
    junk = [None, True, -1, 10**400, 1e999, float("nan"), "", "T", "\ud800", [], {}, {"9": {}}]
    shown = refused = 0
    for _ in range(600):
        mangled = board()
        for _ in range(rng.randint(1, 2)):
            table = mangled
            while isinstance(inner := table[key := rng.choice(list(table))], dict):
                if not inner or rng.random() < 0.15:
                    break
                table = inner
            if rng.random() < 0.2:
                table[rng.choice(["0", "3", "99", "x"])] = table.pop(key)
            else:
                table[key] = json.loads(json.dumps(rng.choice(junk)))
        try:
            standings = Board(7, 2021, 0, read_members(json.dumps(mangled), 2021))
        except AocError:
            refused += 1
            continue
        for day in (None, 1):
            show_board(standings, day)
            json.dumps(board_json(standings, day), allow_nan=False)
        shown += 1
    assert shown > 100 and refused > 100
