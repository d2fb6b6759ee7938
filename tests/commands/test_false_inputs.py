"""An input's place may hold no input, or yesterday's; and an input may lie under any name."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
SCRIPT = "print('Part 1:', sum(map(int, open('input.txt'))))\n"
MODULE = "def part1(text):\n    return sum(map(int, text.split()))\n"
YESTERDAY = "2021/day01/input.txt"
TODAY = "2021/day02/input.txt"
OLD = "3\n13\n77\n"
DOWNLOAD = "10\n20\n30\n"
DOUBT = "holds the input of 2021 day 1"
LONG = "".join(f"{number}\n" for number in range(1, 900, 3))


@pytest.fixture
def copied(repo, site):
    """A repo after `cp -r day01 day02`."""
    repo.write("aoc.toml", LAYOUT)
    for day in ("day01", "day02"):
        repo.write(f"2021/{day}/main.py", SCRIPT)
        repo.write(f"2021/{day}/input.txt", OLD)
    return repo


def taken_by_git(repo):
    repo.git("add", "-A")
    return repo.git("ls-files")


def test_a_run_on_yesterdays_input_says_so(copied):
    assert f"{TODAY} {DOUBT}" in copied.aoc("run", 2021, 2).text


def test_so_does_one_that_fails_on_it(copied):
    copied.write("2021/day02/main.py", "print(open('input.txt').read().split(',')[1])")
    assert DOUBT in copied.aoc("run", 2021, 2).text


def test_so_does_one_in_a_native_workspace(folder, site):
    folder.puzzle(MODULE, name="aoc2021_day01", text=OLD)
    folder.puzzle(MODULE, name="aoc2021_day02", text=OLD)
    assert DOUBT in folder.aoc("run", 2021, 2).text


def test_the_original_is_neither_doubted_nor_replaced(copied):
    assert "holds the input" not in copied.aoc("run", 2021, 1).text
    copied.aoc("fetch", 2021, 1)
    assert copied.read(YESTERDAY) == OLD


def test_a_record_shows_that_the_later_day_is_the_original(copied):
    copied.aoc("answer", 2021, 2, "--part", 1, "--correct", 93)
    assert "holds the input of 2021 day 2" in copied.aoc("run", 2021, 1).text


@pytest.mark.parametrize("command", [("new", 2021, 2), ("fetch", 2021, 2), ("fetch",)], ids=str)
@pytest.mark.parametrize("text", [OLD, "", "\n"])
def test_a_copy_or_an_empty_file_gets_the_download(copied, command, text):
    copied.write(TODAY, text)
    assert copied.aoc(*command).code == 0
    assert copied.read(TODAY) == DOWNLOAD
    assert copied.read(YESTERDAY) == OLD


def test_the_last_copy_of_an_input_is_doubted_and_kept(copied):
    copied.aoc("answer", 2021, 1, "--part", 1, "--correct", 93)
    copied.write(YESTERDAY, "1\n")
    copied.aoc("fetch", 2021, 2)
    assert copied.read(TODAY) == OLD
    assert DOUBT in copied.aoc("run", 2021, 2).text


def test_an_empty_file_that_git_tracks_is_not_filled(copied):
    copied.write(TODAY, "")
    copied.git("add", TODAY)
    assert copied.aoc("fetch", 2021, 2).code == 2
    assert copied.read(TODAY) == ""


def test_the_one_file_that_each_day_opens_is_its_input(repo, site):
    for day in (1, 2):
        repo.write(f"2021/day0{day}/main.py", SCRIPT.replace("input.txt", "lamps.csv"))
        repo.write(f"2021/day0{day}/lamps.csv", f"{day}\n10\n")
    repo.aoc("init", "--yes")
    assert "lamps.csv" not in taken_by_git(repo)
    assert repo.aoc("run", "--part", 1, "--json").column("answer") == ["11", "12"]


@pytest.fixture
def cached(repo, site):
    """A repo whose helper keeps the inputs in a hidden folder."""
    repo.write("util.py", "def get(day):\n    return open(f'.cache/2021_{day}').read()\n")
    for day in (1, 2):
        script = f"from util import get\nprint('Part 1:', sum(map(int, get({day}).split())))\n"
        repo.write(f"day{day}.py", script)
        repo.write(f".cache/2021_{day}", f"{LONG}{day}\n")
    return repo


def test_init_keeps_a_helpers_cache_from_git(cached):
    cached.aoc("init", "--yes", "--year", 2021)
    assert ".cache" not in taken_by_git(cached)


def test_a_hidden_file_that_equals_the_input_is_the_input(cached):
    cached.aoc("init", "--yes", "--year", 2021)
    cached.write("inputs/aoc2021_day01.txt", f"{LONG}1\n")
    assert cached.aoc("run", 2021, 1, "--part", 1, "--json").column("answer") == ["134851"]


def test_a_hidden_file_that_is_read_in_its_place_is_named_and_private(copied):
    copied.write("2021/day01/main.py", SCRIPT.replace("input.txt", ".kept/lamps"))
    copied.write("2021/day01/.kept/lamps", LONG)
    assert "It read 2021/day01/.kept/lamps" in copied.aoc("run", 2021, 1).text
    assert ".kept/lamps" not in taken_by_git(copied)
