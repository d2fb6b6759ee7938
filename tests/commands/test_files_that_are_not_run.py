"""Work in a file of the day that aoc does not run is not answered by the old file in silence."""

import os
import re
import time

import pytest

from terminal import Session

SCRIPT = "print('Part 1:', sum(map(int, open('input.txt'))))\n"
MODULE = "def part1(text): return sum(map(int, text.split()))\n"
PYTHON = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
OTHER = PYTHON.replace(".py", ".js") + 'command = "python {solution} {input}"\n'
PROGRAM = "print('Part 1:', sum(map(int, open(0))))\n"
SOLUTION = "2021/day01/sol.py"
NOT_RUN = "does not run it"


def write_earlier(folder, name, text):
    moment = time.time() - 60
    os.utime(folder.write(name, text), (moment, moment))


def words(run):
    return " ".join(run.text.split())


@pytest.fixture
def day(folder, site):
    folder.write("aoc.toml", PYTHON)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    write_earlier(folder, SOLUTION, SCRIPT)
    return folder


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("sol2.py", "`aoc init`"),
        ("sol_v2.py", 'solution = "2021/day01/sol_v2.py"'),
        ("sol.js", 'variant = "js"'),
    ],
)
def test_run_names_the_file_once_for_a_save_and_submit_asks(day, site, name, step):
    day.write(f"2021/day01/{name}", "print(7)")
    said = words(day.aoc("run", 2021, 1))
    assert f"2021/day01/{name} was saved after {SOLUTION}" in said
    assert step in said
    assert NOT_RUN not in words(day.aoc("run", 2021, 1))
    day.write(f"2021/day01/{name}", "print(8)")
    assert NOT_RUN in words(day.aoc("run", 2021, 1))

    assert f"`aoc submit {SOLUTION} --part 1 --yes`" in words(day.aoc("submit", 2021, 1, "--yes"))
    assert site.posts == []
    day.aoc("submit", SOLUTION, "--part", 1, "--yes")
    assert site.posts == [("1", "60")]


def test_a_missing_part_points_to_its_new_file(day):
    day.aoc("submit", 2021, 1, "--yes")
    day.write("2021/day01/part2.py", "print(7)")
    assert "`aoc init`" in words(day.aoc("submit", 2021, 1, "--yes"))
    day.aoc("init", "--yes")
    assert NOT_RUN not in words(day.aoc("run", 2021, 1))


def test_a_take_that_was_saved_in_the_root_is_named(folder, site):
    write_earlier(folder, "solutions/aoc2021_day01.py", MODULE)
    folder.write("aoc2021_day01.py", MODULE + "# better")
    said = words(folder.aoc("submit", 2021, 1, "--yes"))
    assert "aoc2021_day01.py was saved after solutions/aoc2021_day01.py" in said
    assert site.posts == []


def test_a_second_take_in_solutions_is_named_but_another_day_is_not(folder, site):
    write_earlier(folder, "solutions/aoc2021_day01.py", MODULE)
    folder.write("solutions/aoc2021_day10.py", MODULE + "# other")
    folder.write("solutions/grid.py", "SIZE = 3")
    assert NOT_RUN not in words(folder.aoc("run", 2021, 1))
    folder.write("solutions/aoc2021_day01_v2.py", MODULE + "# better")
    assert "aoc2021_day01_v2.py was saved" in words(folder.aoc("run"))
    folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, "print(7)") for name in ("test_sol.py", "sol.test.js", "visualise.py", "_x.py")),
        ("kept.py", SCRIPT),
        ("empty.py", ""),
        ("notes.md", "Hm."),
    ],
)
def test_what_is_no_new_take_holds_nothing_up(day, site, name, text):
    day.write(f"2021/day01/{name}", text)
    assert NOT_RUN not in words(day.aoc("submit", 2021, 1, "--yes"))
    assert site.posts == [("1", "60")]


def test_nor_does_a_helper_or_a_file_from_before_its_save(day):
    write_earlier(day, SOLUTION, SCRIPT + "def later():\n    import first\n")
    day.write("2021/day01/draft.py", "print(7)")
    day.write("2021/day01/first.py", "from second import N")
    day.write("2021/day01/second.py", "N = 1")
    assert NOT_RUN not in words(day.aoc("run", 2021, 1))


def test_nor_a_file_that_a_tool_may_choose_for_itself(day):
    day.write("aoc.toml", OTHER.replace("{solution}", "make.py"))
    day.write("make.py", PROGRAM)
    write_earlier(day, "2021/day01/sol.js", PROGRAM + "# main")
    day.write("2021/day01/grid.js", "N = 1")
    assert NOT_RUN not in words(day.aoc("run", 2021, 1))


def test_nor_one_that_git_wrote(day, site):
    day.git("init")
    other = day.write("2021/day01/theirs.py", "print(7)")
    day.git("add", other)
    day.git("commit", "-m", "theirs", "--date", "2021-12-01T12:00:00")
    other.unlink()
    day.git("checkout", "--", other)
    day.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")]


@pytest.mark.posix
def test_a_yes_is_remembered(day):
    day.write("2021/day01/doodle.py", "print(7)")
    with Session(day, "submit", 2021, 1, "--yes", "--dry-run") as submit:
        submit.expect(r"Go on with 2021/day01/sol.py\?")
        submit.type("y\n")
        assert submit.exit_code() == 0
    assert day.aoc("submit", 2021, 1, "--yes").code == 0


@pytest.mark.posix
def test_watch_names_it_at_its_save_and_s_asks(day):
    with Session(day, "watch", 2021, 1) as watch:
        watch.expect("Watching")
        day.write("2021/day01/sol2.py", "print(7)")
        watch.expect("sol2.py was saved")
        watch.type("s")
        watch.expect("Go on with")


def test_init_suggests_a_variant_only_where_a_day_has_python_too(day):
    day.write("2021/day02/sol.js", PROGRAM)
    assert "variant" not in day.aoc("init", "--yes").text
    day.write("2021/day01/sol.js", "print('Part 1:', 999 if open(0).read() else 0)")
    keys = re.findall(r"^  (\w+ = .*)", day.aoc("init", "--yes").out, re.MULTILINE)
    day.write("aoc.toml", "\n".join([PYTHON, "[[layout]]", *keys]).replace("node ", "python "))
    day.write("2021/day01/sol.toml", '[[example]]\ninput = "2\\n3"\npart1 = 5')
    assert day.aoc("check", 2021, 1, "--json").column("answer") == ["5", "999"]


def test_a_file_that_an_earlier_layout_hides_gets_the_real_remedy(day):
    day.write("aoc.toml", PYTHON + OTHER.replace("{year}/day{day:02}/sol", "js/{year}-{day}"))
    day.write("js/2021-1.js", PROGRAM)
    remedy = 'add variant = "js" to its layout'
    assert remedy in words(day.aoc("run", "js/2021-1.js"))
    assert remedy in words(day.aoc("run", 2021, 1))


@pytest.mark.parametrize(
    ("name", "text", "counts"),
    [
        ("day01.py", MODULE, True),
        ("day1_part2.py", MODULE, True),
        ("2021_01.py", MODULE, True),
        ("2020_01.py", MODULE, False),
        ("day2_part1.py", MODULE, False),
        ("day11.py", MODULE, False),
        ("day01_notes.py", "SIZE = 3\n", False),
    ],
)
def test_any_newer_file_with_a_part_and_the_days_number_counts(folder, site, name, text, counts):
    folder.write("aoc.toml", "")
    write_earlier(folder, "solutions/aoc2021_day01.py", MODULE)
    folder.write(f"solutions/{name}", text + "# mended\n")
    assert (NOT_RUN in words(folder.aoc("run", 2021, 1))) == counts
