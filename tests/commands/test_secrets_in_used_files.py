"""Git ignores whatever a run loads, reads or writes, for as long as that holds a secret."""

import json
import sys

import pytest

from harness import wait_until
from repos import DAY, INPUT, SOLUTION, SUM, commit, real, taken
from stand_in import TOKEN

HELPER = "solutions/_download.py"
EXAMPLES = f"solutions/{DAY}.toml"
EXAMPLE = '[[example]]\ninput = "1 2"\npart1 = 3\n'
PICKLES = """
import pickle
def parse(text):
    if len(text) > 1000:
        with open("state.pkl", "wb") as file:
            pickle.dump({"text": text, "step": 7}, file)
        with open("dump.txt", "w") as file:
            file.write(text)
    return text
"""
STRESSED = """
def part1_slow(text): return sum(map(int, text.split()))
def generate(rng, size): return "1 2"
"""


@pytest.fixture
def used(native, site):
    """Give a workspace in which the first run's sweep is over."""
    site.inputs[TOKEN] = real(1)
    native.write(INPUT, real(1))
    native.write(EXAMPLES, EXAMPLE)
    native.aoc("run", DAY)
    commit(native)
    return native


def import_a_token(repo):
    repo.write(HELPER, f"COOKIES = ['{TOKEN}']\n")
    repo.write(SOLUTION, f"import _download\n{SUM}\n{STRESSED}")


@pytest.mark.parametrize("command", ["run", "check", "bench", "why", "repl", "stress", "submit"])
def test_a_token_in_an_imported_helper(used, command):
    import_a_token(used)
    options = {"stress": ["--rounds", 3]}.get(command, [])
    run = used.aoc(command, DAY, *options)
    assert HELPER not in taken(used)
    assert run.text.count(f"There is a token in {HELPER}") == 1


def test_a_token_under_pytest(used):
    import_a_token(used)
    run = used.aoc("--aoc", command=(sys.executable, "-m", "pytest"), launch=True)
    assert HELPER not in taken(used)
    assert f"There is a token in {HELPER}" in run.text


def test_a_token_that_is_saved_under_watch(used):
    used.write(SOLUTION, f"open('began', 'w').close()\n{SUM}")
    used.start("watch", DAY)
    wait_until((used.root / "began").exists, 10)
    import_a_token(used)
    wait_until(lambda: HELPER not in taken(used), 10)


@pytest.mark.parametrize("command", ["run", "repl"])
def test_a_pickle_and_a_copy_of_the_input(used, command):
    used.write(SOLUTION, f"{PICKLES}\n{SUM}")
    run = used.aoc(command, DAY)
    assert (used.root / "state.pkl").exists()
    assert taken(used) == []
    assert "a real input in dump.txt" in run.text


def test_why_leaves_git_no_pickle_and_no_copy(used):
    used.write(SOLUTION, f"{PICKLES}\n{SUM}")
    used.aoc("why", DAY)
    assert list(used.root.glob(".aoc/example-files/**/state.pkl"))
    assert taken(used) == []


def test_doctor_does_not_advise_adding_the_pickle(used):
    used.write(SOLUTION, f"{PICKLES}\n{SUM}")
    used.aoc("run", DAY)
    run = used.aoc("doctor")
    assert run.code == 0
    assert "git add -f" not in run.text


def test_a_second_run_names_nothing_and_takes_no_lock(used):
    import_a_token(used)
    used.write(SOLUTION, f"import _download\n{PICKLES}\n{SUM}")
    assert "state.pkl" in used.aoc("run", DAY).text
    run = used.aoc("run", DAY, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "aocrun.workspace.holders" in run.text
    assert "filelock" not in run.text
    assert "git now ignores" not in run.text


@pytest.mark.parametrize("secret", [TOKEN, real(1)], ids=["token", "input"])
def test_code_is_taken_again_once_it_is_clean(used, secret):
    used.write(HELPER, f"KEPT = '''{secret}'''\n")
    used.write(SOLUTION, f"import _download\n{SUM}")
    assert f"Take it out of {HELPER}" in used.aoc("run", DAY).text
    assert taken(used) == []
    assert f"git ignores {HELPER} for a" in used.aoc("check").text
    used.write(HELPER, "KEPT = ''\n")
    used.aoc("run", DAY)
    assert taken(used) == [HELPER]


def test_new_examples_are_taken_again_once_they_are_clean(used):
    used.git("rm", "--cached", EXAMPLES)
    used.write(EXAMPLES, f"{EXAMPLE}[[example]]\ninput = {json.dumps(real(1))}\n")
    assert f"Take it out of {EXAMPLES}" in used.aoc("check").text
    assert taken(used) == []
    used.write(EXAMPLES, EXAMPLE)
    used.aoc("check")
    assert taken(used) == [EXAMPLES]


def test_code_stays_ignored_while_its_input_cannot_be_searched_for(used):
    used.write(HELPER, f"KEPT = '''{real(1)}'''\n")
    used.aoc("check")
    (used.root / INPUT).unlink()
    used.aoc("check")
    assert taken(used) == []


def test_a_token_in_a_tracked_solution_is_named(used):
    used.write(SOLUTION, f"COOKIES = ['{TOKEN}']\n{SUM}")
    assert f"a token in {SOLUTION}, which git tracks" in used.aoc("run", DAY).text


@pytest.mark.parametrize(
    ("name", "secret", "command"),
    [
        (SOLUTION, real(1), "run"),
        (SOLUTION, TOKEN, "run"),
        ("NOTES.md", real(1), "check"),
        ("NOTES.md", TOKEN, "check"),
        (".env.example", f"AOC_SESSION={TOKEN}", "check"),
        ("test_input.txt", real(1), "check"),
    ],
    ids=["in code", "token in code", "in notes", "token in notes", "copied .env", "in an example"],
)
def test_a_secret_in_a_tracked_file_is_named_by_each_command(used, name, secret, command):
    used.write("NOTES.md", "Notes\n")
    used.write("test_input.txt", "1 2\n")
    commit(used)
    used.write(name, f'{SUM}\nPASTED = """\n{secret}"""\n')
    for _ in range(2):
        assert used.aoc(command, DAY).text.count(f" in {name}") == 1


def test_an_input_that_was_committed_in_the_code_is_named_only_once(used):
    used.write(SOLUTION, f'{SUM}\nPASTED = """\n{real(1)}"""\n')
    commit(used)
    used.aoc("run", DAY)
    used.write(SOLUTION, used.read(SOLUTION) + "# tidied\n")
    assert "a real input" not in used.aoc("check", DAY).text
