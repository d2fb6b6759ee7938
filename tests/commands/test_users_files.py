"""A file or a setting that the user made is never overwritten, nor is that advised."""

import os
import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from aocrun import __version__
from harness import COMMAND, LAMPS, ONE_BATCH, REPO
from terminal import Session

THEIR_SCRIPT = "import sys\nfrom aocd.runner import main\nsys.exit(main())"


@pytest.mark.parametrize("name", ["answers.toml", "README.md", "inputs/other.txt", "notes"])
def test_a_profile_replaces_no_other_kind_of_file(folder, name):
    folder.puzzle(LAMPS)
    folder.write(name, "# mine\n")
    run = folder.aoc("run", "--part", 1, "--profile-out", name)
    assert run.code == 2
    assert folder.read(name) == "# mine\n"


def test_a_profile_replaces_an_older_one(folder):
    folder.puzzle(LAMPS)
    folder.write("run.prof", "old")
    assert folder.aoc("run", "--part", 1, "--profile-out", "run.prof").code == 0
    assert b"part1" in folder.files()["run.prof"]


def test_the_chart_replaces_no_picture_of_the_users(folder):
    folder.puzzle(LAMPS, name="aoc2021_day01")
    folder.aoc("bench", "--save", "--budget", 0.01, env=ONE_BATCH)
    folder.write("timings.svg", "<svg>mine</svg>")
    assert "Rename it" in folder.aoc("list", "--readme", "--chart").text
    assert folder.read("timings.svg") == "<svg>mine</svg>"


def test_init_keeps_what_was_saved_while_it_asked(folder):
    folder.write("2021/day01/main.py", "print(open('input.txt').read())")
    with Session(folder, "init") as init:
        init.expect("Write this")
        folder.write("aoc.toml", "timeout = 5\n")
        init.type("y\n")
        assert init.exit_code() == 2
    assert folder.read("aoc.toml") == "timeout = 5\n"


@pytest.mark.parametrize("text", ["10\n20", "2\n3\n4", "<!DOCTYPE html>\n<html></html>"])
@pytest.mark.parametrize("words", ["fetch 2021 1", "submit --yes"])
def test_no_message_advises_deleting_an_input(lamps, site, text, words):
    lamps.aoc("fetch", 2021, 1)
    lamps.write("inputs/aoc2021_day01.txt", text.encode())
    run = lamps.aoc(*words.split())
    assert "aside" in run.text, run
    assert "delete" not in run.text.lower()


@pytest.mark.posix
def test_under_powershell_the_completion_script_is_only_printed(folder):
    shell = shutil.copy("/bin/sh", folder.scratch / "pwsh")
    run = folder.aoc("-c", f"{COMMAND} --install-completion; exit $?", command=[shell])
    assert run.code == 0, run
    assert "Register-ArgumentCompleter" in run.out
    assert "$PROFILE" in run.err


@pytest.mark.posix
def test_only_the_environments_own_script_named_aoc_starts_ours(folder):
    environment = folder.scratch / "environment"
    venv.create(environment, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    shutil.copy(REPO / "runner/aocrun_command.pth", packages)
    (packages / "paths.pth").write_text(f"{REPO / 'runner'}\n{sysconfig.get_path('purelib')}\n")
    python = environment / "bin" / Path(sys.executable).name
    installed = environment / "bin/aoc"
    installed.write_text(THEIR_SCRIPT)
    os.symlink(installed, folder.home / "aoc")  # as uv and pipx put it on PATH
    for script in (installed, folder.home / "aoc"):
        assert folder.aoc("--version", command=[python, script]).out == f"aoc {__version__}\n"
    own = folder.write("aoc", "import aocd.runner\nprint(aocd.runner.__file__)")
    assert folder.aoc(command=[python, own]).out.endswith("runner.py\n")


@pytest.mark.parametrize("script", [None, "2021/day01/main.py"])
def test_a_gitignore_that_git_cannot_read_is_named_and_left_as_it_is(folder, script):
    folder.git("init")
    if script:
        folder.write(script, 'print(len(open("input.txt").read()))')
        folder.write("2021/day01/input.txt", "1\n2\n")
    saved = "# mine\r\n*.pyc\r\n".encode("utf-16")
    path = folder.write(".gitignore", saved)
    run = folder.aoc("init", "--yes")
    assert "Save it as UTF-8" in run.text
    assert path.read_bytes() == saved
    folder.write(".env", "A=1")
    status = folder.git("status", "--short", "--untracked-files").split()
    assert ".env" not in status
    assert "2021/day01/input.txt" not in status

    folder.write(".gitignore", "# mine\n")
    assert folder.aoc("init", "--yes").code == 0
    assert ".env" in folder.read(".gitignore")
