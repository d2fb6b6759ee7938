"""`aoc doctor`."""

import sys

import pytest

from repos import INPUT, real
from stand_in import TOKEN


def test_it_says_what_is_in_use(lamps, site):
    run = lamps.aoc("doctor")
    assert run.code == 0, run
    for fact in (str(lamps.root), sys.prefix, "AOC_SESSION in the environment", "user 4242"):
        assert fact in run.text


def test_outside_a_workspace_and_with_no_token_nothing_is_wrong(folder, site):
    run = folder.aoc("doctor", env={"AOC_SESSION": ""})
    assert run.code == 0 and "aoc init" in run.out
    assert folder.files() == {} and site.requests == []


def test_every_problem_is_listed(lamps, site):
    lamps.write(".env", "AOC_SESSION=" + "dead" * 24)
    lamps.write("inputs/aoc2021_day01.txt", "1")
    lamps.write("answers.toml", "[")
    lamps.write("aoc.toml", 'python = "no-such-python"')
    lamps.git("init")
    lamps.git("add", ".")
    run = lamps.aoc("doctor", env={"AOC_SESSION": ""})
    problems = [line.split()[1] for line in run.out.splitlines() if line.startswith("✗")]
    assert run.code == 1 and problems == ["Python", "Records", "Token", "Git"]
    assert "would commit your token" in run.text
    assert ".env, inputs/aoc2021_day01.txt" in run.text


def test_an_unreachable_site_and_an_env_that_was_not_ignored(lamps, site):
    lamps.write(".env", f"AOC_SESSION={TOKEN}")
    lamps.git("init")
    site.stop()
    run = lamps.aoc("doctor")
    assert run.code == 1
    assert "could not be tried" in run.out
    assert lamps.git("check-ignore", ".env") == ".env\n"


@pytest.mark.parametrize("command", ["doctor", "list"])
def test_only_other_commands_advise_it_after_an_unfinished_search(native, site, command):
    native.write(INPUT, real(1))
    for number in range(1600):
        native.write(f"notes/{number}.md", str(number))
    native.write("copy.md", real(1))
    run = native.aoc(command)
    assert "copy.md" in run.text, run
    assert ("`aoc doctor`" in run.text) == (command != "doctor"), run
