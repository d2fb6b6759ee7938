"""A day's file that comes after `aoc init` or `aoc new` is found, and missed once it is gone."""

import pytest

from terminal import Session

READ = "n = [int(line) for line in open('input.txt')]\n"
PYTHON = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
SHELL = PYTHON.replace(".py", ".sh") + 'command = "sh {solution}"\n'
VARIANT = SHELL + 'variant = "shell"\n'
SUM = 'read a; read b; read c; echo "Part 1: $((a + b + c))"'


def test_a_new_day_follows_a_variant_that_solves_the_other_days_alone(folder, site):
    folder.write("aoc.toml", VARIANT)
    folder.write("2021/day02/main.sh", SUM)
    assert "Wrote 2021/day01/main.sh" in folder.aoc("new", 2021, 1).text


def test_but_not_one_that_stands_beside_their_solutions(folder, site):
    folder.write("aoc.toml", VARIANT)
    folder.write("2021/day02/main.sh", SUM)
    folder.puzzle("def part1(text): return 1", name="aoc2021_day02")
    assert "Wrote solutions/aoc2021_day01.py" in folder.aoc("new", 2021, 1).text


@pytest.mark.posix
@pytest.mark.parametrize("python", ["", PYTHON], ids=["native", "adopted"])
@pytest.mark.parametrize("shell", [SHELL, VARIANT], ids=["solution", "variant"])
def test_an_untouched_stub_hides_no_other_file_of_its_day(folder, site, python, shell):
    folder.write("aoc.toml", python)
    assert ".py." in folder.aoc("new", 2021, 1).text
    folder.write("aoc.toml", python + shell)
    folder.write("2021/day01/main.sh", SUM)
    run = folder.aoc("run", 2021, 1, "--part", 1, "--json")
    assert run.column("answer") == ["60"], run


@pytest.mark.posix
@pytest.mark.parametrize("python", ["", PYTHON.replace("main", "a")], ids=["native", "adopted"])
@pytest.mark.parametrize("shell", [SHELL, VARIANT], ids=["solution", "variant"])
def test_the_examples_of_a_stub_that_gave_way_are_still_checked(folder, site, python, shell):
    folder.write("aoc.toml", python)
    folder.aoc("new", 2021, 1)
    old = "2021/day01/a.toml" if python else "solutions/aoc2021_day01.toml"
    example = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9'
    folder.write(old, example)
    folder.write("aoc.toml", python + shell)
    folder.write("2021/day01/main.sh", SUM)
    assert folder.aoc("check", 2021, 1, "--json").column("status") == ["correct"]
    folder.write("2021/day01/main.toml", example)
    run = folder.aoc("check", 2021, 1)
    assert run.code == 1
    assert f"{old} are unchecked" in run.text


@pytest.mark.parametrize("table", ["", '\n[puzzle.aoc2021_day02]\nargument = "script" # mine\n'])
def test_a_second_init_finds_a_parts_own_file(folder, site, table):
    for day in (1, 2):
        folder.write(f"2021/day0{day}/sol.py", READ + "print(sum(n))")
        folder.write(f"2021/day0{day}/input.txt", "10\n20\n30\n")
    folder.aoc("init", "--yes")
    folder.write("aoc.toml", folder.read("aoc.toml") + table)
    folder.write("2021/day01/sol2.py", READ + "print(max(n))")
    folder.write("2021/day02/part2.py", READ + "print(min(n))")
    assert "2021/day02/part2.py" in folder.aoc("init", "--yes").text
    assert folder.aoc("run", "--json").column("answer") == ["60", "30", "60", "10"]
    assert table.strip() in folder.read("aoc.toml")
    assert "nothing was changed" in folder.aoc("init", "--yes").text


@pytest.fixture
def answered(repo):
    """Day 1 has a known answer and no solution yet."""
    repo.puzzle("def part1(text): return 7", name="aoc2021_day02")
    repo.write("inputs/aoc2021_day01.txt", "7")
    for day in (1, 2):
        repo.aoc("answer", 2021, day, "--part", 1, "--correct", 7)
    return repo


@pytest.mark.parametrize("command", [["run", 2021, 1], ["check", "--real"]], ids=str)
def test_a_solution_that_ran_after_its_answer_was_recorded_is_missed(answered, command):
    solution = answered.write("solutions/aoc2021_day01.py", "def part1(text): return 7")
    assert answered.aoc(*command).code == 0
    solution.unlink()
    run = answered.aoc("check", "--real")
    assert run.code == 1, run
    assert "solutions/aoc2021_day01.py was here" in run.text


@pytest.mark.posix
def test_so_is_one_that_only_watch_has_run(answered):
    solution = answered.write("solutions/aoc2021_day01.py", "def part1(text): return 7")
    with Session(answered, "watch", 2021, 1) as watch:
        watch.expect("Watching")
    solution.unlink()
    assert answered.aoc("check", "--real").code == 1


def test_a_file_that_was_only_tried_by_its_path_is_not(answered):
    tried = answered.write("theirs/aoc2021_day01.py", "def part1(text): return 7")
    assert answered.aoc("run", "theirs/aoc2021_day01.py").code == 0
    tried.unlink()
    assert answered.aoc("check", "--real").code == 0
