"""An input file that the records show to be another text is named, and its time is not saved."""

import pytest

from harness import ONE_BATCH
from terminal import Session

INPUT = "inputs/aoc2021_day01.txt"
CUT = "10\n20\n"
NOTE = f"{INPUT} is not the input"


def save(folder, *words):
    return folder.aoc("bench", "--part", 1, "--budget", 0.01, "--save", *words, env=ONE_BATCH)


@pytest.fixture(params=["downloaded", "answered"])
def known(lamps, site, request):
    """`lamps`, with one kind of evidence of what its input is."""
    if request.param == "downloaded":
        lamps.aoc("run", 2021, 1)
    else:
        lamps.write(INPUT, "10\n20\n30\n")
        lamps.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    return lamps


def test_run_names_an_input_that_was_cut_short(known):
    assert NOTE not in known.aoc("run").text
    known.write(INPUT, CUT)
    run = known.aoc("run", "--part", 2)
    assert NOTE in run.text
    assert "aoc fetch 2021 1" in run.text


def test_the_next_step_mends_it(known):
    known.write(INPUT, CUT)
    (known.root / INPUT).rename(known.home / "aside.txt")
    known.aoc("fetch", 2021, 1)
    assert NOTE not in known.aoc("run").text


def test_watch_names_it(known):
    known.write(INPUT, CUT)
    with Session(known, "watch") as watch:
        watch.expect(NOTE)


def test_its_time_is_saved_only_once_it_has_an_answer(known):
    save(known)
    before = known.read("timings.toml")
    known.write(INPUT, CUT)
    assert NOTE in save(known).text
    assert known.read("timings.toml") == before
    known.aoc("answer", 2021, 1, "--part", 1, "--correct", 30)
    assert "Saved 1 time" in save(known).text


def test_a_friends_input_is_not_judged_by_the_owners_records(known):
    known.write("inputs/ada/aoc2021_day01.txt", CUT)
    assert "is not the input" not in known.aoc("run", "--user", "ada").text
    assert "Saved 1 time" in save(known, "--user", "ada").text


def test_the_input_of_ones_own_puzzle_may_be_edited(folder):
    folder.puzzle("def part1(text): return len(text)", text="abc")
    folder.aoc("answer", "demo", "--correct", 3)
    folder.write("inputs/demo.txt", "ab")
    assert "is not the input" not in folder.aoc("run").text
    assert "Saved 1 time" in save(folder).text


@pytest.mark.parametrize("text", [CUT, "2\n3\n4\n"])
def test_doctor_names_it(known, text):
    assert NOTE not in known.aoc("doctor").text
    known.write(INPUT, text)
    run = known.aoc("doctor")
    assert run.code != 0
    assert NOTE in run.text


@pytest.fixture
def solved(folder):
    folder.write(INPUT, "10\n20\n30\n")
    folder.write(
        "solutions/aoc2021_day01.py",
        "def part1(text): return sum(map(int, text.split()))\n"
        "def part2(text): return max(map(int, text.split()))\n",
    )
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 30)
    return folder


@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize("text", [CUT, ""])
def test_a_parts_own_file_hides_no_known_answer(solved, site, part, text):
    own = f"inputs/aoc2021_day01.part{part}.txt"
    solved.write(own, text)
    run = solved.aoc("check", "--real")
    assert run.code == 1
    assert own in run.text and f"reads {INPUT}" in run.text
    assert solved.aoc("check", "--real", "--part", 3 - part).code == 0
    solved.write(own, solved.read(INPUT))
    assert solved.aoc("check", "--real").code == 0


def test_each_part_is_recorded_anew(solved, site):
    solved.write(INPUT, CUT)
    solved.aoc("answer", 2021, 1, "--part", 1, "--correct", 30)
    run = solved.aoc("check", "--real")
    assert run.code == 1
    assert "known for part 2, but for another text" in run.text
    solved.aoc("answer", 2021, 1, "--part", 2, "--correct", 20)
    assert solved.aoc("check", "--real").code == 0
