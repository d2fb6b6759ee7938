"""A real input or a token stays out of git wherever it has got to, and nothing else does."""

import pytest

from harness import wait_until
from repos import DAY, INPUT, SOLUTION, SUM, commit, real, taken
from stand_in import TOKEN
from terminal import Session

SCRIPT = "print(sum(map(int, open({!r}))))"
EXAMPLE = '[[example]]\ninput = "1 2"\npart1 = 3'


def adopt(repo, script, input_name, *, with_inputs_tracked=False):
    for day in (1, 2):
        repo.write(script.format(day), SCRIPT.format(input_name.format(day).rpartition("/")[2]))
        repo.write(input_name.format(day), real(day))
    if with_inputs_tracked:
        commit(repo)
    assert repo.aoc("init", "--yes", "--year", 2021).code == 0


def move(repo, pattern, folder):
    (repo.root / folder).mkdir()
    for path in list(repo.root.glob(pattern)):
        path.rename(repo.root / folder / path.name)


def texts_taken(repo):
    return [name for name in taken(repo) if name.endswith(".txt")]


def test_an_input_outlasts_a_stock_gitignore_from_before_git_init(folder, site):
    folder.aoc("init")
    folder.aoc("new", 2021, 1)
    folder.git("init")
    folder.write(".gitignore", "__pycache__/\n.env\n")
    assert folder.read(INPUT)
    assert INPUT not in taken(folder)


def test_a_solutions_data_file_is_no_input(native):
    native.write("solutions/data.txt", "a b c\n")
    native.write(SOLUTION, f"WORDS = open('solutions/data.txt').read()\n{SUM}")
    assert native.aoc("run", DAY).code == 0
    assert taken(native) == ["solutions/data.txt"]


def test_a_damaged_memo_stops_no_check(native):
    native.write(f"solutions/{DAY}.toml", EXAMPLE)
    native.write(".aoc/holders.json", "{")
    assert native.aoc("check").code == 0


def test_git_is_not_started_for_each_days_example(native):
    def starts_of_git(days):
        for day in range(1, days + 1):
            examples = f'[[example]]\ninput_file = "{day}.txt"\npart1 = 3'
            native.puzzle(SUM, name=f"aoc2021_day0{day}", text=None, examples=examples)
            native.write(f"solutions/{day}.txt", "1 2")
        trace = native.scratch / f"git-{days}.txt"
        assert native.aoc("check", env={"GIT_TRACE": str(trace)}).code == 0
        return trace.read_text().count("built-in: git")

    starts_for_one = starts_of_git(1)
    assert starts_of_git(6) <= starts_for_one


@pytest.mark.parametrize(
    "command",
    [
        ("run", DAY),
        ("check",),
        ("doctor",),
        ("init",),
        ("fetch",),
        ("new", 2021, 1),
        ("submit", DAY, "--answer", 5, "--force"),
    ],
)
def test_a_copy_of_an_input_is_ignored_and_named(native, site, command):
    native.write(f"solutions/{DAY}.toml", EXAMPLE)
    native.write(INPUT, real(1))
    native.write("notes/scratch.txt", real(1))
    native.write("test.txt", real(1).strip())
    native.write("notes/other.txt", real(2))
    run = native.aoc(*command)
    assert texts_taken(native) == ["notes/other.txt"]
    assert "notes/scratch.txt" in run.text


def test_a_copy_is_ignored_when_a_watch_starts(native):
    native.write("scratch.txt", native.read(INPUT))
    native.start("watch", DAY)
    wait_until(lambda: not texts_taken(native), 10)


def test_a_copy_that_is_made_during_a_watch_is_ignored_at_its_end(native):
    with Session(native, "watch", DAY) as watch:
        watch.expect("q quits")
        native.write("scratch.txt", native.read(INPUT))
        watch.type("q")
        assert watch.exit_code() == 0
    assert texts_taken(native) == []


def test_a_copy_that_is_made_during_a_watch_is_ignored_after_a_star(native, site):
    with Session(native, "watch", DAY) as watch:
        watch.expect("s submits")
        native.write("scratch.txt", native.read(INPUT))
        watch.type("s")
        wait_until(lambda: (native.root / "answers.toml").exists(), 10)
        wait_until(lambda: not texts_taken(native), 10)
    assert 'part1 = "60"' in native.read("answers.toml")


def test_a_fresh_clone_knows_an_input_by_its_recorded_answer(native):
    native.aoc("answer", DAY, "--part", 1, "--correct", 60)
    (native.root / INPUT).unlink()
    native.write("scratch.txt", "10\r\n20\r\n30\r\n")
    native.aoc("check")
    assert texts_taken(native) == []


def test_an_example_in_the_inputs_place_leaves_its_own_file_to_git(native):
    native.write("solutions/sample.txt", native.read(INPUT))
    native.aoc("check")
    assert texts_taken(native) == ["solutions/sample.txt"]


def test_the_data_of_a_puzzle_with_no_site_is_left_to_git(native):
    native.puzzle(SUM, text=real(1))
    native.write("cases/long.txt", real(1))
    native.aoc("answer", "demo", "--part", 1, "--correct", 60)
    native.aoc("check")
    assert texts_taken(native) == ["cases/long.txt"]


@pytest.mark.parametrize(("text", "is_taken"), [("1 2\n", True), (real(2), False)], ids=["1", "2"])
def test_a_file_for_examples_is_taken_once_it_holds_one_again(native, text, is_taken):
    native.write(INPUT, real(1))
    native.write("test.txt", real(1))
    native.aoc("run", DAY)
    assert texts_taken(native) == []
    native.write("test.txt", text)
    native.aoc("check")
    assert ("test.txt" in taken(native)) == is_taken


def test_check_ignores_a_new_file_with_a_token(native, site):
    native.write("curl.txt", f"curl -b {TOKEN}")
    assert "curl.txt" in native.aoc("check").text
    assert texts_taken(native) == []


@pytest.mark.parametrize(
    ("script", "input_name"),
    [("day0{}.py", "day0{}.txt"), ("day{}/main.py", "day{}/input.txt")],
)
def test_days_that_move_into_a_years_folder(repo, script, input_name):
    for day in (1, 2):
        repo.write(f"day{day}/.gitignore", "")
    adopt(repo, script, input_name)
    for day in (1, 2):
        repo.write(f"day{day}/.gitignore", "target\n")
    move(repo, "day*", "2021")
    others = [f"{folder}/{input_name.format(1)}" for folder in ("answers", "examples")]
    for name in others:
        repo.write(name, "7\n")
    assert texts_taken(repo) == others


def test_inputs_that_have_moved_anywhere_are_known_again(repo):
    adopt(repo, "day0{}.py", "day0{}.txt")
    move(repo, "day*.txt", "old")
    repo.aoc("check")
    assert texts_taken(repo) == []


def test_a_clone_ignores_inputs_that_were_tracked_at_init(repo):
    adopt(repo, "2021/day0{}/main.py", "2021/day0{}/input.txt", with_inputs_tracked=True)
    repo.git("rm", "--cached", "2021/day01/input.txt", "2021/day02/input.txt")
    commit(repo)
    clone = repo.scratch / "clone"
    repo.git("clone", ".", clone)
    (clone / "2021/day01/input.txt").write_text(real(1))
    assert repo.git("-C", clone, "status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("size", "words"), [(10**4, "in day1, so git now ignores"), (2 * 10**7, "inside day1")]
)
def test_doctor_finds_an_input_in_a_program(native, site, size, words):
    native.write(INPUT, real(1))
    (native.root / "day1").write_bytes(b"\xff\0" * (size // 2) + real(1).encode() + b"\0")
    assert f"a real input {words}" in native.aoc("doctor").text
