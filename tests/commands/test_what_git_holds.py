"""Private files stay out of git when their folder moves, and when git met them before aoc did."""

import re
import shlex
import shutil

import pytest

from harness import LAMPS
from stand_in import TOKEN

DAY = "aoc2021_day01"
INPUT = f"inputs/{DAY}.txt"
REAL = "10\n20\n30\n"
ENV = f"AOC_SESSION={TOKEN}\n"
ENV_ALONE = {"AOC_SESSION": ""}
SCRIPT = "print(sum(map(int, open('2021/day01/input.txt'))))"


@pytest.fixture
def repo(folder):
    folder.git("init", "--initial-branch", "main")
    return folder


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "Go on")


def tracked_after_adding_all(repo):
    repo.git("add", "-A")
    return repo.git("ls-files").splitlines()


def follow_the_remedy(repo, run):
    command = re.search(r"`git (rm --cached [^`]+)`", run.text)
    assert command, run
    repo.git(*shlex.split(command[1]))


def begin_anew(repo):
    (repo.root / ".git").rename(repo.scratch / "old.git")
    repo.git("init")


@pytest.mark.parametrize("move", ["new repo", "renamed", "copied"])
@pytest.mark.parametrize("is_downloaded", [False, True])
def test_the_rules_move_with_a_folder_that_never_saw_init(repo, site, move, is_downloaded):
    repo.write(f"py/solutions/{DAY}.py", LAMPS)
    commit(repo)
    repo.write("py/.env", ENV)
    if not is_downloaded:
        repo.write(f"py/{INPUT}", REAL)
    assert repo.aoc("run", 2021, 1, cwd="py", env=ENV_ALONE).code == 0
    assert repo.git("status", "--porcelain") == ""
    if move == "new repo":
        begin_anew(repo)
    elif move == "renamed":
        repo.git("mv", "py", "python")
    else:
        shutil.copytree(repo.root / "py", repo.root / "python")
    assert [name for name in tracked_after_adding_all(repo) if "solutions" not in name] == []


def test_env_beside_the_users_gitignore_outlives_a_renamed_folder(repo):
    repo.write(f"py/solutions/{DAY}.py", LAMPS)
    repo.write("py/.gitignore", "*.log\n")
    commit(repo)
    repo.write("py/.env", ENV)
    repo.aoc("list", cwd="py")
    assert repo.git("status", "--porcelain") == ""
    repo.git("mv", "py", "python")
    assert "python/.env" not in tracked_after_adding_all(repo)


def test_a_committed_input_gets_no_rule_that_moves(repo):
    repo.puzzle(LAMPS, name="topcoder_lamps")
    commit(repo)
    repo.puzzle(LAMPS, name=DAY)
    assert repo.aoc("run").code == 0
    begin_anew(repo)
    inputs = [name for name in tracked_after_adding_all(repo) if name.startswith("inputs")]
    assert inputs == ["inputs/topcoder_lamps.txt"]


@pytest.mark.parametrize("words", ["merge --ff-only", "merge --no-edit --no-ff", "rebase"])
def test_a_gitignore_may_arrive_from_elsewhere(repo, words):
    repo.puzzle(LAMPS, name=DAY, text=None)
    commit(repo)
    repo.git("switch", "-c", "theirs")
    repo.write(".gitignore", "*.log\n")
    repo.write("inputs/.gitignore", "*.log\n")
    commit(repo)
    repo.git("switch", "main")
    repo.write(".env", ENV)
    repo.write(INPUT, REAL)
    repo.aoc("run")
    assert (repo.root / "inputs/.gitignore").exists()
    repo.git(*words.split(), "theirs")
    repo.aoc("run")
    assert repo.read("inputs/.gitignore") == "*.log\n"
    assert repo.git("status", "--porcelain") == ""


def test_a_stashed_gitignore_can_come_back(repo):
    repo.puzzle(LAMPS, name=DAY, text=None)
    commit(repo)
    repo.aoc("init")
    repo.write(".env", ENV)
    repo.git("stash", "-u")
    repo.aoc("list")
    repo.git("stash", "pop")
    assert ".gitignore" in tracked_after_adding_all(repo)


@pytest.mark.parametrize("words", ["init", "login"])
def test_a_local_gitignore_becomes_an_ordinary_one(repo, site, words):
    repo.puzzle(LAMPS, name=DAY)
    repo.write(".env", ENV)
    repo.aoc("run")
    assert ".gitignore" not in tracked_after_adding_all(repo)
    assert repo.aoc(words, stdin=TOKEN).code == 0
    assert ".gitignore" in tracked_after_adding_all(repo)
    assert repo.read(".gitignore").splitlines().count("/.env") == 1


@pytest.mark.parametrize("words", ["fetch 2021 1", "run 2021 1", "submit 2021 1", "init"])
def test_a_token_that_git_has_staged_is_refused(repo, site, words):
    repo.puzzle(LAMPS, name=DAY, text=None)
    repo.write(".env", "")
    repo.git("add", "-A")
    repo.write(".env", ENV)
    run = repo.aoc(*words.split(), env=ENV_ALONE)
    assert run.code == 2
    assert site.requests == []
    follow_the_remedy(repo, run)
    assert ".env" not in tracked_after_adding_all(repo)
    assert repo.aoc("fetch", 2021, 1, env=ENV_ALONE).code == 0


@pytest.mark.parametrize("words", ["fetch 2021 1", "init"])
@pytest.mark.parametrize("is_encrypted", [False, True])
def test_a_tracked_env_that_gives_no_token_away_stops_nothing(repo, site, words, is_encrypted):
    repo.puzzle(LAMPS, name=DAY, text=None)
    repo.write(".env", ENV if is_encrypted else "PYTHONPATH=.\nAOC_CONTACT=a@example.org\n")
    if is_encrypted:
        repo.write(".gitattributes", ".env filter=git-crypt\n")
        repo.git("config", "filter.git-crypt.clean", "tr 0-9 a-j")
    commit(repo)
    assert repo.aoc(*words.split(), env=ENV_ALONE if is_encrypted else {}).code == 0


@pytest.mark.parametrize("is_adopted", [False, True])
def test_init_names_the_one_command_that_unstages_all(repo, is_adopted):
    if is_adopted:
        repo.write("2021/day01/main.py", SCRIPT)
        repo.write("2021/day01/input.txt", REAL)
    else:
        repo.puzzle(LAMPS, name=DAY)
    repo.write("inputs/topcoder_lamps.txt", "1")
    repo.write(".env", ENV)
    repo.git("add", "-A")
    run = repo.aoc("init", "--yes")
    assert run.code == 2
    follow_the_remedy(repo, run)
    names = tracked_after_adding_all(repo)
    assert ".env" not in names
    assert [name for name in names if name.endswith(".txt")] == ["inputs/topcoder_lamps.txt"]
    assert repo.aoc("init", "--yes").code == 0
    assert "input" in repo.read(".gitignore")


def test_an_input_that_is_shared_on_purpose_is_used(repo):
    repo.puzzle(LAMPS, name=DAY)
    repo.aoc("init")
    repo.git("add", "-f", INPUT)
    assert repo.aoc("run").code == 0


@pytest.mark.parametrize("words", ["run", "submit", f"run --input {INPUT}"])
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_filled_placeholder_waits_for_a_decision(repo, site, words, is_shared):
    repo.puzzle(LAMPS, name=DAY, text="")
    commit(repo)
    repo.write(INPUT, REAL)
    run = repo.aoc(*words.split())
    assert run.code
    assert site.posts == []
    if is_shared:
        repo.git("add", INPUT)
    else:
        follow_the_remedy(repo, run)
    assert repo.aoc("run", "--json").column("answer") == ["60", "6000"]
    assert (INPUT in tracked_after_adding_all(repo)) == is_shared


@pytest.mark.parametrize("setting", ["--index-version=4", "--split-index"])
def test_a_filled_placeholder_is_found_in_any_kind_of_index(repo, setting):
    repo.puzzle(LAMPS, name=DAY, text="")
    commit(repo)
    repo.git("update-index", setting)
    repo.write(INPUT, REAL)
    assert "git rm --cached" in repo.aoc("run").text


def test_no_advice_fills_a_placeholder(repo):
    repo.puzzle(LAMPS, name="demo", text="")
    commit(repo)
    place = repo.write("inputs/demo.txt", "")
    assert "First run `git rm --cached" in repo.aoc("doctor").text
    place.unlink()
    repo.write("answers.toml", "demo.6f4b6612125fb3a0.part1 = '42'")
    assert "First run `git rm --cached" in repo.aoc("check", "--real").text


@pytest.mark.parametrize("words", ["check", "run --example"])
def test_an_examples_file_that_holds_the_real_input(repo, words):
    examples = "[[example]]\ninput_file = 'big.txt'\npart1 = 60\n"
    examples += "[[example]]\ninput_file = 'small.txt'\npart1 = 3\n"
    repo.puzzle(LAMPS, name=DAY, text=REAL, examples=examples)
    repo.write("solutions/big.txt", REAL)
    repo.write("solutions/small.txt", "1\n2\n")
    assert repo.aoc(*words.split()).code == 0
    names = tracked_after_adding_all(repo)
    assert [name for name in names if name.endswith(".txt")] == ["solutions/small.txt"]


def test_a_sample_that_serves_as_the_input_of_ones_own_puzzle_is_shared(repo):
    repo.puzzle(LAMPS, text="3", examples="[[example]]\ninput_file = 'one.txt'\npart1 = 3")
    repo.write("solutions/one.txt", "3")
    assert repo.aoc("check").code == 0
    assert "solutions/one.txt" in tracked_after_adding_all(repo)


def test_a_given_file_is_ignored_while_the_inputs_place_is_empty(repo):
    repo.puzzle(LAMPS, name=DAY, text="")
    repo.write("notes/mine.txt", REAL)
    assert repo.aoc("run", "--input", "notes/mine.txt").code == 0
    assert "notes/mine.txt" not in tracked_after_adding_all(repo)


@pytest.mark.parametrize("words", ["run", "check", "run --input other.txt"])
def test_a_copy_that_any_run_opens(repo, words):
    source = "MINE = open('notes/mine.txt').read()\ndef part1(text): return len(text)"
    repo.puzzle(source, name=DAY, text=REAL, examples="[[example]]\ninput = 'a'\npart1 = 1")
    repo.write("notes/mine.txt", REAL)
    repo.write("other.txt", "1")
    assert repo.aoc(*words.split()).code == 0
    assert "notes/mine.txt" not in tracked_after_adding_all(repo)
