"""Examples, inputs and templates that lie where they could be taken for something else."""

import os

import pytest

DAY = "aoc2021_day01"
SUM = "def part1(text): return sum(map(int, text.split()))"
EXAMPLE = '[[example]]\ninput = "2\\n3"\npart1 = 5'


@pytest.fixture
def day(folder, site):
    folder.puzzle(SUM, name=DAY, text="10\n20\n30", examples=EXAMPLE)
    return folder


def test_examples_under_another_spelling_fail_the_named_check(day):
    day.write("solutions/aoc2021_day1.toml", EXAMPLE)
    run = day.aoc("check", 2021, 1)
    assert run.code == 1, run
    assert "aoc2021_day1.toml are unchecked" in run.text


def test_examples_under_another_spelling_stop_a_submission(day):
    day.write("solutions/aoc2021_day1.toml", EXAMPLE)
    run = day.aoc("submit", "--yes")
    assert run.code == 1, run
    assert "aoc2021_day1.toml are unchecked" in run.text
    assert day.aoc("submit", "--no-examples").code == 0


def test_another_days_stray_examples_stop_nothing(day):
    day.write("solutions/aoc2021_day2.toml", EXAMPLE)
    assert day.aoc("check", 2021, 1).code == 0
    assert day.aoc("submit").code == 0


def test_an_example_pasted_over_the_input_is_named_by_run(day):
    assert "an example's text" not in day.aoc("run").text
    day.write(f"inputs/{DAY}.txt", "2\n3\n")
    assert f"inputs/{DAY}.txt holds an example's text" in day.aoc("run").text


def test_the_time_of_a_pasted_example_does_not_replace_the_real_one(day):
    day.aoc("bench", "--budget", 0.01, "--save")
    before = day.read("timings.toml")
    day.write(f"inputs/{DAY}.txt", "2\n3\n")
    run = day.aoc("bench", "--budget", 0.01, "--save")
    assert "an example's text" in run.text
    assert day.read("timings.toml") == before


def test_the_template_is_no_solution(day):
    day.write("aoc.toml", 'template = "./solutions/template.py"')
    day.write("solutions/template.py", "def part1(data$params): ...")
    os.utime(day.root / f"solutions/{DAY}.py", (1, 1))
    assert day.aoc("run", "--last").code == 0
    assert day.aoc("check").code == 0
    assert day.aoc("submit").code == 0


def test_a_day_that_serves_as_the_template_is_still_a_solution(day):
    day.write("aoc.toml", f'template = "solutions/{DAY}.py"')
    assert day.aoc("check", 2021, 1).code == 0


def test_an_input_under_another_name_is_named_and_kept_from_git(folder):
    folder.git("init")
    folder.puzzle(SUM, name=DAY, text=None, examples=EXAMPLE)
    folder.write("inputs/2021/day01.txt", "10\n20\n")
    others = {"examples/2021/day01.txt": "8", "2021/day1.txt": "2\n3\n", "ropes.txt": "9"}
    for name, text in others.items():
        folder.write(f"inputs/{name}", text)
    text = folder.aoc("run").text
    assert "inputs/2021/day01.txt may be your input" in text
    assert [name for name in others if name in text] == []
    folder.git("add", "-A")
    assert folder.git("ls-files", "inputs") == ""
