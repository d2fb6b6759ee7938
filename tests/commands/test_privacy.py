"""Nothing private reaches git or a log, whichever way the workspace came about."""

import tomllib

import pytest

from harness import LAMPS, room_for, wait_until
from stand_in import TOKEN
from terminal import Session

SCRIPT = "print(sum(map(int, open('2021/day01/input.txt'))))"
ENV = f"AOC_SESSION={TOKEN}\n"
ENV_ALONE = {"AOC_SESSION": ""}
CRYPT = "inputs/** filter=git-crypt diff=git-crypt\n"


@pytest.fixture
def repo(folder):
    folder.git("init")
    return folder


def staged(repo):
    repo.git("add", "-A")
    return repo.git("diff", "--cached", "--name-only").splitlines()


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "Begin")


def test_moving_in_as_the_screens_say_commits_no_token(repo, site):
    repo.write("2021/day01/main.py", SCRIPT)
    repo.write("2021/day01/input.txt", "10\n20\n30\n")
    commit(repo)
    assert repo.aoc("init", "--yes").code == 0
    repo.write(".env", ENV)
    assert staged(repo) == [".gitignore", "aoc.toml"]
    assert repo.aoc("fetch", env=ENV_ALONE).code == 0
    assert ".env" not in staged(repo)
    assert "2021/day01/input.txt" in repo.git("ls-files")


def test_a_repo_that_is_adopted_with_no_input_at_hand_protects_its_other_clones(repo):
    repo.write("2021/day01/main.py", SCRIPT)
    assert repo.aoc("init", "--yes").code == 0
    commit(repo)
    repo.write(".git/info/exclude", "")  # as in another clone
    repo.write("2021/day01/input.txt", "10\n20\n30\n")
    repo.write("2021/day02/input.txt", "40\n")
    assert staged(repo) == []


@pytest.mark.parametrize("git_comes_first", [True, False])
def test_a_workspace_that_was_made_by_hand(folder, git_comes_first):
    if git_comes_first:
        folder.git("init")
    folder.puzzle(LAMPS, name="aoc2021_day01")
    folder.write(".env", ENV)
    assert folder.aoc("run").code == 0
    folder.git("init")
    rules = [] if git_comes_first else [".gitignore"]
    assert staged(folder) == [*rules, "solutions/aoc2021_day01.py"]


@pytest.mark.parametrize("words", ["run day01", "answer day01 --correct 5", "new day01"])
def test_an_input_that_is_only_named_is_ignored_and_leaves_the_clone_clean(repo, words):
    repo.puzzle(LAMPS, name="day01", text=None, examples="")
    commit(repo)
    assert "inputs/day01.txt" in repo.aoc(*words.split()).text
    assert repo.git("status", "--porcelain") == ""
    repo.write("inputs/day01.txt", "1")
    assert staged(repo) == []


def test_env_is_ignored_once_the_user_is_told_to_make_it(repo):
    repo.puzzle(LAMPS, name="aoc2021_day01", text=None)
    commit(repo)
    assert "aoc login" in repo.aoc("fetch").text
    repo.write(".env", ENV)
    assert staged(repo) == []


@pytest.mark.parametrize("words", ["run", "doctor", "init --yes"])
def test_a_layouts_input_that_was_saved_by_hand(repo, words):
    repo.write("2021/day01/main.py", SCRIPT)
    repo.write("2021/day01/example.txt", "1")
    layout = "solution = '{year}/day{day:02}/main.py'\ninput = '{year}/day{day:02}/input.txt'"
    repo.write("aoc.toml", f"[[layout]]\n{layout}\n")
    repo.write("2021/day01/input.txt", "10\n20\n30\n")
    assert repo.aoc(*words.split()).code == 0
    assert "2021/day01/input.txt" not in staged(repo)
    assert "2021/day01/example.txt" in staged(repo)


@pytest.mark.parametrize("words", ["run --user friend", "doctor"])
def test_a_friends_input_under_the_rules_of_the_first_release(repo, words):
    repo.write(".gitignore", ".env\n/inputs/aoc*\n")
    repo.puzzle(LAMPS, name="aoc2021_day01")
    commit(repo)
    repo.write("inputs/friend/aoc2021_day01.txt", "2")
    assert repo.aoc(*words.split()).code == 0
    assert staged(repo) == []


@pytest.mark.parametrize(
    ("name", "rules"), [(".gitignore", "/inputs/day01.txt\n!*.txt\n"), ("inputs/.gitignore", "!*")]
)
def test_a_rule_that_takes_the_input_back_is_overruled_once(repo, name, rules):
    repo.write(name, rules)
    repo.puzzle(LAMPS, name="day01")
    repo.aoc("run")
    assert "inputs/day01.txt" not in staged(repo)
    before = repo.files()[name]
    repo.aoc("run")
    assert repo.files()[name] == before


@pytest.mark.posix
def test_the_file_behind_a_link_is_the_one_that_is_ignored(repo):
    repo.puzzle(LAMPS, name="day01", text=None)
    repo.write("my [data]/day01.txt", "1")
    (repo.root / "inputs").symlink_to("my [data]")
    repo.aoc("run")
    assert staged(repo) == ["inputs", "solutions/day01.py"]


@pytest.mark.parametrize("rules", ["", "*.txt\n"])
def test_what_git_tracks_or_ignores_already_changes_no_file(repo, rules):
    repo.write(".gitignore", rules)
    repo.puzzle(LAMPS, name="day01")
    commit(repo)
    for words in ("run", "check --real", "list"):
        repo.aoc(*words.split())
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize("works", [True, False])
def test_git_crypt_counts_only_where_this_clone_has_it(repo, lamps, site, works):
    repo.write(".gitattributes", CRYPT)
    commit(repo)
    if works:
        repo.git("config", "filter.git-crypt.clean", "tr 0-9 a-j")
    assert repo.aoc("fetch", 2021, 1).code == 0
    assert ("inputs/aoc2021_day01.txt" in staged(repo)) == works
    assert ".gitignore" not in staged(repo)


@pytest.mark.posix
def test_with_its_rules_in_place_a_run_asks_git_only_what_is_new_and_what_is_staged(repo):
    repo.aoc("init")
    repo.puzzle(LAMPS, name="aoc2021_day01")
    repo.write(".env", ENV)
    repo.aoc("run")  # which gives the new input the rule beside it
    spy = repo.write("../spy/git", f"#!/bin/sh\necho >> {repo.scratch}/asked\n")
    spy.chmod(0o755)
    assert repo.aoc("run", env={"PATH": f"{spy.parent}:{repo.env['PATH']}"}).code == 0
    assert (repo.scratch / "asked").read_text() == "\n\n"


@pytest.mark.parametrize("words", ["fetch 2021 1", "new 2021 2", "submit", "doctor"])
def test_a_token_in_the_example_file_is_named(lamps, site, words):
    lamps.write(".env.example", ENV)
    run = lamps.aoc(*words.split(), env=ENV_ALONE)
    assert ".env.example holds a login token" in run.text
    assert TOKEN[:16] not in run.text
    assert run.code or words.startswith("new")


def test_doctor_finds_a_token_in_the_settings(lamps):
    lamps.write("aoc.toml", f"[puzzle.aoc2021_day01]\nenv = {{ AOC_SESSION = '{TOKEN}' }}")
    run = lamps.aoc("doctor")
    assert run.code == 1
    assert "aoc.toml holds a login token" in run.text


@pytest.mark.posix
def test_doctor_fails_where_no_rule_can_be_added(repo):
    repo.puzzle(LAMPS, name="day01")
    run = repo.aoc("doctor", **room_for(0))
    assert run.code == 1
    assert "git would commit inputs/day01.txt" in run.text


def test_a_placeholder_in_the_example_file_is_no_token(lamps, site):
    lamps.write(".env.example", "AOC_SESSION=paste_your_128_character_session_cookie_here")
    assert lamps.aoc("fetch", 2021, 1).code == 0


@pytest.mark.parametrize("name", ["AOC_SESSION", "MY_COOKIE"])
def test_init_refuses_a_command_that_holds_a_token(folder, name):
    folder.write("2021/day01/main.py", f"import sys\nsys.argv[2]\n{SCRIPT}")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    with Session(folder, "init") as init:
        for question, reply in [
            ("Write this", "y"),
            ("another year and day", "y"),
            ("Command", f"{name}={TOKEN} python 2021/day01/main.py a b"),
            (f"Leave out {name}", ""),
        ]:
            init.expect(question)
            init.type(f"{reply}\n")
        assert init.exit_code() == 0
    assert TOKEN not in folder.read("aoc.toml")


@pytest.mark.parametrize("name", ["aoc2021_day01", "day01"])
@pytest.mark.parametrize(("lines", "is_saved"), [(12, False), (200, True)])
def test_stress_saves_at_most_a_tenth_of_the_input(folder, name, lines, is_saved):
    source = """
        def part1(text): return min(len(text.split()), 3)
        def plain(text): return len(text.split())
        VARIANTS = {"part1": [plain]}
    """
    folder.puzzle(source, name=name, text="\n".join("x" * lines), examples="")
    run = folder.aoc("stress", "--seed", 1, "--save")
    assert ("example" in tomllib.loads(folder.read(f"solutions/{name}.toml"))) == is_saved, run
    if not is_saved:
        assert folder.read(f".aoc/stress/{name}.min.txt").split() == ["x"] * 4


@pytest.mark.parametrize("text", ["qzmvkrwt", "312051", "qz mv\nkrwt"])
@pytest.mark.parametrize("failure", ["{}[key]", "int(key + ' x')"])
def test_a_log_never_has_the_whole_input(folder, text, failure):
    folder.puzzle(f"def part1(key):\n    return {failure}", text=text)
    for run in (folder.aoc("run"), folder.aoc("run", "--json")):
        assert "<the input>" in run.text
        assert text[-4:] not in run.text


def test_a_failure_after_the_answers_keeps_the_input_out_of_a_log(folder):
    source = """
        def part1(key): return 11
        def part2(key): return 22
        key = open("input.txt").read().strip()
        print(part1(key))
        print(part2(key))
        int(key)
    """
    layout = 'solution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"'
    folder.write("aoc.toml", f"[[layout]]\n{layout}\n")
    folder.write("2021/day01/main.py", source)
    folder.write("2021/day01/input.txt", "qzmvkrwt\n")
    for run in (folder.aoc("run"), folder.aoc("run", "--json")):
        assert "failed afterwards" in run.text
        assert "qzmvkrwt" not in run.text


@pytest.mark.posix
def test_a_cancelled_run_keeps_the_input_out_of_a_log(folder):
    source = """
        def part1(key):
            open("spinning", "w").close()
            while key: len(key)
    """
    folder.puzzle(source, text="qzmvkrwt")
    process = folder.start("run")
    wait_until((folder.root / "spinning").exists)
    process.terminate()
    run = folder.finish(process)
    assert "Interrupted in" in run.text
    assert "qzmvkrwt" not in run.text


def test_a_terminal_has_the_whole_input(folder):
    folder.puzzle("def part1(key):\n    return {}[key]", text="qzmvkrwt")
    with Session(folder, "run") as run:
        run.expect("where key = 'qzmvkrwt'")


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("raise ValueError('-' * 3740 + secret + '-' * 9000)", "run --json"),
        ("print(secret + '-' * 15950); return 1 / 0", "check"),
    ],
)
def test_a_token_that_was_cut_short_is_still_hidden(folder, way, words):
    source = f"def part1(_):\n    secret = open('.env').read().strip()\n    {way}"
    folder.puzzle(source, examples="[[example]]\ninput = '1'\npart1 = 1")
    folder.puzzle(LAMPS, name="other")
    folder.write(".env", ENV)
    run = folder.aoc(*words.split())
    assert "<secret>" in run.text
    assert TOKEN[:16] not in run.text


def test_the_lines_to_pick_from_hide_a_token(folder):
    folder.write("2021/day01/main.py", f"print('-' * 130, open('.env').read())\n{SCRIPT}")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.aoc("init", "--yes")
    folder.write(".env", ENV)
    run = folder.aoc("run", 2021, 1, "--pick", env={"COLUMNS": "300"})
    assert "<secret>" in run.text
    assert TOKEN[:16] not in run.text


@pytest.fixture
def moved_in(repo):
    repo.write("2021/day01/main.py", SCRIPT)
    repo.write("2021/day01/input.txt", "10\n20\n30\n")
    repo.aoc("init", "--yes")
    commit(repo)
    return repo


@pytest.mark.parametrize("is_deleted", [False, True])
@pytest.mark.parametrize("words", ["run 2021 2", "fetch 2021 2", "submit 2021 2", "doctor"])
def test_a_tracked_placeholder_must_be_untracked_first(moved_in, site, words, is_deleted):
    moved_in.write("2021/day02/main.py", SCRIPT.replace("01", "02"))
    placeholder = moved_in.write("2021/day02/input.txt", "")
    moved_in.git("add", "-f", "2021/day02")
    commit(moved_in)
    if is_deleted:
        placeholder.unlink()
    run = moved_in.aoc(*words.split())
    assert run.code
    assert "git rm --cached" in run.text
    assert not moved_in.files().get("2021/day02/input.txt")

    moved_in.git("rm", "--cached", "2021/day02/input.txt")
    placeholder.write_text("5\n")
    moved_in.git("add", "-A")
    assert "2021/day02/input.txt" not in moved_in.git("ls-files")


def test_the_rules_outlive_a_stash_and_an_old_branch(moved_in):
    moved_in.write(".env", ENV)
    moved_in.git("rm", ".gitignore")
    assert staged(moved_in) == [".gitignore"]


def test_a_clone_gets_its_rules_whatever_gitignore_says_and_stays_clean(repo, site):
    repo.write(".gitignore", ".env\n")
    repo.puzzle(LAMPS, name="aoc2021_day01", text=None)
    commit(repo)
    repo.write(".env", ENV)
    assert repo.aoc("run", 2021, 1).code == 0
    assert repo.git("status", "--porcelain") == ""
    repo.git("rm", ".gitignore")
    assert staged(repo) == [".gitignore"]


def test_a_days_folder_that_gets_a_title(moved_in):
    moved_in.git("mv", "2021/day01", "2021/day01-lamps")
    assert "2021/day01-lamps/input.txt" not in staged(moved_in)


def test_a_file_that_is_given_before_the_download(repo):
    repo.puzzle(LAMPS, name="aoc2021_day01", text=None)
    commit(repo)
    for name in ("input.txt", "example.txt"):
        repo.write(name, "10\n20\n30\n")
        assert repo.aoc("run", "--input", name).code == 0
    assert staged(repo) == ["example.txt"]


def test_a_download_finds_the_copy_that_was_saved_before(repo, site):
    repo.puzzle(LAMPS, name="aoc2021_day01", text=None)
    commit(repo)
    repo.write("mine.txt", b"10\r\n20\r\n30")
    assert repo.aoc("fetch", 2021, 1).code == 0
    assert staged(repo) == []


@pytest.mark.parametrize("is_moved", [False, True])
def test_doctor_finds_a_real_input_under_any_name(moved_in, is_moved):
    moved_in.aoc("answer", 2021, 1, "--correct", 60)
    moved_in.write("notes/lamps", "10\n20\n30\n")
    if is_moved:
        (moved_in.root / "2021/day01/input.txt").unlink()
    run = moved_in.aoc("doctor")
    assert "notes/lamps" not in staged(moved_in)
    assert "a real input in notes/lamps" in run.text


def test_tomorrows_input_in_a_layout(moved_in):
    moved_in.write("2021/day12/input.txt", "5\n")
    moved_in.write("2021/day12/example.txt", "1\n")
    assert staged(moved_in) == ["2021/day12/example.txt"]


def test_a_copy_of_the_real_input_that_is_given(moved_in):
    moved_in.write("copy.txt", "10\n20\n30\n")
    moved_in.write("small.txt", "1\n")
    for name in ("copy.txt", "small.txt"):
        moved_in.aoc("run", 2021, 1, "--input", name)
    assert staged(moved_in) == ["small.txt"]


def test_the_copies_that_editors_make_of_env(moved_in):
    for name in (".env~", ".env.txt", ".env.swp", "#.env#"):
        moved_in.write(name, ENV)
    moved_in.write(".env.example", "AOC_SESSION=\n")
    assert staged(moved_in) == [".env.example"]


def test_the_draft_of_a_download_that_was_killed(moved_in, site):
    (moved_in.write("2021/day01/input.txt", "")).unlink()
    assert moved_in.aoc("fetch", 2021, 1).code == 0
    moved_in.write("2021/day01/input.txt.4242.tmp", "10\n20\n")
    assert not [name for name in staged(moved_in) if "input" in name]
