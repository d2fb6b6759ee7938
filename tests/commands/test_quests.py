"""Everybody Codes, from `new` to the third star, against the stand-in."""

import itertools
import json
import time

import pytest

from harness import later, wait_until
from stand_in import TOKEN
from stand_in_quests import APP, OTHER_QUEST_TOKEN, QUEST_TOKEN, encrypt, key_of

ID = "ec2024_quest05"
BELLS = """
    import math

    def parse(text):
        return text.split()

    def part1(bells):
        return sum(map(int, bells))

    def part2(bells):
        return math.prod(map(int, bells))

    def part3(trees):
        return " ".join(reversed(trees))
"""


@pytest.fixture
def quests(folder, site):
    folder.env["EC_SESSION"] = QUEST_TOKEN
    folder.puzzle(BELLS, name=ID, text=None)
    return site.quests


def inputs(folder):
    files = folder.files()
    files.pop("inputs/.gitignore", None)
    return {name: data for name, data in files.items() if name.startswith("inputs/")}


def test_a_quest_from_new_to_the_third_star(folder, site, quests):
    (folder.root / f"solutions/{ID}.py").unlink()
    folder.git("init")
    run = folder.aoc("new", "ec", 2024, 5)
    assert run.code == 0 and "The Ferry Bells" in run.text, run
    assert "def part3" in folder.read(f"solutions/{ID}.py")
    assert inputs(folder) == {f"inputs/{ID}.part1.txt": b"10\n20\n30"}
    assert "inputs/" not in folder.git("status", "--porcelain", "-uall")
    echo = folder.write("solutions/echo.py", "def part1(text): return text")
    folder.git("add", "-f", folder.write("inputs/echo.txt", "a puzzle of one's own"))
    run = folder.aoc("doctor", env={"AOC_SESSION": ""})
    assert "2 files for 2 solutions" in run.text, run
    assert "git tracks" not in run.text, run
    echo.unlink()
    folder.puzzle(BELLS, name=ID, text=None)
    for part, arrived in [(1, "part2 = 70"), (2, 'part3 = "fig bay"')]:
        run = folder.aoc("submit")
        assert run.code == 0 and f"Part {part + 1} is next" in run.text, run
        assert f"inputs/{ID}.part{part + 1}.txt" in inputs(folder)
        assert arrived in folder.read(f"solutions/{ID}.toml")
    assert "★★★" in folder.aoc("submit").text
    assert "Nothing to send" in folder.aoc("submit").text
    assert quests.posts == [(1, "60"), (2, "1200"), (3, "oak elm ash")]
    assert len(site.asked("description.json")) == 3

    for request in site.requests:
        is_asset = request.path.startswith("/assets")
        assert request.headers.get("Cookie") == (
            None if is_asset else f"everybody-codes={QUEST_TOKEN}"
        )
        assert request.headers["User-Agent"].startswith("aocrun/") and TOKEN not in str(request)
    assert not any(QUEST_TOKEN.encode() in data for data in folder.files().values())

    site.requests.clear()
    run = folder.aoc("check", "--real", "--json")
    assert run.code == 0 and run.column("status") == ["correct"] * 6, run
    text = folder.aoc("read").out
    assert "These add up to 9." in text and "\n2\n3\n4\n" in text and "rune" not in text
    assert "Your answer was oak elm ash" in text and "★★★" in folder.aoc("list").out
    assert site.requests == []


@pytest.mark.windows
def test_the_hints_after_a_miss_rule_answers_out(folder, site, quests):
    quests.penalty = 60
    run = folder.aoc("submit", "--answer", 700)
    assert run.code == 1 and "cannot have 3 characters" in run.text and "no answer for" in run.text
    for answer, reason in [("600", "3 characters"), ("70", "start with '7'")]:
        run = folder.aoc("submit", "--answer", answer)
        assert run.code == 1 and "ruled out" in run.text and reason in run.text, run
    assert "lockout has" in folder.aoc("submit").text
    folder.write(f"solutions/{ID}.py", "def part1(text):\n    return 75")
    run = folder.aoc("run", "ec", 2024, 5, "--json")
    assert run.column("status") == ["wrong"] and "ruled out" in run.out, run
    assert len(quests.posts) == 1

    assert folder.aoc("submit", 2021, 1, "--answer", 60).code == 0  # another site's lockout
    quests.locked_until.clear()
    assert folder.aoc("submit", ID, "--answer", 60, env=later(61)).code == 0


@pytest.mark.parametrize("old_api", [False, True])
def test_what_happened_in_the_browser_is_respected(folder, site, quests, old_api):
    quests.old_api = old_api
    quests.solve(2024, 5, 1)
    assert folder.aoc("run", ID, "--part", 2, "--json").column("answer") == ["1200"]
    quests.locked_until[42] = time.monotonic() + 500
    run = folder.aoc("submit")
    assert run.code == 1 and "lockout has 8" in run.text and quests.posts == [], run
    quests.locked_until.clear()
    assert "part 2 is still open" in folder.aoc("submit", "--part", 3, "--answer", "x").text
    site.faults["/answer"] = lambda: quests.solve(2024, 5, 3)
    run = folder.aoc("submit", env=later(600))
    assert run.code == 0 and "is solved" in run.text and quests.posts == [(2, "1200")], run


def test_fetch_takes_a_story_with_the_parts_that_are_open(folder, site, quests):
    quests.out[1] = 2
    quests.solve(1, 1, 3)
    run = folder.aoc("fetch", "ec", 1)
    assert run.code == 0 and "★★★" in run.out, run
    assert len(inputs(folder)) == 4 and "oak elm ash" in folder.read("answers.toml")
    assert len(site.asked("/user/me")) == 1 and len(site.asked("/42.json")) == 2
    for words, cause in [
        ("ec 3000 1", "GridOS"),
        ("ec 2024 21", "1 to 20"),
        ("ec 2026", "not out"),
    ]:
        run = folder.aoc("fetch", *words.split())
        assert run.code == 2 and cause in run.text, run


@pytest.mark.posix
def test_a_fetch_that_is_killed_at_any_step_is_finished_by_the_next(folder, quests):
    quests.solve(2024, 5, 3)
    steps = itertools.count(1)
    while folder.aoc("fetch", env={"TEST_KILL_AT": str(next(steps))}).code:
        saved = {data.decode() for name, data in inputs(folder).items() if name.endswith(".txt")}
        assert saved <= set(quests.notes[42])
    assert next(steps) > 4
    assert folder.aoc("run", "--json").column("status") == ["correct"] * 3


def test_new_waits_for_a_quest_that_is_not_out(folder, site, quests):
    run = folder.aoc("new", "ec", 2026, 1)
    assert "`aoc new ec 2026 1 --wait`" in run.text and not inputs(folder), run
    process = folder.start("new", "ec", 2026, 1, "--wait")
    wait_until(lambda: len(site.asked("/quest/1")) == 2)
    quests.out[2026] = 1
    assert folder.finish(process).code == 0 and len(inputs(folder)) == 1
    assert "part1 = 9" in folder.read("solutions/ec2026_quest01.toml")


KEY = key_of(2024, 5, 1)


def test_a_faulty_reply_is_a_clear_error_and_nothing_is_kept(folder, site, quests):
    for ending, reply, cause in [
        ("/user/me", {"id": None}, "probably expired"),
        ("/user/me", {"id": None, "seed": 0}, "probably expired"),
        ("/user/me", {"id": 5}, "it has no seed"),
        ("/quest/5", {"firstKey": KEY}, "it has no key"),
        ("/quest/5", {"key1": "x" * 32}, "does not decrypt"),
        ("/quest/5", {"key1": "short"}, "does not decrypt"),
        ("/42.json", APP, "it is a web page"),
        ("/42.json", {"1": "xyz"}, "not hexadecimal"),
        ("/42.json", {"1": encrypt("long enough for two blocks", KEY)[:32]}, "does not decrypt"),
        ("/42.json", {"1": encrypt(b"\xff", KEY)}, "does not decrypt"),
        ("/42.json", {"1": encrypt("", KEY)}, "it is empty"),
    ]:
        site.faults = {ending: (200, reply if isinstance(reply, str) else json.dumps(reply))}
        run = folder.aoc("submit")
        assert run.code == 2 and cause in run.text, (reply, run)
        assert not inputs(folder) and not quests.posts
    for ending in ("/user/me", "/quest/5", "/42.json"):  # the last is asked for with no token
        site.faults = {ending: (403, "")}
        assert ("may have expired" in folder.aoc("submit").text) == (ending != "/42.json")
    site.faults = {"description.json": (200, APP)}
    run = folder.aoc("read", "ec", 2024, 6)
    assert run.code == 2 and "web page" in run.text, run
    assert not any("quest06" in name for name in folder.files())
    assert folder.aoc("submit").code == 0


def test_no_fault_in_a_verdict_costs_a_guess(folder, site, quests):
    for status, cause in [
        (418, "probably expired"),
        (403, "may have expired"),
        (425, "not judged"),
    ]:
        site.faults["/answer"] = (status, APP)
        run = folder.aoc("submit")
        assert run.code == 2 and cause in run.text, run
    site.faults["/answer"] = "judge, then drop"
    assert "may have arrived" in folder.aoc("submit").text
    run = folder.aoc("submit")
    assert run.code == 0 and "was accepted" in run.text and quests.posts == [(1, "60")], run
    site.faults["/answer"] = (200, '{"verdict": "fine"}')
    assert "holds no verdict" in folder.aoc("submit").text
    assert "sent before" in folder.aoc("submit").text
    site.faults["/answer"] = (423, "")
    assert "lockout has" in folder.aoc("submit", "--force").text
    assert folder.aoc("submit", "--force", env=later(61)).code == 0


def test_an_answer_in_brackets_is_sent_but_a_list_is_not(folder, quests):
    quests.answers[42] = ("[3,-4]", "1", "2")
    for returned, code in [("[3, -4]", 1), ("str([3, -4])", 1), ("'[3,-4]'", 0)]:
        folder.write(f"solutions/{ID}.py", f"def part1(text): return {returned}")
        assert folder.aoc("submit").code == code
    assert quests.posts == [(1, "[3,-4]")]


def test_part_1s_input_saved_without_a_number_never_serves_part_2(folder, quests):
    folder.write(f"inputs/{ID}.txt", "10\n20\n30\n")
    assert [folder.aoc("submit").code for _ in range(2)] == [0, 0]
    assert quests.posts == [(1, "60"), (2, "1200")] and len(inputs(folder)) == 3


def test_a_token_with_another_seed_sends_nothing_for_the_old_input(folder, site, quests):
    assert folder.aoc("submit").code == 0
    folder.env["EC_SESSION"] = OTHER_QUEST_TOKEN
    run = folder.aoc("submit")
    assert run.code == 1 and "another account's" in run.text and len(quests.posts) == 1, run
    assert "Your answer was" not in folder.aoc("read").out
    assert "★" not in folder.aoc("fetch", ID).out


def test_the_token_may_be_everybody_codes_datas(folder, site, quests):
    del folder.env["EC_SESSION"]
    assert "`aoc login ec`" in folder.aoc("fetch", ID).text
    assert not site.requests
    (folder.home / ".config/ecd").mkdir(parents=True)
    (folder.home / ".config/ecd/token").write_text("expired\n")
    assert "probably expired" in folder.aoc("doctor").text
    run = folder.aoc("doctor", env={"ECD_TOKEN": f"everybody-codes={QUEST_TOKEN}"})
    assert "ECD_TOKEN" in run.text and "1042" in run.text and QUEST_TOKEN not in run.text, run


def test_a_file_named_like_a_quest_keeps_its_one_input_and_its_records(folder):
    folder.puzzle("def part1(t): return t\ndef part2(t): return t * 2", name=ID, text="7")
    assert folder.aoc("answer", ID, "--part", 2, "--correct", 77).code == 0
    assert "\nec2024_quest05." in folder.read("answers.toml")
    run = folder.aoc("run", ID, "--json")
    assert run.column("status") == ["unverified", "correct"], run


def test_a_script_that_takes_ecds_data_gets_each_parts_own_input(folder):
    folder.write("quest5.py", "from ecd import data\nfor part in '123': print(len(data[part]))")
    folder.write("aoc.toml", f"[puzzle.{ID}]\nsolution = 'quest5.py'")
    for part in (1, 2, 3):
        folder.write(f"inputs/{ID}.part{part}.txt", "x" * 11 * part)
    assert folder.aoc("run", "--json").column("answer") == ["11", "22", "33"]
    source = "from ecd import data\ndef part1(_): return [len(data[part]) for part in '123']"
    folder.puzzle(source, name="ec2024_quest06", text=None)
    for part in (1, 2):
        folder.write(f"inputs/ec2024_quest06.part{part}.txt", "x" * part)
    assert folder.aoc("run", "ec2024_quest06", "--json").column("answer") == ["[1, 2, 1]"]


def test_a_bare_fetch_passes_over_a_site_where_another_user_has_no_account(lamps, quests):
    lamps.write("solutions/ec2024_quest05.py", "def part1(text): ...")
    run = lamps.aoc("fetch", "--user", "ann", env={"EC_SESSION_ANN": OTHER_QUEST_TOKEN})
    assert run.code == 0 and lamps.read("inputs/ann/ec2024_quest05.part1.txt").split() == ["7", "8"]


@pytest.mark.parametrize("was_downloaded", [True, False])
def test_one_parts_input_in_anothers_file_is_named(folder, site, quests, was_downloaded):
    folder.aoc("run", ID, "--part", 1)
    if was_downloaded:
        folder.aoc("submit")
        assert "is not the input" not in folder.aoc("run", ID).text
    folder.write(f"inputs/{ID}.part2.txt", folder.read(f"inputs/{ID}.part1.txt"))
    note = f"inputs/{ID}.part2.txt is not the input"
    assert note in folder.aoc("run", ID).text
    saved = folder.aoc("bench", ID, "--budget", 0.01, "--save")
    assert note in saved.text and "Saved 1 time" in saved.text, saved
    folder.aoc("answer", ID, "--part", 2, "--correct", 6000)
    assert note not in folder.aoc("run", ID).text
