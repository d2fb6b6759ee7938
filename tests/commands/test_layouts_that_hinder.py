"""A layout that fitted the repo so far goes on to fit a new part, year or language."""

import pytest

from harness import LAMPS

SUM = "print(sum(map(int, open('input.txt'))))\n"
PART_FILES = """
    [[layout]]
    solution = "{year}/{day:02}/a.py"
    part2 = "{folder}/b.py"
    input = "{folder}/input.txt"
"""
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\nparams = { pairs = 10 }\n'


def words(run):
    return " ".join(run.text.split())


@pytest.fixture
def script(folder, site):
    folder.write("aoc.toml", PART_FILES)
    folder.write("2021/01/a.py", SUM)
    folder.write("2021/01/a.toml", EXAMPLE)
    folder.write("2021/01/input.txt", "10\n20\n30\n")
    return folder


def test_a_script_is_judged_by_its_answer_on_an_example_with_params(script):
    assert "No function takes" not in script.aoc("run", 2021, 1, "--example").text
    script.write("2021/01/b.py", SUM.replace("sum", "max"))
    assert script.aoc("check", 2021, 1).code == 0


def test_a_script_that_misses_such_an_example_hears_of_the_params(script):
    script.write("2021/01/a.py", SUM.replace("sum", "max"))
    run = script.aoc("check", 2021, 1)
    assert run.code == 1
    assert "ran without the example's `params`" in words(run)


@pytest.mark.parametrize("options", [[], ["--example"]])
def test_a_script_still_refuses_a_param_from_the_command_line(script, options):
    script.write("2021/01/b.py", SUM)
    run = script.aoc("run", 2021, 1, "--param", "pairs=3", *options)
    assert run.code == 1
    assert "No function takes the parameter 'pairs'" in run.text


@pytest.mark.parametrize(("has_python", "day"), [(True, 1), (True, 7), (False, 1)])
def test_the_layout_for_another_language_has_the_repos_input(folder, site, has_python, day):
    for number in (1, 2):
        folder.write(f"inputs/2020/{number}.txt", f"{number}\n20\n30\n")
        if has_python:
            folder.write(f"py/d{number}.py", "print(sum(map(int, open(0))))\n")
    for number in (day, day + 1):
        folder.write(f"js/d{number}.js", "console.log(1)\n")
    run = folder.aoc("init", "--yes", "--year", 2020)
    assert 'input = "inputs/{year}/{day}.txt"' in run.text


@pytest.fixture
def yearless(folder, site):
    layout = '[[layout]]\nsolution = "aoc{year}/day{day:02}.py"\ninput = "data/{day:02}.in"\n'
    folder.write("aoc.toml", layout)
    folder.write("aoc2021/day01.py", LAMPS)
    folder.write("data/01.in", "7\n8\n9\n")
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 24)
    return folder


@pytest.mark.parametrize("command", ["new", "fetch"])
def test_a_new_year_does_not_take_the_place_of_the_last_ones_input(yearless, command):
    assert "Saved the input as inputs/aoc2022_day01.txt" in yearless.aoc(command, 2022, 1).text
    yearless.aoc("new", 2022, 1)
    yearless.write("aoc2022/day01.py", LAMPS)
    assert yearless.aoc("submit", 2022, 1, "--yes").code == 0
    assert yearless.aoc("check", 2021, 1, "--real").code == 0
    assert yearless.read("data/01.in") == "7\n8\n9\n"


@pytest.mark.parametrize("command", ["run", "submit", "fetch"])
def test_two_years_with_one_place_hear_the_cause_and_a_step_that_works(yearless, command):
    yearless.write("aoc2022/day01.py", LAMPS)
    text = words(yearless.aoc(command, 2022, 1))
    key = 'input = "inputs/aoc2022_day01.txt"'
    assert "one place" in text and f"{key} under [puzzle.aoc2022_day01]" in text
    assert "aside" not in text
    yearless.write("aoc.toml", f"{yearless.read('aoc.toml')}[puzzle.aoc2022_day01]\n{key}\n")
    assert yearless.aoc("submit", 2022, 1, "--yes").code == 0


@pytest.mark.parametrize(
    ("name", "is_fed"),
    [("puzzles/p10", True), ("10", True), ("puzzles/p11", False), ("2015/10", False),
     ("memo10", False)],
)  # fmt: skip
def test_a_missing_file_that_is_named_only_for_the_day_gets_the_input(folder, site, name, is_fed):
    folder.write("aoc.toml", '[[layout]]\nsolution = "src/day{day:02}.py"\nyear = 2016\n')
    folder.write("inputs/aoc2016_day10.txt", "10\n20\n30\n")
    folder.write("src/common.py", f"def get(): return open({name[::-1]!r}[::-1]).read()\n")
    folder.write("src/day10.py", "import common\nprint(sum(map(int, common.get().split())))\n")
    run = folder.aoc("run", 2016, 10, "--part", 1, "--json")
    assert run.column("answer") == ["60" if is_fed else None]


def test_a_copy_that_still_opens_last_years_input_is_told_to_mend_the_path(yearless):
    yearless.aoc("new", 2022, 1)
    yearless.write("aoc2022/day01.py", SUM.replace("input.txt", "data/01.in"))
    run = yearless.aoc("run", 2022, 1)
    assert run.code == 1
    assert "mend that path in its code" in words(run)


def test_a_part_that_takes_no_params_is_judged_by_its_answer(script):
    source = "def part1(n): return sum(n)\nprint(part1(list(map(int, open('input.txt')))))\n"
    script.write("2021/01/a.py", source)
    run = script.aoc("check", 2021, 1)
    assert run.code == 0, run
    assert "No function takes" in script.aoc("run", 2021, 1, "--param", "pairs=3").text
    script.write("2021/01/a.py", source.replace("sum", "max"))
    run = script.aoc("check", 2021, 1)
    assert run.code == 1
    assert "ran without the example's `params`" in words(run)
