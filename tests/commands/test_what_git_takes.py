"""Git takes what the user must commit and no input, so a clone checks what the original does."""

import pytest

from harness import LAMPS
from repos import DAY, INPUT, REAL, SUM, commit, taken
from stand_in import TOKEN


def script(input_name):
    return f"print(sum(map(int, open({input_name!r}))))"


def add_example(repo, input_file):
    repo.write(f"solutions/{DAY}.toml", f'[[example]]\ninput_file = "{input_file}"\npart1 = 3')


def adopt_day_folders(repo, *, with_gitignores=False):
    for day in (1, 2):
        repo.write(f"2021/day0{day}/main.py", script("input.txt"))
        repo.write(f"2021/day0{day}/input.txt", REAL)
        if with_gitignores:
            repo.write(f"2021/day0{day}/.gitignore", "*.log\n")
    repo.aoc("init", "--yes")
    commit(repo)


@pytest.mark.parametrize("with_gitignores", [False, True])
def test_inputs_stay_ignored_when_an_adopted_folder_moves(repo, with_gitignores):
    adopt_day_folders(repo, with_gitignores=with_gitignores)
    repo.git("mv", "2021", "python")
    assert taken(repo) == []


def test_inputs_stay_ignored_when_their_own_folder_is_renamed(native):
    native.aoc("run", 2021, 1)
    (native.root / "inputs").rename(native.root / "data")
    assert taken(native) == []


def test_a_file_that_was_tried_and_is_now_an_example_is_taken(native):
    native.write("solutions/edge.txt", "1\n2\n")
    native.aoc("run", 2021, 1, "--input", "solutions/edge.txt")
    assert "solutions/edge.txt" not in taken(native)
    add_example(native, "edge.txt")
    assert "git ignores" not in native.aoc("check").text
    assert "solutions/edge.txt" in taken(native)


def test_an_example_among_the_inputs_is_taken(native):
    example = f"inputs/{DAY}_edge.txt"
    native.write(example, "1\n2\n")
    add_example(native, f"../{example}")
    native.aoc("check")
    assert [name for name in taken(native) if name.startswith("inputs/")] == [example]
    commit(native)
    assert "git tracks" not in native.aoc("doctor").text


def test_an_example_that_comes_to_hold_the_input_is_ignored_again(native):
    example = f"inputs/{DAY}_edge.txt"
    native.write(example, "1\n2\n")
    add_example(native, f"../{example}")
    native.aoc("check")
    assert example in taken(native)
    native.write(example, REAL)
    native.aoc("check")
    assert [name for name in taken(native) if name.startswith("inputs/")] == []


@pytest.mark.parametrize("name", [INPUT, "inputs/aoc2021_day09.txt", f"inputs/ann/{DAY}.txt"])
def test_a_real_input_that_an_example_reads_stays_ignored_and_is_named(native, name):
    native.write(name, "1\n2\n")
    add_example(native, f"../{name}")
    assert f"git ignores {name}" in native.aoc("check").text
    assert name not in taken(native)


@pytest.mark.parametrize("command", ["check", "doctor"])
def test_an_example_that_the_users_rule_ignores_is_named(native, command):
    rules = native.read(".gitignore") + "*.in\n"
    native.write(".gitignore", rules)
    native.write("solutions/edge.in", "1\n2\n")
    add_example(native, "edge.in")
    assert "git ignores solutions/edge.in" in native.aoc(command).text
    assert "solutions/edge.in" not in taken(native)


@pytest.mark.parametrize("rule", [".env*", "*.env"])
def test_login_adds_nothing_to_a_gitignore_that_covers_env(repo, site, rule):
    repo.write(".gitignore", f"{rule}\n")
    repo.write("solutions/lamps.py", LAMPS)
    commit(repo)
    assert repo.aoc("login", stdin=TOKEN, env={"AOC_SESSION": ""}).code == 0
    assert repo.git("status", "--porcelain") == ""


def test_init_adds_nothing_to_a_gitignore_that_covers_all(repo):
    rules = ".env*\n.aoc\n.venv\n__pycache__\ninputs\n"
    repo.write(".gitignore", rules)
    repo.aoc("init")
    assert repo.read(".gitignore") == rules


def test_a_titled_layout_covers_later_inputs_and_not_their_examples(repo):
    for stem in ("01_sonar", "02_dive"):
        repo.write(f"2021/{stem}.py", script(f"{stem}.txt"))
        repo.write(f"2021/{stem}.txt", REAL)
    repo.aoc("init", "--yes")
    commit(repo)
    for name in ("03_bits.py", "03_bits.txt", "03_bits_example.txt"):
        repo.write(f"2021/{name}", "1\n")
    assert taken(repo) == ["2021/03_bits.py", "2021/03_bits_example.txt"]


def test_a_title_that_sounds_like_an_example_does_not_expose_its_input(repo):
    for stem in ("01_sonar", "02_dive"):
        repo.write(f"2021/{stem}.py", script(f"{stem}.txt"))
        repo.write(f"2021/{stem}.txt", REAL)
    repo.aoc("init", "--yes")
    repo.write("2021/03_contest.py", script("03_contest.txt"))
    repo.write("2021/03_contest.txt", REAL)
    repo.aoc("run", 2021, 3)
    assert "2021/03_contest.txt" not in taken(repo)


def test_doctor_claims_nothing_of_git_above_the_workspace(repo):
    repo.write(f"aoc/solutions/{DAY}.py", SUM)
    text = repo.aoc("doctor").text
    assert "Not in a repository" not in text
    assert "Not checked" in text


def test_init_leaves_notes_to_git_and_names_what_it_takes_for_inputs(repo):
    for day in (1, 2):
        repo.write(f"2021/day{day}.py", script(f"inputs/day{day}.txt"))
        repo.write(f"2021/inputs/day{day}.txt", REAL)
        repo.write(f"2021/notes/day{day}.txt", "Use a sliding window.\n")
    repo.write("2020/day7.txt", REAL)
    assert "git now ignores them: 2020/day7.txt" in repo.aoc("init", "--yes").text
    assert "2021/notes/day1.txt" in taken(repo)


def test_a_rule_for_inputs_with_no_ending_spares_a_later_folder(repo):
    for day in (1, 2):
        repo.write(f"day{day}.py", script(f"day{day}"))
        repo.write(f"day{day}", REAL)
    repo.aoc("init", "--yes", "--year", 2021)
    commit(repo)
    repo.write("day3/main.py", script("input.txt"))
    repo.write("day4", REAL)
    assert taken(repo) == ["day3/main.py"]


def test_a_file_that_a_run_names_as_maybe_the_input_is_ignored(repo):
    adopt_day_folders(repo)
    repo.write("2021/day03/main.py", script("data.txt"))
    repo.write("2021/day03/input.txt", REAL)
    repo.write("2021/day03/data.txt", "5\n6\n")
    assert "git ignores 2021/day03/data.txt" in repo.aoc("run", 2021, 3).text
    assert taken(repo) == ["2021/day03/main.py"]


def test_a_new_workspace_is_one_in_its_clone(repo, site):
    repo.aoc("init")
    commit(repo)
    repo.git("clone", ".", "clone")
    assert repo.aoc("new", 2021, 1, cwd="clone").code == 0


def test_a_shallow_clone_fails_on_the_known_answer_that_nothing_checked(native):
    native.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    native.write("solutions/aoc2021_day02.py", SUM)
    native.write("solutions/aoc2021_day02.toml", '[[example]]\ninput = "3"\npart1 = 3')
    native.write("inputs/aoc2021_day02.txt", REAL)
    native.aoc("answer", 2021, 2, "--part", 1, "--correct", 60)
    commit(native)
    native.git("rm", f"solutions/{DAY}.py")
    commit(native)
    native.git("clone", "--depth", "1", native.root.as_uri(), "clone")
    native.write("clone/inputs/aoc2021_day02.txt", REAL)
    run = native.aoc("check", "--real", cwd="clone")
    assert run.code == 1, run
    assert "git fetch --unshallow" in run.text
