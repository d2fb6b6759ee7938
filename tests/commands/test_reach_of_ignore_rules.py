"""aoc's rules reach every token and input that a path or a text gives away, and nothing else."""

import json

import pytest

from repos import DAY, SOLUTION, SUM, real, taken
from stand_in import TOKEN

SCRIPT = "print(sum(map(int, open({!r}))))"


@pytest.fixture
def adopted(repo):
    for day in (1, 2):
        repo.write(f"2021/day0{day}/main.py", SCRIPT.format("input.txt"))
        repo.write(f"2021/day0{day}/input.txt", real(day))
    repo.aoc("init", "--yes")
    return repo


def commit_by_force(repo, name, text):
    repo.write(name, text)
    repo.git("add", "-f", name)
    repo.git("commit", "-m", "Go on")


@pytest.mark.parametrize(
    ("name", "is_input"),
    [
        ("2020/day07/input.txt", True),
        ("inputs/bob/7.txt", True),
        ("notes/aoc2020_day07.txt", True),
        ("2020/day07/fixtures/input.txt", False),
        ("inputs/day07_ex.txt", False),
    ],
)
def test_doctor_names_a_tracked_input_with_no_solution(adopted, site, name, is_input):
    commit_by_force(adopted, name, real(7))
    assert (f"git tracks {name}" in adopted.aoc("doctor").out) == is_input


def test_doctor_accepts_a_solutions_data_in_the_inputs_folder(native, site):
    native.write(SOLUTION, f"WORDS = 'inputs/words.txt'\n{SUM}")
    commit_by_force(native, "inputs/words.txt", "a\n")
    assert "Tracks neither" in native.aoc("doctor").out


@pytest.mark.parametrize("command", ["init", "login"])
def test_a_staged_token_is_refused(native, site, command):
    native.env.pop("AOC_SESSION", None)
    native.write("tools/session.txt", TOKEN)
    native.git("add", "-A")
    assert "git rm --cached -f tools/session.txt" in native.aoc(command, stdin=TOKEN).err
    native.git("rm", "--cached", "-f", "tools/session.txt")
    assert taken(native) == []
    assert native.aoc(command, stdin=TOKEN).code == 0


def test_login_refuses_its_token_staged_under_any_name(native, site):
    native.env.pop("AOC_SESSION", None)
    native.write("get.py", f"KEY = '{TOKEN}'")
    native.git("add", "-A")
    native.write("get.py", "KEY = None")
    assert "a login token, in get.py" in native.aoc("login", stdin=TOKEN).err


def test_a_token_counts_by_its_name_before_login(repo):
    repo.write("config.json", json.dumps({"session": TOKEN}))
    repo.write("config.ini", f"[aoc]\nCookie = {TOKEN}\n")
    repo.write("secret.py", f"headers['cookie'] = 'session={TOKEN}'")
    repo.write("kernel.json", json.dumps({"session": "0b9f3c1e-7a52-4c1d-9e0a-3f6b2d8c4a71"}))
    repo.aoc("init")
    assert taken(repo) == [".env.example", ".gitignore", "kernel.json", "solutions/.gitkeep"]


@pytest.mark.parametrize("pattern", ["inputs/day{}.txt", "data/day{}_{}.txt"])
def test_every_name_of_an_example_is_spared(repo, pattern):
    for day, title in (("01", "gulls"), ("02", "tides")):
        repo.write(f"day{day}_{title}.py", SCRIPT.format(pattern.format(day, title)))
        repo.write(pattern.format(day, title), real(int(day)))
    repo.aoc("init", "--yes", "--year", 2021)
    start = pattern.partition("{")[0]
    before = taken(repo)
    words = ["Sample", "demo", "eg", "ex", "ex2", "my_small", "practice", "test", "tiny"]
    for word in [*words, "destiny", "exit", "shortest"]:
        repo.write(f"{start}03_{word}.txt", "1\n")
    new_files = [name for name in taken(repo) if name not in before]
    assert new_files == [f"{start}03_{word}.txt" for word in words]


@pytest.mark.parametrize("name", [SOLUTION, f"solutions/{DAY}.toml", "solutions/grid.py"])
def test_code_that_is_given_as_an_input_stays_in_git(native, name):
    native.write(f"solutions/{DAY}.toml", '[[example]]\ninput = "1"\npart1 = 1')
    native.write("solutions/grid.py", "SIZE = 1")
    native.git("rm", "--cached", SOLUTION)
    native.aoc("run", DAY, "--input", name)
    assert name in taken(native)


def test_a_tiny_file_of_a_self_test_is_no_input(adopted):
    self_test = "assert sum(map(int, open('input0.txt'))) == 4\n"
    adopted.write("2021/day01/main.py", self_test + SCRIPT.format("input.txt"))
    adopted.write("2021/day01/input0.txt", "1\n3\n")
    assert adopted.aoc("run", 2021, 1).code == 0
    assert "2021/day01/input0.txt" in taken(adopted)


def test_an_inputs_name_is_ignored_in_any_folder(native):
    native.aoc("run", DAY)
    for name in ("solutions/aoc2021_day02.txt", "aoc2020_day03.txt", "aoc_notes.txt"):
        native.write(name, "5\n")
    assert [name for name in taken(native) if name.endswith(".txt")] == ["aoc_notes.txt"]


def test_an_example_may_have_an_inputs_name(native):
    native.aoc("run", DAY)
    native.write(f"solutions/{DAY}.txt", "1\n2\n")
    native.write(f"solutions/{DAY}.toml", f'[[example]]\ninput_file = "{DAY}.txt"\npart1 = 3')
    native.aoc("check")
    assert f"solutions/{DAY}.txt" in taken(native)


@pytest.mark.parametrize("command", [("init", "--yes"), ("run", 2021, 1)])
def test_a_copy_beside_an_input_is_ignored(adopted, command):
    adopted.write("2021/day01/input (1).txt", real(1))
    adopted.write("2021/day01/words.txt", real(7))
    adopted.aoc(*command)
    assert [name for name in taken(adopted) if name.endswith(".txt")] == ["2021/day01/words.txt"]


def test_login_names_a_way_past_an_env_folder(native, site):
    native.write(".env/pyvenv.cfg", "")
    assert "Rename it" in native.aoc("login", stdin=TOKEN).err


def test_a_native_quest_in_an_adopted_repo_needs_no_layout(adopted):
    adopted.write("solutions/ec2024_quest01.py", SUM)
    adopted.write("inputs/ec2024_quest01.part1.txt", "5\n")
    before = adopted.read("aoc.toml")
    adopted.aoc("init", "--yes")
    assert adopted.read("aoc.toml") == before


def test_doctors_advice_protects_other_clones_too(repo, site):
    for day in (1, 2):
        repo.write(f"2021/day0{day}/main.py", SCRIPT.format("input.txt"))
        commit_by_force(repo, f"2021/day0{day}/input.txt", real(day))
    repo.aoc("init", "--yes")
    assert "Then run `aoc init`" in repo.aoc("doctor").out
    repo.git("rm", "--cached", "2021/day01/input.txt", "2021/day02/input.txt")
    repo.aoc("init", "--yes")
    assert "/input.txt" in repo.read(".gitignore")


def test_doctor_names_a_tracked_input_under_a_rule_of_inits(adopted, site):
    adopted.write("rust/2020/day03/main.rs", "fn main() {}")
    adopted.write("rust/2020/day03/puzzle.txt", real(3))
    commit_by_force(adopted, "rust/2020/day04/puzzle.txt", real(4))
    adopted.aoc("init", "--yes")
    assert "git tracks rust/2020/day04/puzzle.txt" in adopted.aoc("doctor").out
