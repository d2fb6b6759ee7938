"""Conditions of other people's machines, staged on this one."""

import os
import sys
import unicodedata

import pytest

from harness import WINDOWS
from stand_in import TOKEN

WITH_A_CHILD = """
    import subprocess, sys, time
    def part1(text):
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        time.sleep(60)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")
def test_a_job_is_stopped_where_other_users_processes_are_hidden(folder):
    folder.puzzle(WITH_A_CHILD)
    run = folder.aoc("run", "--timeout", 1, env={"TEST_HIDDEN_PROCESSES": "1"})
    assert run.code == 1 and "line 4" in run.text, run
    folder.assert_no_process_left()


@pytest.mark.windows
@pytest.mark.skipif(not WINDOWS, reason="it needs Windows")
def test_the_cap_holds_where_windows_refuses_a_job_object(folder):
    folder.puzzle("import time\ndef part1(text): return (b'x' * 2**28, time.sleep(60))")
    run = folder.aoc("run", "--memory", "100M", env={"TEST_NO_JOB_OBJECTS": "1"})
    assert run.code == 1 and "cap of 100 MB" in run.text, run
    assert run.text.count("Windows refused") == 1
    folder.assert_no_process_left()


@pytest.mark.posix
def test_a_git_that_always_exits_1_adds_no_rule_twice(lamps, site):
    lamps.write("../scratch/git", "#!/bin/sh\nexit 1\n").chmod(0o755)
    for day in (1, 2):
        assert lamps.aoc("fetch", 2021, day, env={"PATH": str(lamps.scratch)}).code == 0
    assert lamps.read(".gitignore").count(".env") == 1


@pytest.mark.posix
@pytest.mark.parametrize("error", ["ENOLCK", "ENOSYS"])
def test_a_disk_without_locks_is_named_as_the_cause(folder, error):
    folder.puzzle("def part1(text): return 1")
    run = folder.aoc("answer", "--correct", 1, env={"TEST_NO_LOCKS": error})
    assert run.code == 2, run
    assert "offers no file locks" in run.text
    assert "room" not in run.text
    assert "Warning" not in run.text


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_an_accent_is_found_however_it_is_encoded(folder, stored, typed):
    stored, typed = (unicodedata.normalize(form, "café") for form in (stored, typed))
    folder.puzzle("def part1(text): return text", name=stored, text=None)
    folder.write(f"inputs/{typed}.txt", "7")
    for name in (typed, f"{typed}.py", f"solutions/{typed}.py"):
        assert folder.aoc("run", name, "--json").column("answer") == ["7"]


def test_a_solution_past_the_limit_is_refused_by_its_size(folder):
    os.truncate(folder.write("solutions/huge.py", "def part1(text): ...\n#"), 65 * 2**20)
    for words in (["run"], ["run", "huge"]):
        run = folder.aoc(*words)
        assert run.code == 2 and "huge.py is larger than 64 MB" in run.text, run


@pytest.mark.windows
def test_a_shell_that_a_library_starts_gets_no_token(lamps, site):
    variables = {"TEST_SHELL_ON_IMPORT": "set > seen.txt", "COPY": f"session={TOKEN}"}
    assert lamps.aoc("fetch", 2021, 1, env=variables, launch=True).code == 0
    seen = (lamps.root / "seen.txt").read_bytes()
    assert b"AOC_URL" in seen
    assert TOKEN.encode() not in seen


@pytest.mark.windows
def test_a_download_and_a_token_get_their_rules_where_git_is_not_installed(lamps, site):
    lamps.write(".git/HEAD", "ref: refs/heads/main\n")
    no_git = {"PATH": str(lamps.scratch)}
    assert lamps.aoc("login", stdin=lamps.env.pop("AOC_SESSION"), env=no_git).code == 0
    assert lamps.aoc("fetch", 2021, 1, env=no_git).code == 0
    rules = lamps.read(".git/info/exclude").splitlines()
    assert "/.env" in rules
    assert "/inputs/**" in rules
