"""What a solution reads as its data stays out of git, and a leftover gives no sure answer."""

import pytest

from harness import LAMP_EXAMPLE

INPUT = "10\n20\n30\n"
LAYOUT = '[[layout]]\nsolution = "{year}/day{day}.py"\n'
SCRIPT = "print('Part 1:', sum(map(int, open('input.txt'))))"
# The guard does not see a look through the built-in module behind `os`, so this cache stays.
CACHING = """
import os, pickle, sys
lamps = [int(line) for line in sys.stdin]
if "lamps.pkl" in __import__(os.name).listdir():
    lamps = pickle.load(open("lamps.pkl", "rb"))
if REWRITES or "lamps.pkl" not in __import__(os.name).listdir():
    with open("lamps.pkl", "wb") as file:
        pickle.dump(lamps, file)
print("Part 1:", sum(lamps))
"""


@pytest.fixture
def repo(folder):
    folder.git("init")
    return folder


@pytest.fixture
def day(repo):
    repo.write("aoc.toml", LAYOUT)
    repo.write("inputs/aoc2021_day01.txt", INPUT)
    repo.write("2021/day1.toml", LAMP_EXAMPLE)
    return repo


def taken(repo):
    return repo.git("ls-files", "--others", "--exclude-standard").splitlines()


def test_scripts_that_share_one_input_file_each_get_their_own(repo):
    for number in (1, 2):
        repo.write(f"2021/day{number}.py", SCRIPT)
        repo.write(f"inputs/aoc2021_day0{number}.txt", f"{number}0\n5\n")
    repo.write("2021/input.txt", "700\n800\n")
    repo.aoc("init", "--yes")
    assert "2021/input.txt" not in taken(repo)
    run = repo.aoc("run", 2021, "--part", 1, "--json")
    assert run.column("answer") == ["15", "25"]
    assert not any(row.get("warnings") for row in run.rows)


def test_a_shared_input_that_comes_after_init(day):
    day.write("2021/day1.py", SCRIPT)
    day.write("2021/input.txt", "700\n800\n")
    assert day.aoc("check", "--part", 1).code == 0
    assert "2021/input.txt" not in taken(day)


@pytest.mark.parametrize(
    ("name", "text", "is_taken"),
    [
        ("2021/.cache/1.txt", "700\n", False),
        ("2021/data.txt", "700\n", False),
        ("2021/words.txt", "lamp\n", True),
        ("2021/examples/1.txt", "700\n", True),
        ("2021/input2.txt", "2\n3\n4\n", True),
        ("2021/settings.json", "{}", True),
    ],
)
def test_a_data_file_that_a_run_reads(day, name, text, is_taken):
    day.write(name, text)
    opening = f"open({name.removeprefix('2021/')!r}).read()"
    day.write("2021/day1.py", f"import sys\n{opening}\nprint('Part 1:', sum(map(int, sys.stdin)))")
    assert day.aoc("run", "--part", 1, "--json").column("answer") == ["60"]
    assert (name in taken(day)) == is_taken


def test_a_file_that_a_module_reads_in_place_of_its_argument(repo):
    repo.puzzle("def part1(text): return len(open('depths.txt').read())", name="aoc2021_day01")
    repo.write("depths.txt", "700\n")
    assert repo.aoc("run", "--json").column("answer") == ["4"]
    assert "depths.txt" not in taken(repo)


@pytest.mark.parametrize(("name", "is_taken"), [("day01.txt", False), ("grid.txt", True)])
def test_a_file_that_a_run_only_writes(day, name, is_taken):
    day.write("2021/day1.py", f"input()\nopen({name!r}, 'w').write('700')\nprint('Part 1:', 9)")
    day.aoc("run", "--example")
    assert day.read(f"2021/{name}") == "700"
    assert (f"2021/{name}" in taken(day)) == is_taken


@pytest.mark.parametrize(
    "name",
    ["day-01/src/bin/input2.txt", ".cache/2021/1.txt", "cache/day01.txt", "input.txt", "now.dat"],
)
def test_init_finds_an_input(repo, name):
    repo.write("2021/day3.py", "print(len(open('now.dat').read()))")
    repo.write("2021/day4.py", "print(len(open('now.dat').read()))")
    others = [".cache/2021/example1.txt", "todo.txt"]
    for path in (name, *others):
        repo.write(path, INPUT)
    assert repo.aoc("init", "--yes").code == 0
    assert [path for path in taken(repo) if path.endswith((".txt", ".dat"))] == others


@pytest.mark.parametrize("rewrites", [False, True])
def test_a_cache_from_a_run_on_an_example(day, rewrites):
    day.write("2021/day1.py", CACHING.replace("REWRITES", str(rewrites)))
    assert day.aoc("run", "--example", "--part", 1).code == 0
    for _ in range(2):
        assert "It read 2021/lamps.pkl, which a run on another" in day.aoc("run").text
    (day.root / "2021/lamps.pkl").unlink()
    for _ in range(2):
        run = day.aoc("run", "--part", 1, "--json")
        assert run.column("answer") == ["60"]
        assert not run.rows[0].get("warnings")


def test_an_answer_from_such_a_cache_is_not_sent_unasked(folder, site):
    source = """
        import os
        def part1(text):
            if "sum.cache" not in __import__(os.name).listdir():
                with open("sum.cache", "w") as file:
                    file.write(str(sum(map(int, text.split()))))
            return int(open("sum.cache").read()) + len(text)
    """
    examples = '[[example]]\ninput = "2 3"\npart1 = 8'
    folder.puzzle(source, name="aoc2021_day01", text=None, examples=examples)
    folder.aoc("run", 2021, 1, "--example")
    run = folder.aoc("submit", 2021, 1, "--no-examples")
    assert "sum.cache, which a run on another input wrote" in run.text
    assert "Not sent" in run.text


def test_a_scratch_file_that_each_run_writes_anew(day):
    source = """
        import sys
        with open("scratch", "w") as file:
            file.write(str(sum(map(int, sys.stdin))))
        print("Part 1:", open("scratch").read())
    """
    day.write("2021/day1.py", source)
    day.aoc("check", "--part", 1)
    assert "another input" not in day.aoc("run").text


@pytest.mark.parametrize(("name", "is_doubted"), [("cookie.txt", False), ("other.txt", True)])
def test_a_download_helpers_token_file_raises_no_doubt(day, name, is_doubted):
    day.write(f"2021/{name}", "abc\n")
    day.write("2021/helper.py", f"TOKEN = open({name!r}).read()")
    source = "import sys, helper\na, b, c = map(int, sys.stdin)\nprint(a + b + c)\nprint(a * b * c)"
    day.write("2021/day1.py", source)
    run = day.aoc("run", "--json")
    assert run.column("answer") == ["60", "6000"]
    assert (f"{name} too" in str(run.rows)) == is_doubted
