"""Git ignores the inputs folder whole and no code for good, and doctor goes by contents."""

import pytest

from repos import DAY, INPUT, REAL, SOLUTION, SUM, commit, taken
from stand_in import TOKEN


def adopt(repo, inputs_by_script):
    for script, name in inputs_by_script.items():
        repo.write(script, f"print(sum(map(int, open({name!r}))))")
        repo.write(name, REAL)
    repo.aoc("init", "--yes", "--year", 2021)


def test_the_inputs_folder_is_private_whatever_the_names(native):
    private = ["day02.txt", "bob/day1.txt", "2021/02", f".{DAY}.txt.swp", "input.json"]
    public = ["README.md", "bob/.gitkeep", "make.py", "topcoder_srm1.txt"]
    for name in private + public:
        native.write(f"inputs/{name}", "5\n")
    assert taken(native) == [f"inputs/{name}" for name in public]


def test_init_leaves_an_example_in_the_inputs_folder_to_git(repo):
    repo.write(SOLUTION, SUM)
    repo.write(f"solutions/{DAY}.toml", '[[example]]\ninput_file = "../inputs/a.txt"\npart1 = 3')
    repo.write("inputs/a.txt", "1\n2\n")
    repo.write("inputs/b.txt", "5\n")
    repo.aoc("init")
    assert [name for name in taken(repo) if name.startswith("inputs/")] == ["inputs/a.txt"]


def test_an_adopted_inputs_folder_spares_only_the_examples(repo):
    adopt(repo, {"day1.py": "inputs/day1.txt", "day2.py": "inputs/day2.txt"})
    commit(repo)
    examples = ["inputs/day1_test.txt", "inputs/examples/day1.txt"]
    for name in ["inputs/bob/day1.txt", *examples]:
        repo.write(name, "5\n")
    assert taken(repo) == examples


def test_solutions_beside_their_inputs_are_taken(repo):
    repo.write("aoc.toml", 'inputs = "solutions"')
    repo.aoc("init")
    commit(repo)
    for ending in ("py", "toml", "txt"):
        repo.write(f"solutions/{DAY}.{ending}", "")
    assert taken(repo) == [SOLUTION, f"solutions/{DAY}.toml"]


def test_editors_copies_of_a_layouts_input(repo):
    adopt(repo, {"day1.py": "day1.txt", "day2.py": "day2.txt"})
    commit(repo)
    for name in (".day3.txt.swp", "day3.txt~", "#day3.txt#", "day3.txt.bak"):
        repo.write(name, REAL)
    assert taken(repo) == []


def test_a_title_with_test_inside_a_word_is_an_inputs(repo):
    adopt(repo, {f"{stem}.py": f"{stem}.txt" for stem in ("day01_sonar", "day02_dive")})
    commit(repo)
    examples = ["day15_shortest_test.txt", "day15_test.txt"]
    for name in ["day15_shortest.txt", *examples]:
        repo.write(name, REAL)
    assert taken(repo) == examples


@pytest.mark.parametrize("name", ["input.csv", "input.json"])
def test_an_adopted_input_with_another_ending(repo, name):
    adopt(repo, {f"day0{day}/main.py": f"day0{day}/{name}" for day in (1, 2)})
    assert [path for path in taken(repo) if "input" in path] == []


def test_inputs_that_move_into_a_submodule_are_taken_there(native):
    native.aoc("run", 2021, 1)
    native.git("init", "private")
    (native.root / "inputs").rename(native.root / "private/inputs")
    native.write("aoc.toml", 'inputs = "private/inputs"')
    native.aoc("run", 2021, 1)
    assert native.git("-C", "private", "ls-files", "-o", "--exclude-standard").split() == [INPUT]


def test_git_crypt_gets_the_inputs_once_the_shared_rules_are_gone(native):
    native.aoc("run", 2021, 1)
    native.write(".gitattributes", "inputs/aoc* filter=git-crypt\n")
    native.git("config", "filter.git-crypt.clean", "tr 0-9 a-j")
    native.write(".gitignore", "")
    native.write(".git/info/exclude", "")
    native.aoc("doctor")
    assert INPUT in taken(native)


@pytest.mark.parametrize("line", ["target", "/target"])
def test_a_local_gitignore_is_shared_once_the_user_adds_to_it(repo, line):
    repo.write(SOLUTION, SUM)
    repo.write(".env", f"AOC_SESSION={TOKEN}\n")
    repo.aoc("list")
    assert taken(repo) == [SOLUTION]
    repo.write(".gitignore", f"{repo.read('.gitignore')}{line}\n")
    repo.aoc("list")
    assert taken(repo) == [".gitignore", SOLUTION]
    assert line in repo.read(".gitignore").splitlines()


@pytest.mark.parametrize("words", ["check", "doctor", "init"])
def test_source_code_is_ignored_only_while_it_holds_a_token(native, site, words):
    native.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    native.write(".git/info/exclude", "/scratch.py\n")
    native.write("scratch.py", "")
    native.write("util.py", f"SESSION = '{TOKEN}'")
    native.aoc("init")
    assert "git ignores util.py" in native.aoc("check", env={"AOC_SESSION": ""}).text
    assert "util.py" not in taken(native)
    native.write("util.py", "SESSION = None")
    native.aoc(words)
    assert [name for name in taken(native) if name.endswith(".py")] == ["util.py"]


def test_a_token_one_folder_down_before_git_init(folder, site):
    folder.write("tools/session.txt", TOKEN)
    folder.aoc("init")
    folder.git("init")
    assert "tools/session.txt" not in taken(folder)


@pytest.mark.parametrize("state", ["modified", "staged", "only staged"])
def test_doctor_finds_an_input_in_a_tracked_file(native, state):
    native.write("try.txt", "1\n")
    commit(native)
    native.write("try.txt", REAL)
    if state != "modified":
        native.git("add", "try.txt")
    if state == "only staged":
        native.write("try.txt", "1\n")
    run = native.aoc("doctor")
    assert "a real input in try.txt" in run.text
    assert run.code == 1


def test_doctor_accepts_a_copy_that_was_committed(native):
    native.write("try.txt", REAL)
    commit(native)
    assert "try.txt" not in native.aoc("doctor").text


@pytest.mark.parametrize("is_committed", [False, True])
def test_doctor_finds_a_token_that_is_left_in_the_index(native, site, is_committed):
    native.write("get.py", f"T = '{TOKEN}'")
    native.git("add", "get.py")
    if is_committed:
        commit(native)
    native.write("get.py", "T = ''")
    run = native.aoc("doctor")
    assert "token in get.py" in run.text
    assert run.code == 1


@pytest.mark.parametrize("name", ["aoc2021_day02.py", "_grid.py", "data.txt"])
def test_doctor_names_what_a_solution_needs_and_git_ignores(native, name):
    native.write("solutions/aoc2021_day02.py", f"import _grid\n{SUM}")
    native.write("solutions/_grid.py", "WORDS = open('solutions/data.txt').read()")
    native.write("solutions/data.txt", "a b c\n")
    native.write(".git/info/exclude", f"{name}\n")
    assert f"git ignores solutions/{name}" in native.aoc("doctor").text
