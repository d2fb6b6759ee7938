"""Git takes no input of anyone's, and no token that the environment has from a file."""

import pytest

from harness import LAMPS
from stand_in import TOKEN

DAY = "aoc2021_day01"
LONG_INPUT = "1234\n" * 300
ENVRC = f"export AOC_SESSION={TOKEN}\n"


@pytest.fixture
def repo(folder):
    folder.git("init")
    folder.puzzle(LAMPS, name=DAY, text=LONG_INPUT)
    return folder


def would_be_added(repo):
    return repo.git("ls-files", "--others", "--exclude-standard").splitlines()


def test_a_friends_input_is_ignored_while_ones_own_is_at_hand(repo):
    repo.write("bob.txt", "7\n8\n")
    assert repo.aoc("run", "--input", "bob.txt").code == 0
    assert "bob.txt" not in would_be_added(repo)


def test_a_later_parts_notes_are_ignored_while_the_first_parts_are_at_hand(repo):
    repo.puzzle(LAMPS, name="ec2024_quest05", text=None)
    repo.write("inputs/ec2024_quest05.part1.txt", "1\n2\n")
    repo.write("notes.txt", "7\n8\n")
    assert repo.aoc("run", "ec", 2024, 5, "--part", 2, "--input", "notes.txt").code == 0
    assert "notes.txt" not in would_be_added(repo)


def test_a_known_input_is_ignored_even_under_an_examples_name(repo):
    repo.write(f"inputs/bob/{DAY}.txt", "7\n8\n")
    repo.write("test.txt", "7\n8\n")
    repo.aoc("run", "--input", "test.txt")
    assert "test.txt" not in would_be_added(repo)


@pytest.mark.parametrize(
    ("text", "is_private"),
    [("7\n8\n", True), ("4321\n" * 310, True), ("2\n3\n", False), ("1\n" * 5000, False)],
    ids=["a user's", "as long as the input", "an example", "a large test"],
)
def test_an_examples_file_is_ignored_if_it_may_be_an_input(repo, text, is_private):
    repo.write(f"inputs/bob/{DAY}.txt", "7\n8\n")
    repo.write("solutions/big.txt", text)
    repo.write(f"solutions/{DAY}.toml", '[[example]]\ninput_file = "big.txt"\npart1 = 1')
    repo.aoc("check")
    assert ("solutions/big.txt" not in would_be_added(repo)) == is_private


@pytest.mark.parametrize("workspace", ["", "python"])
def test_an_envrc_with_a_token_is_ignored(repo, workspace):
    repo.write("python/solutions/demo.py", LAMPS)
    repo.write(".envrc", ENVRC)
    repo.aoc("list", cwd=workspace)
    assert ".envrc" not in would_be_added(repo)


def test_an_envrc_with_no_token_can_be_committed(repo, site):
    repo.write(".envrc", "export AOC_SESSION=$(pass show advent-of-code/session)\n")
    assert repo.aoc("doctor").code == 0
    assert ".envrc" in would_be_added(repo)


def test_a_token_is_not_used_while_git_tracks_its_envrc(repo, site):
    repo.git("add", repo.write(".envrc", ENVRC))
    run = repo.aoc("fetch", 2021, 1)
    assert run.code == 2
    assert "git rm --cached -f .envrc" in run.text


@pytest.mark.parametrize("is_tracked", [False, True])
def test_doctor_finds_the_token_in_any_file(repo, site, is_tracked):
    script = repo.write("get.sh", f"curl -b session={TOKEN}\n")
    if is_tracked:
        repo.git("add", script)
    run = repo.aoc("doctor")
    assert run.code == 1
    assert "a login token in get.sh" in run.text
    assert TOKEN not in run.text
