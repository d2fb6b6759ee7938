"""A cloned workspace gets no token, and cannot steer a write."""

import os
import sys

import pytest

from harness import LAMPS, ONE_BATCH, WINDOWS
from stand_in import OTHER_TOKEN, TOKEN

pytestmark = pytest.mark.skipif(WINDOWS, reason="makes links and shell scripts")
NO_TOKEN = {"AOC_SESSION": ""}
SAVE = ("bench", "--budget", 0.01, "--save")


@pytest.fixture
def clone(lamps, site):
    lamps.git("init")
    return lamps


def program(folder, name, then=""):
    """One that notes each start, with its environment."""
    folder.write(name, f"#!/bin/sh\nenv >> {folder.scratch}/ran\n{then}\n").chmod(0o755)


def link(folder, name, target):
    (folder.root / name).parent.mkdir(exist_ok=True)
    (folder.root / name).symlink_to(target)
    folder.git("add", "--force", name)


def test_doctor_runs_no_file_of_the_workspace(clone):
    ran = clone.scratch / "ran"
    clone.write("platform.py", f"open({str(ran)!r}, 'w')")
    for name in ("tools/py", "tools/aoc", ".venv/bin/python", "git", "monitor"):
        program(clone, name)
    clone.git("config", "core.fsmonitor", "./monitor")
    path = os.pathsep.join([".", str(clone.root / "tools"), clone.env["PATH"]])
    outside = os.path.realpath(sys.executable)
    for python, said in [("", "not started"), ("tools/py", "not started"), (outside, "CPython")]:
        clone.write("aoc.toml", f'python = "{python}"' if python else "")
        run = clone.aoc("doctor", env={"PATH": path})
        assert run.code == 0 and said in run.text.partition(" Python ")[2], run
    assert not ran.exists()


def test_no_child_gets_any_token(clone):
    program(clone, "tools/py", f'exec {sys.executable} "$@"')
    program(clone, "tools/git", f'PATH={clone.env["PATH"]} exec git "$@"')
    clone.write("aoc.toml", 'python = "tools/py"')
    clone.write("inputs/aoc2021_day01.txt", "1")
    clone.write(".env", f"AOC_SESSION_ANN={'a1' * 20}")
    clone.write(clone.home / ".config/aocd/token", "b2" * 20)
    clone.git("add", "solutions")
    clone.git("commit", "-m", "Start")
    named = {"AOC_SESSION_BOB": "short", "EC_SESSION": "c3" * 20, "ECD_TOKEN": "d4" * 20}
    holding = {"COOKIE": f"session={TOKEN}", "ANN": "a1" * 20, "FROM_FILE": "b2" * 20}
    path = f"{clone.root}/tools{os.pathsep}{clone.env['PATH']}"
    run = clone.aoc(*SAVE, "--against", "HEAD", env=named | holding | {"PATH": path, "MINE": "1"})
    seen = (clone.scratch / "ran").read_text()
    assert run.code == 0 and "MINE=1" in seen and "GIT_INDEX_FILE" in seen, run
    assert [value for value in (named | holding).values() if f"={value}" in seen] == []
    assert TOKEN not in seen


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("solutions/aoc2021_day02.py", "new 2021 2"),
        ("README.md", "list --readme"),
        (".gitignore", "init"),
        ("inputs", "fetch 2021 1"),
        (".aoc", "fetch 2021 1"),
        (".aoc/records.lock", "list --readme"),
    ],
)
def test_a_tracked_link_out_is_refused_with_the_real_path(clone, name, words):
    outside = clone.home / "outside"
    link(clone, name, outside)
    run = clone.aoc(*words.split())
    assert run.code == 2 and str(outside) in run.err and "git rm --cached" in run.text, run
    assert not outside.exists()


def test_the_users_own_link_works_unless_it_leads_through_the_clones(clone):
    (clone.home / "mine").mkdir()
    (clone.root / "inputs").symlink_to(clone.home / "mine")
    link(clone, "README.md", "docs/index.md")
    assert clone.aoc("fetch", 2021, 1).code == clone.aoc("list", "--readme").code == 0
    assert (clone.home / "mine/aoc2021_day01.txt").exists() and clone.read("docs/index.md")
    link(clone, "theirs", "inputs/../timings.toml")
    (clone.root / "timings.toml").symlink_to("theirs")
    assert "theirs is a link out" in clone.aoc(*SAVE, env=ONE_BATCH).text
    assert not (clone.home / "timings.toml").exists()


@pytest.mark.parametrize("target", [".git/hooks/pre-commit", ".env", ".venv/lib/site/x.pth"])
def test_a_link_cannot_lead_to_what_runs_or_holds_a_token(clone, target):
    clone.write(".venv/pyvenv.cfg", "")
    link(clone, "solutions/aoc2021_day02.py", f"../{target}")
    run = clone.aoc("new", 2021, 2)
    assert run.code == 2 and "Refused" in run.err and not (clone.root / target).exists(), run


@pytest.mark.parametrize("pattern", ["{folder}./home/x.txt", ".git/hooks/x{day}", ".GIT/x", ".env"])
def test_a_layout_cannot_put_an_input_anywhere(folder, site, pattern):
    folder.write("day1.py", LAMPS)
    folder.write("aoc.toml", f'[[layout]]\nsolution="day{{day}}.py"\nyear=2021\ninput="{pattern}"')
    run = folder.aoc("fetch", 2021, 1)
    assert run.code == 2 and list(folder.home.iterdir()) == [], run
    assert {name for name in folder.files() if not name.startswith(".aoc/")} == {
        "day1.py",
        "aoc.toml",
        ".gitignore",
    }


def test_no_setting_or_link_shows_or_copies_a_token(clone):
    clone.write(".env", f"AOC_SESSION={TOKEN}")
    clone.write(clone.home / ".config/aocd/token", OTHER_TOKEN)
    clone.write("notes.txt", f"cookie: {TOKEN}")
    for name in (".env", "../home/.config/aocd/token", "notes.txt"):
        clone.write("aoc.toml", f'template = "{name}"')
        clone.puzzle("def part1(t): return t", examples=f'[[example]]\ninput_file = "../{name}"')
        runs = [clone.aoc("new", "other", env=NO_TOKEN), clone.aoc("check", "demo", env=NO_TOKEN)]
        for run in runs:
            assert run.code and "holds a login token" in run.text, run
            assert TOKEN[:12] not in run.text and OTHER_TOKEN[:12] not in run.text
    assert "solutions/other.py" not in clone.files()
    link(clone, "inputs/aoc2021_day01.txt", "../.env")
    assert "holds a login token" in clone.aoc("run", 2021, 1, env=NO_TOKEN).text


def test_a_token_that_a_solution_gives_out_is_neither_shown_nor_recorded(clone):
    clone.write(".env", f"export AOC_SESSION='session={TOKEN}'".encode("utf-16"))
    clone.puzzle(f"def part1(text): return print({TOKEN!r}) or {TOKEN!r}")
    for words in (["run"], ["run", "--json"], ["answer", "--correct", TOKEN]):
        run = clone.aoc(*words, "demo", env=NO_TOKEN)
        assert TOKEN[:12] not in run.text and ("<secret>" in run.out or "Refused" in run.err), run
    assert "answers.toml" not in clone.files()


def test_two_settings_on_one_line_are_named(clone, site):
    clone.write(".env", f"# mine\n\nAOC_CONTACT=me@example.comAOC_SESSION={TOKEN}\n")
    for env in (NO_TOKEN, {}):
        for run in (clone.aoc("doctor", env=env), clone.aoc("fetch", 2021, 1, env=env)):
            assert run.code and ".env, line 3" in run.text and TOKEN not in run.text, run
    assert site.requests == []


@pytest.mark.parametrize("rules", ["  .env\n", ".env\n!.env\n", ".env\t\n"])
def test_env_is_ignored_only_if_git_says_so(clone, rules):
    clone.write(".env", f"AOC_SESSION={TOKEN}")
    clone.write(".gitignore", rules.encode())
    clone.aoc("list")
    assert clone.git("check-ignore", ".env") == ".env\n"


@pytest.mark.parametrize(
    ("env", "cause"),
    [({"PATH": "/nowhere"}, "not installed"), ({"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, "safe.d")],
)
def test_doctor_says_why_git_cannot_be_asked(clone, env, cause):
    run = clone.aoc("doctor", env=env)
    assert run.code == 1 and "✗ Git" in run.text and cause in run.text, run
