"""`aoc leaderboard`."""

import pytest

from boards import board
from harness import later
from stand_in import VIEW_KEY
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


def test_a_board_may_be_named_by_its_address_or_join_code(lamps, site):
    address = "https://adventofcode.com/2021/leaderboard/private/view/7"
    for words in ([address], [f"{address}.json"], ["7-1a2b3c4d", "--year", 2021]):
        assert "lamp" in lamps.aoc("leaderboard", *words).out
    assert [request.path for request in site.requests] == ["/2021/leaderboard/private/view/7.json"]


def test_a_read_only_link_needs_no_token_and_its_key_goes_nowhere_else(lamps, site):
    link = f"https://adventofcode.com/2021/leaderboard/private/view/7?view_key={VIEW_KEY}"
    site.board["members"]["2"]["name"] = f"lamp {VIEW_KEY}"
    runs = [
        lamps.aoc("leaderboard", each) for each in (link.replace("view/", ""), link + "0", link)
    ]
    assert [run.code for run in runs] == [2, 2, 0] and "lamp" in runs[2].out, runs
    assert not any(VIEW_KEY in run.text for run in runs)
    assert not any(VIEW_KEY.encode() in data for data in lamps.files().values())
    assert not any("Cookie" in request.headers for request in site.requests)


def test_the_site_is_asked_at_most_every_15_minutes(lamps, site):
    for process in [lamps.fork(*COMMAND) for _ in range(2)]:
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
