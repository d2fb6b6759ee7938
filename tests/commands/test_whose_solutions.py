"""A check passes on all of the user's solutions, and never on others in their place."""

import sys

import pytest

from harness import LAMP_EXAMPLE, LAMPS

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--aoc")
WRONG = LAMPS.replace("sum(lamps)", "1")
PASSING_TEST = "def test_nothing(): pass"


def write_puzzle(folder, stem, source):
    folder.write(f"{stem}.py", source)
    folder.write(f"{stem}.toml", LAMP_EXAMPLE)


@pytest.mark.parametrize("words", [[], ["python"], ["-o", "testpaths=tests"]])
def test_pytest_tests_a_workspace_below_the_current_folder(folder, words):
    write_puzzle(folder, "python/solutions/demo", WRONG)
    folder.write("tests/test_mine.py", PASSING_TEST)
    run = folder.aoc(*words, command=PYTEST)
    assert "FAILED python/solutions/demo.py::part1" in run.out, run
    assert "1 failed" in run.out


def test_pytest_tests_each_of_several_workspaces(folder):
    write_puzzle(folder, "2020/solutions/demo", LAMPS)
    write_puzzle(folder, "2021/solutions/demo", WRONG)
    assert "1 failed, 3 passed" in folder.aoc(command=PYTEST).out


def test_pytest_refuses_python_files_that_are_in_no_workspace(folder):
    folder.write("2021/day1.py", "print(1)")
    run = folder.aoc(command=PYTEST)
    assert run.code == pytest.ExitCode.USAGE_ERROR
    assert "aoc init" in run.err


def test_in_an_empty_folder_pytest_collects_the_bundled_solutions(folder):
    assert "part2[thirteen cubes" in folder.aoc("--collect-only", command=PYTEST).out


@pytest.mark.parametrize("words", [[], ["--last"], ["aoc2022_day18"]])
@pytest.mark.parametrize(
    ("own_file", "way_out"), [("python/aoc.toml", "`cd python`"), ("z/day1.py", "`aoc init`")]
)
def test_check_never_passes_on_the_bundled_ones_above_the_users(folder, words, own_file, way_out):
    for number in range(60):
        folder.write(f"c/{number}/main.c", "")
    folder.write(own_file, "")
    run = folder.aoc("check", *words)
    assert run.code == 2
    assert way_out in run.text


def test_check_takes_the_workspace_of_a_file_that_it_is_given(folder):
    write_puzzle(folder, "python/solutions/demo", LAMPS)
    folder.write("python/inputs/demo.txt", "5\n6")
    folder.aoc("answer", "demo", "--correct", 12, cwd="python")
    run = folder.aoc("check", "python/solutions/demo.py", "--real", "--json")
    assert ("11", "12") in zip(run.column("answer"), run.column("expected"), strict=True)


def test_pytest_enters_a_build_folder_for_its_solutions_alone(folder):
    write_puzzle(folder, "solutions/good", LAMPS)
    write_puzzle(folder, "solutions/build/dist/bad", WRONG)
    folder.write("solutions/build/test_stale.py", PASSING_TEST)
    assert "1 failed, 3 passed" in folder.aoc(command=PYTEST).out
    assert folder.aoc("--ignore", "solutions/build", command=PYTEST).code == 0
