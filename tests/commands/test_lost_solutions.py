"""A solution that was renamed does not drop out of `aoc check --real`."""

import pytest

EXAMPLE = '[[example]]\ninput = "2"\npart1 = 2'
SCRIPT = 'print("Part 1:", sum(map(int, open("input.txt"))))'


@pytest.fixture
def native(folder):
    for day in (1, 2):
        folder.puzzle("def part1(text): return int(text)", name=f"aoc2021_day0{day}", text="7")
        folder.aoc("answer", 2021, day, "--part", 1, "--correct", 7)
    return folder


def test_a_solution_that_left_its_examples_fails_until_it_is_skipped(native):
    native.write("solutions/aoc2021_day02.toml", EXAMPLE)
    native.write("solutions/aoc2021_day02.py", "").unlink()
    run = native.aoc("check", "--real")
    assert run.code == 1
    assert "solutions/aoc2021_day02.py is gone" in run.text
    native.write("aoc.toml", "[puzzle.aoc2021_day02]\nskip = true")
    assert native.aoc("check", "--real").code == 0


def test_a_day_that_was_solved_elsewhere_is_no_failure(native):
    native.write("solutions/aoc2021_day02.py", "").unlink()
    assert native.aoc("check", "--real").code == 0


def test_an_adopted_file_that_was_renamed_in_its_folder_fails(folder):
    for day in (1, 2):
        script = folder.write(f"2021/day0{day}/main.py", SCRIPT)
        folder.write(f"2021/day0{day}/input.txt", "7")
    folder.aoc("init", "--yes")
    for day in (1, 2):
        folder.aoc("answer", 2021, day, "--part", 1, "--correct", 7)
    renamed = script.rename(script.with_name("solve.py"))
    run = folder.aoc("check", "--real")
    assert run.code == 1
    assert "2021/day02/solve.py" in run.text
    renamed.unlink()
    assert folder.aoc("check", "--real").code == 0
