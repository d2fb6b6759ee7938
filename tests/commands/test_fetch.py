"""Downloads, by `aoc fetch` and `aoc run`, and what advent-of-code-data has already."""

import itertools
import json
import threading
from datetime import datetime

import pytest

from harness import LAMPS, wait_until
from stand_in import LOG_IN, OTHER_TOKEN, TOKEN
from terminal import Session

INPUT = "inputs/aoc2021_day01.txt"


def at(moment):
    return {"TEST_CLOCK": str(datetime.fromisoformat(moment).timestamp())}


def library_cache(folder, files):
    for name, text in files.items():
        folder.write(f"../home/.config/aocd/{name}", text)


def test_an_input_is_downloaded_once_and_kept_out_of_git(lamps, site):
    lamps.git("init")
    site.solve(2021, 1, 2)
    run = lamps.aoc("fetch", 2021, 1)
    assert run.code == 0 and "★★" in run.out and lamps.read(INPUT) == "10\n20\n30\n"
    lamps.aoc("fetch", "21/01")
    assert [request.path for request in site.requests] == ["/2021/day/1/input", "/2021/day/1"]
    untracked = lamps.git("status", "--porcelain", "-uall")
    assert "answers.toml" in untracked and "inputs" not in untracked and ".aoc" not in untracked


def test_commands_at_once_download_once(lamps, site):
    for process in [lamps.fork("run", 2021, 1) for _ in range(3)]:
        assert lamps.finish(process).code == 0
    assert len(site.requests) == 1


@pytest.mark.parametrize("token", [TOKEN, ""])
def test_a_cached_run_makes_no_request_and_does_not_import_the_library(lamps, site, token):
    site.solve(2021, 1, 2)
    lamps.aoc("fetch", 2021, 1)
    site.requests.clear()
    env = {"PYTHONPROFILEIMPORTTIME": "1", "AOC_SESSION": token}
    run = lamps.aoc("run", 2021, 1, "--json", env=env)
    assert run.column("status") == ["correct"] * 2 and site.requests == []
    assert "aocrun.workflows.run" in run.imported and not run.imported & {"aocd", "urllib3", "bs4"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((400, "Puzzle inputs differ by user."), "AOC_SESSION in the environment"),
        ((302, ""), "AOC_SESSION in the environment"),
        ((500, ""), "AOC_SESSION in the environment"),
        ((200, LOG_IN), "AOC_SESSION in the environment"),
        ((404, "Please don't repeatedly request this endpoint before it unlocks!"), "unlocked"),
        ((503, ""), "HTTP 503"),
        ((200, "<!DOCTYPE html><p>Join this network"), "not an input"),
        ((200, ""), "not an input"),
        ("cut short", "broke off"),
        ("drop", "broke off"),
    ],
)
def test_a_failed_download_is_an_error_and_leaves_nothing(lamps, site, fault, message):
    site.faults["/input"] = fault
    run = lamps.aoc("run", 2021, 1, "--json")
    assert run.code == 2 and message in run.json["error"] and run.rows == []
    assert len(site.requests) == 1
    assert not [name for name in lamps.files() if name.endswith((".txt", ".tmp", ".json"))]


def test_a_refused_connection(lamps, site):
    site.stop()
    run = lamps.aoc("fetch", 2021, 1)
    assert run.code == 2 and "Cannot connect" in run.err and INPUT not in lamps.files()


def test_a_slow_site_shows_progress(lamps, site):
    release = threading.Event()
    site.faults["/input"] = lambda: release.wait(60) and None
    with Session(lamps, "fetch", 2021, 1) as terminal:
        for _ in range(3):
            terminal.expect("downloading the input of 2021 day 1")
        release.set()
        assert terminal.exit_code() == 0


def test_a_proxy_setting_that_the_library_cannot_read_does_no_harm(lamps, site):
    proxy = site.url.replace("http", "socks5")
    assert lamps.aoc("fetch", 2021, 1, env={"https_proxy": proxy}).code == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([2025, 13], "aoc2025_day12"),
        ([2022, 26], "aoc2022_day25"),
        (["aoc2021_dya01"], "aoc2021_day01"),
        ([2025, 3], "unlocks in 5h"),
        ([2026], "unlocked yet"),
    ],
)
def test_a_day_that_is_not_there_costs_no_request(lamps, site, words, message):
    run = lamps.aoc("fetch", *words, env=at("2025-12-03T00:30+01:00"))
    assert run.code == 2 and message in run.err and site.requests == []


@pytest.mark.posix
def test_a_year_is_spaced_and_resumes(lamps, site):
    lamps.env |= at("2025-12-04T00:30+01:00")
    site.solve(2025, 1, 2)
    site.solve(2025, 3, 1)
    site.faults["/2/input"] = "hang"
    process = lamps.fork("fetch", 2025)
    wait_until(lambda: site.asked("/2/input"))
    process.terminate()
    assert lamps.finish(process).code == 130
    site.requests.clear()
    run = lamps.aoc("fetch", 2025)
    assert [line.count("★") for line in run.out.splitlines()] == [2, 0, 1]
    paths = [request.path.removeprefix("/2025/day/") for request in site.requests]
    assert paths == ["2/input", "2", "3/input", "3"]
    assert all(b.time - a.time >= 0.75 for a, b in itertools.pairwise(site.requests))


def test_a_file_that_differs_is_kept_and_not_given_the_accounts_answers(lamps, site):
    site.solve(2021, 1, 2)
    lamps.write(INPUT, "7\n8\n")
    assert "differs" in lamps.aoc("fetch", 2021, 1).err and lamps.read(INPUT) == "7\n8\n"
    assert lamps.aoc("run", "--json").column("status") == ["unverified"] * 2


def test_the_librarys_token_inputs_and_answers_are_picked_up(lamps, site):
    del lamps.env["AOC_SESSION"]
    rejection = {"part": "a", "value": "50", "message": "That's not the right answer."}
    files = {
        "token": f"{TOKEN}\n",
        "token2id.json": json.dumps({TOKEN: "me", OTHER_TOKEN: "another"}),
        "another/2021_01_input.txt": "7\n8\n",
        "me/2021_01_input.txt": "10\n20\n30\n",
        "me/2021_01a_answer.txt": "60",
        "me/2021_01b_answer.txt": "6000",
        "me/2021_02_input.txt": "20\n30\n",
        "me/2021_02_post.json": json.dumps([rejection]),
        "me/2021_02b_answer.txt": b"\0",
    }
    library_cache(lamps, files)
    lamps.puzzle(LAMPS, name="aoc2021_day02", text=None)
    statuses = lamps.aoc("run", "--json").column("status")
    assert statuses == ["correct", "correct", "wrong", "unverified"]
    assert "★★" in lamps.aoc("fetch", 2021, 1).out and site.requests == []
    assert lamps.read(INPUT) == "10\n20\n30\n" and "6000" in lamps.read("answers.toml")
    assert "already rejected" in lamps.aoc("submit", 2021, 2).err and site.posts == []
    assert sum(path.is_file() for path in lamps.home.rglob("*")) == len(files)


def test_with_no_token_only_a_lone_account_is_picked_up(lamps):
    library_cache(lamps, {"me/2021_01_input.txt": "10\n20\n30\n"})
    assert lamps.aoc("run", "--json").column("input") == ["real"] * 2
    library_cache(lamps, {"another/2021_01_input.txt": "7\n8\n"})
    assert lamps.aoc("run", "--json").column("input") == ["example"] * 2
