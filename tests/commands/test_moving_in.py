"""A repo that moves in meets no dead end: each failure names a remedy, and the remedy works."""

import re
import tomllib

import pytest

from terminal import Session

READ = 'a, b = map(int, open("input.txt"))\n'
BOTH = "print(a + b)\nprint(a * b)\n"
LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
KEPT_IN_ATTRIBUTES = """
class Lamps:
    def __init__(self, path):
        self.text = open(path).read()
    def prepare(self):
        self.watts = [int(word) for word in self.text.split()]
    def part_one(self):
        self.total = sum(self.watts)
    def part_two(self):
        self.most = max(self.watts)
"""
RUNNER = """
import importlib, sys
lamps = importlib.import_module(sys.argv[1] + ".lamps").Lamps(sys.argv[2])
lamps.prepare(); lamps.part_one(); lamps.part_two()
print("Part 1:", lamps.total)
print("Part 2:", lamps.most)
"""
SIZED = "import sys\nsize = int(sys.argv[2])\na, b = map(int, open(0))\nprint(a * size, b * size)\n"
BUILT_AT_RUN_TIME = 'os.pardir + "/kept/21%02d." % {day} + "txt"'


def one_day(folder, source, keys=""):
    folder.write("aoc.toml", LAYOUT + keys)
    folder.write("2021/day04/main.py", source)
    folder.write("2021/day04/input.txt", "5\n6\n")


def know(folder, *answers):
    for part, answer in enumerate(answers, 1):
        assert folder.aoc("answer", 2021, 4, "--part", part, "--correct", answer).code == 0


def answers(folder, *words):
    return folder.aoc("run", *words, "--json").column("answer")


def puzzles(folder):
    return sorted(set(folder.aoc("run", "--json").column("puzzle")))


def flat(run):
    return " ".join(run.text.split())


def init(folder, *dialogue):
    """Reply to each question of `aoc init`, and return what it showed."""
    with Session(folder, "init") as session:
        for question, reply in (("Write this", "y"), *dialogue):
            session.expect(question)
            session.type(f"{reply}\n")
        assert session.exit_code() == 0, session.text
        return " ".join(session.text.split())


@pytest.mark.parametrize(
    ("pattern", "days"),
    [
        ("{0:02}/day{0:02}.py", (2, 17)),
        ("{0}/day{0}.py", (17,)),
        ("day_{0}/day{0}.py", (17,)),
        ("day-{0}/1.py", (17, 19)),
        ("{0:02}/1.py", (3, 18)),
    ],
)
def test_a_days_folder_is_no_year(folder, pattern, days):
    for day in days:
        path = pattern.format(day)
        folder.write(path, READ + BOTH)
        folder.write(path.split("/")[0] + "/input.txt", "5\n6\n")
    folder.aoc("init", "--yes", "--year", 2021)
    assert puzzles(folder) == [f"aoc2021_day{day:02}" for day in days]
    assert answers(folder, path) == ["11", "30"]


def test_a_years_folder_stays_one_on_the_day_of_its_own_number(folder):
    for path in ("17/day17", "19/day02"):
        folder.write(f"{path}.py", "a, b = map(int, open(0))\n" + BOTH)
        folder.write(f"{path}.txt", "5\n6\n")
    folder.aoc("init", "--yes")
    assert puzzles(folder) == ["aoc2017_day17", "aoc2019_day02"]


def test_a_file_that_two_layouts_match_belongs_to_the_one_that_states_its_year(folder):
    misread = '[[layout]]\nsolution = "{yy}/day{day}.py"\ninput = "{folder}/input.txt"\n'
    folder.write("aoc.toml", misread + misread.replace("{yy}", "{day}") + "year = 2021\n")
    folder.write("17/day17.py", READ + BOTH)
    folder.write("17/input.txt", "5\n6\n")
    assert puzzles(folder) == ["aoc2021_day17"]


def test_a_command_is_shown_for_another_year_before_that_gets_it(folder):
    folder.write("start.py", RUNNER)
    for day, text in (("y22/d08", "5 6"), ("y21/d01", "1 2")):
        folder.write(f"{day}/lamps.py", KEPT_IN_ATTRIBUTES)
        folder.write(f"{day}/input.txt", text)
    line = "python start.py y22.d08 y22/d08/input.txt"
    shown = init(folder, ("Try 2022 day 8", "y"), ("Command", line), ("right line", "y"))
    assert "aoc's own guess: `Lamps(path).part_one()`" in shown
    assert "python start.py y21.d01 y21/d01/input.txt" in shown
    assert answers(folder) == ["3", "2", "11", "6"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("n", ["20", "24", None, None]), ("python 2021/day12/main.py --size 4", ["20", "24"] * 2)],
)
def test_a_number_that_equals_the_day_by_chance_is_not_passed_on(folder, reply, expected):
    for day in ("day04", "day12"):
        folder.write(f"2021/{day}/main.py", SIZED)
        folder.write(f"2021/{day}/input.txt", "5\n6\n")
    line = "python 2021/day04/main.py --size 4"
    wrong_line = [("right line", "python other.py")]
    shown = init(folder, ("Try", "y"), ("Command", line), *wrong_line, ("no one command", reply))
    assert "python 2021/day12/main.py --size 12" in shown
    assert answers(folder) == expected


def test_a_command_is_shown_before_the_days_to_come_get_it(folder):
    folder.write("2021/day04/main.py", SIZED)
    folder.write("2021/day04/input.txt", "5\n6\n")
    line = "python 2021/day04/main.py --size 4"
    shown = init(folder, ("Try", "y"), ("Command", line), ("right line", ""))
    assert "python 2021/day03/main.py --size 3" in shown
    assert "command" not in tomllib.loads(folder.read("aoc.toml"))["layout"][0]


@pytest.mark.parametrize(
    "keys",
    ['command = "python {solution}"\ncwd = "gone"', "printed = [1, 2]", 'argument = "script"'],
)
def test_a_new_day_runs_whatever_its_layout_says(folder, site, keys):
    one_day(folder, READ + BOTH, keys + "\n")
    assert "take that out" in flat(folder.aoc("new", 2021, 5))
    stub = folder.read("2021/day05/main.py")
    solved = re.sub(r"(def part1\((\w+).*\n).*", r"\1    return len(\2)", stub)
    folder.write("2021/day05/main.py", solved)
    folder.write("2021/day05/input.txt", "5\n6\n")
    assert answers(folder, 2021, 5) == ["2", None]


def inputs_beside(folder, path=BUILT_AT_RUN_TIME):
    for day in (1, 2):
        source = f"import os\na, b = map(int, open({path.format(day=day)}))\n"
        folder.write(f"2021/day{day}.py", source + BOTH)
        folder.write(f"../kept/21{day:02}.txt", f"5\n{day}\n")


def test_inputs_beside_the_repo_are_asked_for_and_serve_all_days(folder):
    inputs_beside(folder)
    asked = [("Where is", "../kept"), ("is a folder", "../kept/2101.txt")]
    assert 'input = "../kept/{yy}{day:02}.txt"' in init(folder, ("Try", "y"), *asked)
    assert answers(folder) == ["6", "5", "7", "10"]
    folder.write("other.txt", "2\n4\n")
    assert answers(folder, 2021, 2, "--input", "other.txt") == ["6", "8"]


def test_inputs_beside_the_repo_that_the_code_names_need_no_question(folder):
    inputs_beside(folder, '"../kept/21{day:02}.txt"')
    folder.aoc("init", "--yes")
    assert answers(folder) == ["6", "5", "7", "10"]


def test_missing_inputs_name_the_way_to_say_where_they_are(folder):
    inputs_beside(folder)
    assert "asks where" in flat(folder.aoc("init", "--yes"))
    assert "`aoc init` asks where" in flat(folder.aoc("run"))


def test_nothing_is_written_beside_the_repo(folder, site):
    one_day(folder, READ + BOTH)
    folder.write("aoc.toml", LAYOUT.replace("{folder}/input", "../kept/{day}"))
    kept = folder.write("../kept/9.txt", "1\n")
    assert folder.aoc("fetch", 2021, 4).code == 0
    assert folder.read("inputs/aoc2021_day04.txt") == "10\n20\n30\n"
    assert list(kept.parent.iterdir()) == [kept]


@pytest.mark.parametrize("line", ["(a * b, 9)", "f'best [{a * b},9]'", "f'{a * b} after 9 rounds'"])
def test_a_known_answer_on_the_picked_line_is_taken(folder, line):
    one_day(folder, READ + f"print(a + b)\nprint({line})\n", "printed = [1, 2]\n")
    assert answers(folder) != ["11", "30"]
    know(folder, 11, 30)
    assert answers(folder) == ["11", "30"]


@pytest.mark.parametrize(
    ("source", "picks"),
    [("print(a + b)\nprint((a * b, 9))", "[1, 2]"), ("print(a + b, '/', a * b)", "[1, 1]")],
)
def test_one_of_several_values_of_a_picked_line_is_doubtful_until_known(folder, source, picks):
    one_day(folder, READ + source, f"printed = {picks}\n")
    assert "Its line holds several values" in flat(folder.aoc("run"))
    know(folder, 11, 30)
    run = folder.aoc("check", "--real")
    assert run.code == 0
    assert "Doubtful" not in run.text


def test_an_index_is_never_the_picked_value(folder):
    one_day(folder, READ + "print(f'sizes[3]={a * b}')\n", "printed = [1]\n")
    know(folder, 3)
    assert answers(folder) == ["30", None]


def test_an_unsolved_part_beside_further_prints_names_the_pick(folder):
    one_day(folder, READ + "print('Part 1:', a + b)\nprint([a * b, 9])\n")
    assert "`aoc run 2021 4 --pick`" in flat(folder.aoc("run"))


@pytest.mark.parametrize("env", ["", 'env = { PYTHONPATH = "lib" }\n'])
def test_aocd_has_the_input_under_a_command(folder, env):
    source = "from aocd import data\na, b = map(int, data.split())\n" + BOTH
    one_day(folder, source, 'command = "python {solution}"\n' + env)
    assert answers(folder) == ["11", "30"]
    folder.write("other.txt", "2\n4\n")
    assert answers(folder, 2021, 4, "--input", "other.txt") == ["6", "8"]


@pytest.mark.parametrize(
    ("source", "keys", "remedy"),
    [
        (READ + "print(a * b)\n", "", "printed = [0, true]"),
        (READ + "print(a + b)\n", "printed = [-1]\n", "printed = [-1, 0]"),
        ("def part1(text): return sum(map(int, text.split()))\n", "", "printed = [true, 0]"),
    ],
)
def test_a_starred_part_that_is_gone_can_be_accepted(folder, source, keys, remedy):
    one_day(folder, source, keys)
    know(folder, 11, 30)
    before = folder.aoc("check", "--real")
    assert before.code == 1
    assert f"`{remedy}` under [puzzle.aoc2021_day04]" in flat(before)

    folder.write("aoc.toml", f"{LAYOUT}[puzzle.aoc2021_day04]\n{remedy}\n")
    after = folder.aoc("check", "--real")
    assert after.code == 0
    assert "A part is not checked" in after.text
    assert folder.aoc("run").code == 0


def test_checking_an_adopted_day_asks_for_no_example(folder):
    one_day(folder, READ + BOTH)
    know(folder, 11, 30)
    run = folder.aoc("check", 2021, 4, "--real")
    assert run.code == 0
    assert "example" not in run.text


@pytest.mark.parametrize("place", ["lib", "vendor/site-packages"])
def test_a_committed_library_is_not_read_as_the_owners_code(folder, place):
    source = f"import sys\nsys.path.append('../../{place}')\nimport pools\n"
    folder.write("2021/day04/main.py", source + READ + BOTH)
    folder.write("2021/day04/input.txt", "5\n6\n")
    folder.write(f"{place}/pools/__init__.py", "def submit(): pass\nsubmit()\n")
    folder.write(f"{place}/pools/2020/day7.py", "print(1)\n")
    if place == "lib":
        folder.write("lib/pools-1.0.dist-info/RECORD", "pools/__init__.py,,\n")
    assert "Found 1 solution. " in folder.aoc("init", "--yes").text
    assert answers(folder) == ["11", "30"]


def test_env_reaches_a_python_file_that_has_no_command(folder):
    source = "import os, wiring\nprint(wiring.total(os.environ['FILE']), os.environ['DAY'])\n"
    env = 'env = { DAY = "{day}", FILE = "{input}", PYTHONPATH = "../../far/away" }\n'
    one_day(folder, source, env)
    folder.write("far/away/wiring.py", "def total(path): return sum(map(int, open(path)))")
    assert answers(folder) == ["11", "4"]


@pytest.mark.parametrize("env", ['PYTHONHASHSEED = "1"', 'PART = "{part}"'])
def test_env_that_would_have_no_effect_asks_for_a_command(folder, env):
    one_day(folder, READ + BOTH, f"env = {{ {env} }}\n")
    run = folder.aoc("run", 2021, 4)
    assert run.code == 2
    assert "put command =" in flat(run)


def test_env_for_a_module_in_solutions_asks_for_a_command(folder):
    folder.puzzle("def part1(text): return 1")
    folder.write("aoc.toml", '[puzzle.demo]\nenv = { MODE = "real" }\n')
    assert "takes no `env`" in flat(folder.aoc("run", "demo"))


def test_a_copy_of_the_input_beside_the_repo_counts_as_the_input(folder):
    one_day(folder, f"import os\na, b = map(int, open({BUILT_AT_RUN_TIME.format(day=4)}))\n" + BOTH)
    folder.write("../kept/2104.txt", "5\n6\n")
    folder.write("other.txt", "2\n4\n")
    assert answers(folder, 2021, 4, "--input", "other.txt") == ["6", "8"]
