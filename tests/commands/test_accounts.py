"""More than one token: other users, a renewed token, and a second account in its place."""

import json

import pytest

from harness import LAMPS, constants
from stand_in import OTHER_TOKEN, TOKEN

INPUT = "inputs/aoc2021_day01.txt"


def paths(site):
    asked = [request.path for request in site.requests]
    site.requests.clear()
    return asked


def library_cache(folder, files):
    for name, text in files.items():
        folder.write(f"../home/.config/aocd/{name}", text)


def test_another_users_input_and_answers_are_fetched_and_kept_apart(lamps, site):
    lamps.git("init")
    lamps.write(".env", f"AOC_SESSION_ALICE={OTHER_TOKEN}\n")
    site.solve(2021, 1, 2, OTHER_TOKEN)
    site.faults["/answer"] = "drop"
    assert lamps.aoc("submit", "--answer", 61).code == 2
    own = {name: data for name, data in lamps.files().items() if "/pages/" in name}
    run = lamps.aoc("fetch", "--user", "alice")
    assert "★★" in run.out and "61" not in run.text, run
    assert lamps.read("inputs/alice/aoc2021_day01.txt") == "7\n8\n"
    assert "inputs" not in lamps.git("status", "--porcelain", "-uall")
    assert own and own.items() <= lamps.files().items()
    assert not any(OTHER_TOKEN.encode() in lamps.files()[n] for n in lamps.files() if n != ".env")
    assert "★" not in lamps.aoc("list").out
    assert "61, sent for part 1, has earned no star" in lamps.aoc("read").text

    assert lamps.aoc("submit").code == 0
    lamps.write("solutions/aoc2021_day01.py", "def part1(text): return 9 if len(text) < 6 else 60")
    run = lamps.aoc("check", "--real", "--part", 1)
    assert run.code == 1 and "alice" in run.text, run
    run = lamps.aoc("fetch", "--user", "../bob")
    assert run.code == 2 and "known ones are alice" in run.text, run


def test_doctor_tries_another_users_token_too(lamps, site):
    lamps.write(".env", f"AOC_SESSION_WORK={OTHER_TOKEN}\n")
    run = lamps.aoc("doctor")
    assert "From AOC_SESSION_WORK in .env; alive" in run.out, run
    lamps.write(".env", f"AOC_SESSION_WORK={'abcd' * 24}\n")
    run = lamps.aoc("doctor")
    assert run.code == 1 and "refused the token from AOC_SESSION_WORK" in run.out, run


def test_the_librarys_accounts_are_users(lamps, site):
    tokens = {"github.al.7": OTHER_TOKEN, "../out": OTHER_TOKEN}
    files = {"2021_01_input.txt": "7\n8\n", "2021_01a_answer.txt": "15", "2021_01b_answer.txt": "5"}
    library_cache(lamps, {f"github.al.7/{name}": text for name, text in files.items()})
    library_cache(lamps, {"tokens.json": json.dumps(tokens)})
    run = lamps.aoc("run", "--user", "github.al.7", "--json")
    assert run.column("status") == ["correct", "wrong"] and not site.requests, run
    assert lamps.aoc("fetch", 2021, 2, "--user", "github.al.7").code == 0
    assert lamps.read("inputs/github.al.7/aoc2021_day02.txt") == "7\n8\n"
    assert lamps.aoc("fetch", 2021, 2, "--user", "../out").code == 2


def test_a_bare_fetch_asks_only_for_what_is_lacking(lamps, site):
    lamps.env |= constants(sites__advent__connection__GENTLE_SECONDS=0)
    for day in (2, 3):
        lamps.puzzle(LAMPS, name=f"aoc2021_day0{day}", text=None)
    lamps.puzzle(LAMPS, name="aoc2099_day01", text=None)
    lamps.puzzle(LAMPS, name="other", text=None)
    for day, stars in enumerate([2, 2, 1], 1):
        site.solve(2021, day, stars)
    run = lamps.aoc("fetch")
    assert run.code == 0, run
    assert len(paths(site)) == 6
    assert run.text.count("send a contact") == 1
    for name in [INPUT, *(name for name in lamps.files() if name.startswith(".aoc/"))]:
        (lamps.root / name).unlink()
    assert lamps.aoc("fetch").code == 0
    assert paths(site) == ["/2021/day/1/input", "/2021/day/3"]
    (lamps.root / "solutions/aoc2021_day03.py").unlink()
    run = lamps.aoc("fetch", env={"AOC_SESSION": ""})
    assert run.code == 0 and "Nothing to fetch" in run.text and not site.requests, run


def test_a_second_account_gets_its_own_stars_and_page(lamps, site):
    site.solve(2021, 1, 2)
    assert "★★" in lamps.aoc("fetch", 2021, 1).out
    lamps.env["AOC_SESSION"] = OTHER_TOKEN
    assert "6000" not in lamps.aoc("read").out
    run = lamps.aoc("fetch", 2021, 1)
    assert "★" not in run.out and "differs" in run.err, run
    site.solve(2021, 1, 1, OTHER_TOKEN)
    assert lamps.aoc("fetch", 2021, 1).out.count("★") == 1


@pytest.mark.parametrize(
    ("token", "answer", "downloads"), [(TOKEN, "60", 0), (OTHER_TOKEN, "15", 1)]
)
def test_an_unseen_token_uses_a_lone_cache_but_sends_only_for_its_own_input(
    lamps, site, token, answer, downloads
):
    files = {"token2id.json": json.dumps({"old": "github.me.4242"})}
    library_cache(lamps, files | {"github.me.4242/2021_01_input.txt": "10\n20\n30\n"})
    lamps.env["AOC_SESSION"] = token
    assert lamps.aoc("run", 2021, 1, "--json").column("answer") == ["60", "6000"]
    assert not site.requests
    assert lamps.aoc("submit").code == 0 and site.posts == [("1", answer)]
    assert len(site.asked("/input")) == downloads
