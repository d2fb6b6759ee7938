"""What saves time and typing on the night: early rows, short names, labelled prints."""

import os
import shutil
from textwrap import dedent

import pytest

from harness import LAMP_EXAMPLE, LAMPS
from terminal import Session

WAITS = "import os, time\ndef wait():\n    while not os.path.exists('go'): time.sleep(0.01)\n"


@pytest.mark.parametrize("terminal", [True, False])
def test_part_1_shows_while_part_2_runs(folder, terminal):
    folder.puzzle(WAITS + "def part1(text): return 1111\ndef part2(text): return wait() or 2222")
    with Session(folder, "run", terminal=terminal) as run:
        run.expect("1111")
        folder.write("go", "")
        run.expect("2222")
        assert run.exit_code() == 0
        assert run.text.count("1111") == run.text.count("Answer") == 1


def test_the_rows_of_many_puzzles_come_early_and_in_order(folder):
    for name, body in {"a": "1111", "b": "wait() or 2222", "c": "open('c', 'w') and 3333"}.items():
        folder.puzzle(WAITS + f"def part1(text): return {body}", name=name)
    with Session(folder, "run", "--jobs", 2) as run:
        run.expect("1111")
        run.expect("b part 1")
        assert "3333" not in run.text
        folder.write("go", "")
        run.expect(r"(?s)2222.*3333.*Total")


def test_the_puzzles_that_were_slow_start_first(folder):
    # Each start leaves a folder, since jobs that share a file are run again.
    log = "import os, time\ndef note(name): os.makedirs(f'log/{time.time_ns()}-{name}')\n"
    for name in "abc":
        folder.puzzle(log + f"def part1(text): return note('{name}') or 1", name=name)
    slow = "def part{0}(text): return note('z{0}') or time.sleep(0.6) or {0}\n"
    folder.puzzle(log + slow.format(1) + slow.format(2), name="z")
    first = folder.aoc("run", "--jobs", 2, "--json")
    assert min(os.listdir(folder.root / "log")).endswith(("-a", "-b"))
    shutil.rmtree(folder.root / "log")
    # These would fill both workers for ever, if they started first.
    waits = (
        "def part1(text):\n    note('quick')\n    while 'z1' not in str(os.listdir('log')): pass\n"
    )
    for name in "abc":
        folder.puzzle(log + waits + "    return 1", name=name)
    second = folder.aoc("run", "--jobs", 2, "--json", "--timeout", 10)
    started = os.listdir(folder.root / "log")
    assert second.code == 0
    assert len(started) == 5
    assert second.column("puzzle") == first.column("puzzle") == list("abczz")
    folder.write(".aoc/durations.json", "{broken")
    assert folder.aoc("run", "--jobs", 2).code == 0
    assert folder.read(".aoc/durations.json") == "{broken"


def test_a_slow_puzzle_that_no_longer_loads_fails_once_whichever_part_is_asked_for(folder):
    folder.puzzle(LAMPS, name="a")
    folder.puzzle("raise KeyError\ndef part1(text): return 1", name="z")
    folder.write(".aoc/durations.json", '{"format": 1, "seconds": {"z": {"1": 5, "2": 5}}}')
    for part in ([], ["--part", 1], ["--part", 2]):
        run = folder.aoc("run", "--jobs", 2, "--json", *part)
        assert run.code == 1
        assert [row["status"] for row in run.rows if row["puzzle"] == "z"] == ["error"]


def test_last_and_a_bare_day_follow_the_solution_edited_last(folder):
    for age, name in enumerate(["lamps", "aoc2019_day03", "aoc2021_day15", "aoc2019_day15"]):
        folder.puzzle(LAMPS, name=name, examples=LAMP_EXAMPLE)
        os.utime(folder.root / f"solutions/{name}.py", (1000 - age, 1000 - age))
    for command in (["run"], ["check"], ["bench", "--budget", 0.01]):
        assert set(folder.aoc(*command, "--last", "--json").column("puzzle")) == {"lamps"}
    assert "is 2019 day 3" not in folder.aoc("run", 3).text  # no other year has one
    run = folder.aoc("run", 15, "--json")
    assert set(run.column("puzzle")) == {"aoc2019_day15"} and "15 is 2019 day 15" in run.err
    assert "has puzzles 1 to 25" in folder.aoc("run", 26).text
    assert folder.aoc("run", 15, "--last").code == 2
    folder.puzzle(LAMPS, name="15")
    assert set(folder.aoc("run", 15, "--json").column("puzzle")) == {"15"}


@pytest.mark.parametrize(("clock", "year"), [(1_763_000_000, 2024), (1_764_600_000, 2025)])
def test_with_no_solution_a_bare_day_is_of_the_latest_event(folder, site, clock, year):
    folder.aoc("init")
    run = folder.aoc("new", 1, env={"TEST_CLOCK": str(clock)})
    assert f"1 is {year} day 1" in run.text and f"solutions/aoc{year}_day01.py" in folder.files()


def test_prints_say_where_they_come_from(folder):
    source = dedent(LAMPS).replace("return sum", "print('seen', lamps)\n    return sum")
    folder.puzzle(source, text="5", examples=LAMP_EXAMPLE)
    with Session(folder, "watch", terminal=False) as watch:
        watch.expect(r"example 1 \(three lamps\), part 1\s+seen \[2, 3, 4\]")
        assert "part 2" not in watch.expect(r"real input, part 1\s+seen \[5\]")
    assert "real input" not in folder.aoc("run", "--part", 2).text


def test_submit_passes_over_slow_examples_and_check_does_not(lamps, site):
    wrong = dedent(LAMP_EXAMPLE).replace("= 9", "= 8").replace("= 24", "= 6000")
    lamps.write("solutions/aoc2021_day01.toml", wrong)
    assert lamps.aoc("submit").code == 1
    assert lamps.aoc("submit", "--no-examples", "--dry-run").code == 0
    lamps.write("solutions/aoc2021_day01.toml", wrong + "slow = true")
    assert lamps.aoc("check", "--part", 1).code == 1
    assert "Passed over 1 slow example" in lamps.aoc("submit").text
    assert "answer to an example" in lamps.aoc("submit", "--no-examples").text
    assert site.posts == [("1", "60")]


def test_the_bundled_code_is_named_as_that(folder):
    assert "bundled solutions, not yours" in folder.aoc("run", 2023, 2).text
