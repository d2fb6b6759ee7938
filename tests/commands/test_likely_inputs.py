"""Git takes no new file that looks like an input, although aoc has never met its text."""

import contextlib
import pickle
import sqlite3

import pytest

from repos import SOLUTION, commit, real, taken

SCRIPT = 'print("Part 1:", sum(map(int, open("input.txt"))))\n'
NAMED = "git add -f"


@pytest.fixture
def adopted(repo):
    repo.write("2021/day01/main.py", SCRIPT)
    repo.write("2021/day01/input.txt", real(1))
    repo.aoc("init", "--yes")
    commit(repo)
    return repo


@pytest.mark.parametrize("name", ["src/main/resources/day1", "day1/puzzle", "day01/input.json"])
@pytest.mark.parametrize("has_git", [True, False])
def test_at_init(folder, name, has_git):
    if has_git:
        folder.git("init")
    folder.write("lib/day1.ex", "# code")
    folder.write(name, real(1))
    assert name in folder.aoc("init", "--yes").text
    folder.git("init")
    folder.write(name.replace("1", "2"), real(2))
    assert [path for path in taken(folder) if "day" in path] == ["lib/day1.ex"]


@pytest.mark.parametrize(
    "name",
    [
        "2021/day3/input.txt",
        "2021/day04/input",
        "2021/day04/input2.txt",
        "day1_old_input.txt",
        "2021/day05/depths.txt",
    ],
)
def test_after_any_command_and_named_once(adopted, name):
    adopted.write(name, real(3))
    said = adopted.aoc("list").text
    assert name in said
    assert NAMED in said
    assert taken(adopted) == []
    assert NAMED not in adopted.aoc("list").text
    adopted.git("add", "-f", name)
    adopted.write(name, real(4))
    assert NAMED not in adopted.aoc("list").text


def test_in_a_native_workspace(native):
    native.write("solutions/input.txt", real(3))
    native.aoc("list")
    assert taken(native) == []


def test_the_projects_own_files_stay(adopted):
    names = ["Makefile", "README", "LICENSE", "Cargo.lock", "CMakeLists.txt", "Dockerfile"]
    names += ["expected.txt", "notes.txt", "solution.txt", "example.txt", "package.json"]
    names += ["input.svg", "input.md", "puzzle.md", "TODO.txt", "go.mod"]
    files = {f"2021/day02/{name}": real(5) for name in names}
    files |= {"2021/day02/day02": f"#!/bin/sh\n{real(5)}", "answers/day02.txt": real(5)}
    files |= {"2021/day01/input2.txt": "1\n2\n", "2021/day01/words.txt": real(6)}
    files |= {"cases/1.in": real(7), "cases/1.out": "7", "words.txt": real(7)}
    files |= {"2021/day02/input.py": "def read():\n    return open('x').read()\n" * 40}
    files |= {"2021/day02/input.rs": "fn read() { lines(1); }\n" * 60}
    for name, text in files.items():
        adopted.write(name, text)
    assert NAMED not in adopted.aoc("list").text
    assert set(taken(adopted)) == set(files)


def test_an_examples_file_stays(native):
    native.write(SOLUTION.replace(".py", ".toml"), '[[example]]\ninput_file = "input1.txt"')
    native.write("solutions/input1.txt", real(4))
    native.aoc("list")
    assert "solutions/input1.txt" in taken(native)


def test_a_workspace_of_a_judges_problems_is_left_alone(repo):
    repo.aoc("init")
    repo.write("solutions/melon.py", "def part1(text): return 1")
    repo.write("solutions/input.txt", real(1))
    repo.aoc("list")
    assert "solutions/input.txt" in taken(repo)


@pytest.mark.parametrize("module", ["data{}", "puzzle_input{}"])
def test_inputs_that_are_python_modules(repo, site, module):
    for day in (1, 2):
        name = module.format(day)
        repo.write(f"2021/{name}.py", f'data = """{real(day)}"""')
        code = f'from {name} import data\nprint("Part 1:", sum(map(int, data.split())))'
        repo.write(f"2021/day{day}.py", code)
    assert f"2021/{module.format(1)}.py" in repo.aoc("init", "--yes").text
    assert [name for name in taken(repo) if ".py" in name] == ["2021/day1.py", "2021/day2.py"]
    assert str(sum(map(int, real(2).split()))) in repo.aoc("run").out


def test_a_day_outside_the_layout_points_to_init(adopted):
    adopted.write("2021/day3/main.py", SCRIPT)
    assert "`aoc init`" in adopted.aoc("run", 2021, 3).err


def test_a_project_that_merely_has_a_solutions_folder_is_left_alone(repo):
    files = ["data/input.csv", "solutions/Week1.java", "solutions/input.txt"]
    for name in files:
        repo.write(name, real(1))
    repo.aoc("list")
    assert taken(repo) == files


def test_a_short_file_counts_only_under_a_plain_name(adopted):
    own = ["2021/day03/case1.in", "edge_input.txt", "web/input.json", "web/input_fields.csv"]
    for name in [*own, "2021/day04/input.txt", "2021/day05/5.in", "my_input.txt"]:
        adopted.write(name, "abcdef")
    adopted.write("lamps_input.txt", real(3))
    adopted.aoc("list")
    assert taken(adopted) == own


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("input_tools.py", "ints = lambda line: list(map(int, line.split()))\n"),
        ("2021/day02/data.py", "rows = open('input.txt').read().strip().splitlines()\n"),
        ("2021/day01/data.py", f"PRICES = {list(range(50))}\n"),  # that day has its input
    ],
    ids=["helpers", "reader", "table"],
)
def test_a_module_that_a_clone_needs_stays(adopted, name, line):
    adopted.write(name, line * 9)
    adopted.aoc("list")
    assert taken(adopted) == [name]


def test_an_empty_placeholder_is_not_the_days_input(adopted):
    adopted.write("2021/day01/input.txt", "")
    adopted.write("2021/day01/data.py", f'data = """{real(3)}""".split()')
    adopted.aoc("list")
    assert taken(adopted) == []


@pytest.mark.parametrize("name", ["parsed.pkl", "2021/day01/grid.npy", "state.pickle"])
def test_data_that_plain_python_saved(adopted, name):
    (adopted.root / name).write_bytes(b"\x80\x04" + bytes(range(256)))
    assert name in adopted.aoc("list").text
    assert taken(adopted) == []


def test_saved_data_is_known_by_its_first_bytes(adopted):
    values = [int(line) for line in real(1).split()]
    for name in ("parsed.p", "memo.dat"):
        (adopted.root / name).write_bytes(pickle.dumps(values))
    with contextlib.closing(sqlite3.connect(adopted.root / "numbers")) as database, database:
        database.execute("create table numbers(value)")
        database.executemany("insert into numbers values(?)", zip(values))
    (adopted.root / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    assert NAMED in adopted.aoc("list").text
    assert taken(adopted) == ["logo.png"]


UNDER_TESTS = ["src/test/resources/day02.txt", "tests/data/day03.txt", "day04/testdata/input.txt"]
BY_TITLE = ["2023/data/lamps.txt", "inputs_old/ropes.txt", "2023/hail_storm.txt", "res/moss.txt"]
BARE = ["lamps/puzzle.txt", "lamps/data.txt", "lamps/in.txt"]


@pytest.mark.parametrize("command", [("init", "--yes"), ("list",)], ids=["init", "list"])
@pytest.mark.parametrize("names", [UNDER_TESTS, BY_TITLE, BARE], ids=["tests", "titles", "bare"])
def test_a_long_file_in_a_likely_place(repo, command, names):
    repo.write("aoc.toml", "")
    repo.write("src/HailStorm.kt", 'val text = File("res/moss.txt").readText()')
    for number, name in enumerate(names):
        repo.write(name, real(number))
    assert NAMED in repo.aoc(*command).text
    assert not set(names) & set(taken(repo))


def test_a_short_example_stays_beside_a_long_file_under_tests(repo):
    repo.write("lib/day1.ex", "# code")
    repo.write("test/inputs/day01.txt", real(1))
    repo.write("test/inputs/day02.txt", "1\n2\n")
    repo.aoc("init", "--yes")
    assert [name for name in taken(repo) if ".txt" in name] == ["test/inputs/day02.txt"]


def test_examples_notes_and_a_days_table_stay_in_likely_places(adopted):
    adopted.write("2021/day01/main.py", f"{SCRIPT}open('../../data/words.txt')\n")
    adopted.write("tool.sh", "cat LICENSE.txt notes.txt package.json 'Dockerfile'")
    names = ["data/examples/02.txt", "sample_inputs/day02.txt", "data/lamps_example.txt"]
    names += ["data/words.txt", "data/notes.txt", "docs/tool.txt", "tests/expected/day02.txt"]
    names += ["LICENSE.txt", "notes.txt", "package.json", "Dockerfile"]
    for name in names:
        adopted.write(name, real(5))
    adopted.write("data/lamps.txt", "1\n2\n")
    assert NAMED not in adopted.aoc("list").text
