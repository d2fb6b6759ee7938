"""Git takes no input and no token that `aoc init`, `aoc login` or a run has come across."""

import pytest

from harness import LAMPS, needs_posix
from stand_in import TOKEN

INPUT = "10\n20\n30\n"
NO_TOKEN = {"AOC_SESSION": ""}


@pytest.fixture
def repo(folder):
    folder.git("init")
    return folder


def taken(repo):
    return repo.git("ls-files", "--others", "--exclude-standard").splitlines()


@pytest.mark.parametrize(
    ("program", "data", "pattern"),
    [
        ("2021/day0{}/sol.js", "2021/day0{}/input.txt", "{folder}/input.txt"),
        ("2021/day0{}/sol.js", "2021/day0{}/depths.txt", "{folder}/depths.txt"),
        ("src/bin/0{}.rs", "data/inputs/0{}.txt", "data/inputs/{day:02}.txt"),
    ],
)
def test_the_inputs_of_another_language(repo, program, data, pattern):
    for day in (1, 2):
        repo.write(program.format(day), "// code")
        repo.write(data.format(day), INPUT)
    examples = ["2021/day01/example.txt", "data/examples/01.txt"]
    for name in examples:
        repo.write(name, "1\n")
    assert f'input = "{pattern}"' in repo.aoc("init", "--yes").text
    repo.write(data.format(3), INPUT)
    assert [name for name in taken(repo) if name.endswith(".txt")] == examples


def test_an_input_that_no_solution_reads_but_not_an_example_of_that_name(repo):
    repo.puzzle(LAMPS, examples='[[example]]\ninput_file = "../day02/input.txt"\npart1 = 1')
    repo.write("day02/input.txt", "1\n")
    repo.write("2021/05.in", INPUT)
    repo.write("2021/day23/solution.txt", "Done by hand.")
    assert repo.aoc("init", "--yes").code == 0
    assert "2021/05.in" not in taken(repo)
    assert "day02/input.txt" in taken(repo)
    assert "2021/day23/solution.txt" in taken(repo)


@pytest.mark.parametrize("has_an_input", [True, False])
def test_later_days_above_the_workspace_in_the_same_repo(repo, has_an_input):
    layout = '[[layout]]\nsolution = "{year}/day{day:02}.py"\ninput = "../data/{year}/{day:02}.txt"'
    repo.write("python/aoc.toml", layout)
    repo.write("python/2021/day01.py", "print(open('../data/2021/01.txt').read())")
    if has_an_input:
        repo.write("data/2021/01.txt", INPUT)
    assert repo.aoc("init", "--yes", cwd="python").code == 0
    repo.write("data/2021/02.txt", INPUT)
    repo.write("data/2021/02_example.txt", "1\n")
    assert [name for name in taken(repo) if "data" in name] == ["data/2021/02_example.txt"]


def test_later_days_behind_a_link(repo):
    needs_posix()
    repo.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day}.py"\ninput = "in/{day}.txt"')
    repo.write("2021/1.py", "print(len(open('in/1.txt').read()))")
    repo.write("store/1.txt", INPUT)
    (repo.root / "in").symlink_to("store")
    repo.aoc("run")
    repo.write("store/2.txt", INPUT)
    assert "store/2.txt" not in taken(repo)


def test_init_knows_a_token_file_by_its_name_and_contents(repo):
    repo.write("session.txt", f"{TOKEN}\n")
    repo.write("hashes.txt", f"{TOKEN[::-1]}\n")
    repo.write("tokens.txt", "left\nright\n")
    assert "a token in session.txt" in repo.aoc("init", "--yes", env=NO_TOKEN).text
    assert [name for name in taken(repo) if name.endswith(".txt")] == ["hashes.txt", "tokens.txt"]


@pytest.mark.parametrize("command", ["init", "login"])
def test_any_new_file_with_the_known_token(repo, site, command):
    repo.puzzle(LAMPS)
    repo.write("tools/config.py", f'HEADERS = {{"Cookie": "session={TOKEN}"}}')
    assert repo.aoc(command, stdin=f"{TOKEN}\n").code == 0
    assert "tools/config.py" not in taken(repo)
    assert "solutions/demo.py" in taken(repo)


def test_a_token_file_that_a_run_reads(repo, site):
    repo.write("util.py", "KEY = open('key.txt').read()")
    repo.puzzle("import util\ndef part1(text): return 5")
    repo.write("key.txt", TOKEN)
    assert repo.aoc("run").code == 0
    assert "key.txt" not in taken(repo)
