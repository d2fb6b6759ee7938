"""The command itself: its names, help, completion and start-up."""

import subprocess
import sys
from pathlib import Path

import pytest

from aocrun import __version__, topcoder
from aocrun.cli.parser import COMMANDS
from harness import COMMAND, LAMPS
from terminal import Session


def test_every_name_starts_the_same_program(folder):
    scripts = Path(COMMAND).parent
    for command in ([scripts / "aoc"], [scripts / "aocrun"], [sys.executable, "-m", "aocrun"]):
        assert folder.aoc("--version", command=command).out == f"aoc {__version__}\n"


def test_the_runner_of_advent_of_code_data_can_still_be_imported(folder):
    other = folder.aoc("-c", "import aocd.runner as r; print(r.__file__)", command=[sys.executable])
    assert other.out.endswith("runner.py\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_fits_80_columns(folder, command):
    run = folder.aoc(command, "--help")
    assert run.code == 0 and f"\n  aoc {command}" in run.out
    assert max(map(len, run.out.splitlines())) <= 80


@pytest.mark.parametrize(
    "words", ["rnu", "run --nope", "run --part 4", "run --timeout nan", "run --memory 5", "fetch"]
)
def test_a_usage_error_is_exit_2_and_valid_json(folder, words):
    run = folder.aoc(*words.split(), "--json")
    assert run.code == 2 and run.json["error"] in run.err


@pytest.mark.parametrize(("line", "offered"), [("aocrun ch", "check"), ("aocrun run de", "demo")])
def test_the_shell_completes_commands_and_puzzles(folder, line, offered):
    folder.puzzle(LAMPS)
    words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert folder.aoc(env={"_AOCRUN_COMPLETE": "complete_bash"} | words).out.split() == [offered]


@pytest.mark.parametrize("words", ["new 2021 1", "fetch 2021", "bench --save", "list --readme"])
def test_outside_a_workspace_a_writing_command_points_to_init(folder, words):
    run = folder.aoc(*words.split())
    assert run.code == 2 and "aoc init" in run.err and folder.files() == {}


def test_a_run_imports_no_heavy_library(folder):
    folder.puzzle(LAMPS)
    folder.aoc("run")  # the first run writes the input's ignore rules, under a lock
    run = folder.aoc("-X", "importtime", "-m", "aocrun", "run", command=[sys.executable])
    assert "rich.cells" in run.imported
    assert not run.imported & {"aocd", "bs4", "dotenv", "tomlkit", "filelock", "urllib3", "pytest"}


def test_the_help_loads_no_workflow_but_that_of_run(folder):
    run = folder.aoc("-X", "importtime", "-m", "aocrun", "--help", command=[sys.executable])
    workflows = {name for name in run.imported if name.startswith("aocrun.workflows.")}
    assert workflows == {"aocrun.workflows.run"}


def test_the_topcoder_module_imports_only_what_a_worker_has_loaded():
    script = (
        "import re, sys; source = open(sys.argv[1]).read(); before = set(sys.modules);"
        "exec(source); print(*set(sys.modules) - before)"
    )
    command = [sys.executable, "-S", "-c", script, topcoder.__file__]
    assert subprocess.check_output(command, text=True).split() == ["__future__"]


def test_every_command_works_from_a_true_launch(lamps, site):
    """The other tests fork theirs from a process that has every module loaded."""
    variant = 'VARIANTS = {"part1": [sum]}'
    site.board = {"members": {}}
    lamps.write("solutions/aoc2021_day01.py", lamps.read("solutions/aoc2021_day01.py") + variant)
    words = {"new": [2021, 1], "bench": ["--budget", 0.01], "stress": ["--rounds", 2]}
    words |= {"leaderboard": [1], "read": [2021, 1]}
    piped = {"login": lamps.env["AOC_SESSION"]}
    for name in [each for each in COMMANDS if each != "watch"]:
        run = lamps.aoc(name, *words.get(name, ()), stdin=piped.get(name, ""), launch=True)
        assert run.code == 0, (name, run)


def test_watch_works_from_a_true_launch(lamps, site):
    with Session(lamps, "watch", 2021, 1, command=[COMMAND]) as watch:
        watch.expect(r"6000")
        watch.type("q")
        assert watch.exit_code() == 0
