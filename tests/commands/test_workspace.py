"""Finding the workspace, its solutions, and the ones that the user means."""

import os
import py_compile

import pytest

from harness import LAMP_EXAMPLE, LAMPS, WINDOWS

ONE = "def part1(text): return 1"


def ids(run):
    return [puzzle["puzzle"] for puzzle in run.json["puzzles"]]


@pytest.mark.posix
def test_solutions_are_told_from_helpers_and_tests_without_importing_any(folder):
    bomb = "open('imported', 'w')\n"
    solutions = ["aoc2023_day2", "2021/day03", "deep/er/free", "topcoder_x"]
    for name in [*solutions, "_helper", "_old/free2", "test_free", "conftest"]:
        folder.write(f"solutions/{name}.py", bomb + ONE)
    folder.write("solutions/aoc2020_day01.py", bomb)
    folder.write("solutions/grid.py", "# part1 uses this\nclass Grid:\n    def part1(self): pass")
    (folder.root / "solutions/deep/loop").symlink_to("..")
    assert ids(folder.aoc("list", "--json")) == [
        "aoc2020_day01",
        "aoc2021_day03",
        "aoc2023_day02",
        "free",
        "topcoder_x",
    ]
    assert not (folder.root / "imported").exists()


def test_the_nearest_aoc_toml_wins_and_the_search_ends_at_the_git_root(folder):
    folder.puzzle(ONE, name="outer")
    folder.write("inner/solutions/inner.py", ONE)
    assert ids(folder.aoc("list", "--json", cwd="inner/solutions")) == ["inner"]
    folder.write("aoc.toml", "")
    assert ids(folder.aoc("list", "--json", cwd="inner")) == ["outer"]
    folder.write("other/.git/HEAD", "")
    assert "aoc2022_day18" in ids(folder.aoc("list", "--json", cwd="other"))


def test_a_solution_imports_helpers_and_packages_and_works_in_the_root(folder):
    folder.write("solutions/2021/_near.py", "A = 1")
    folder.write("solutions/_shared.py", "B = 2")
    folder.write("tools/__init__.py", "C = 3")
    folder.write("inputs/aoc2021_day01.txt", "4")
    folder.write(
        "solutions/2021/day01.py",
        """
        import _shared, tools
        from ._near import A
        def part1(text): return [A, _shared.B, tools.C, open("inputs/aoc2021_day01.txt").read()]
        """,
    )
    run = folder.aoc("run", "day01.py", "--json", cwd="solutions/2021")
    assert run.column("answer") == ['[1, 2, 3, "4"]']
    assert not list(folder.root.rglob("__pycache__"))


def test_stale_bytecode_is_never_run(folder):
    helper = folder.write("solutions/_value.py", "VALUE = 1")
    py_compile.compile(helper)
    before = helper.stat()
    helper.write_text("VALUE = 2")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    folder.puzzle("from _value import VALUE\ndef part1(text): return VALUE")
    assert folder.aoc("run", "--json").column("answer") == ["2"]


def test_a_helper_named_like_a_standard_module_does_not_break_the_worker(folder):
    for name in ("inspect", "traceback", "random", "token"):
        folder.write(f"solutions/{name}.py", "MINE = True")
    folder.puzzle("def part1(text, *, n=0): return 1 // n")
    assert folder.aoc("run", "--param", "n=1", "--json").column("answer") == ["1"]
    assert "ZeroDivisionError" in folder.aoc("run").out


def test_a_year_selects_its_days(folder):
    for name in ("aoc2023_day2", "aoc2023_day10", "aoc2022_day01"):
        folder.puzzle(LAMPS, name=name, text=None, examples=LAMP_EXAMPLE)
    run = folder.aoc("run", 2023, "--part", 1, "--json")
    assert run.column("puzzle") == ["aoc2023_day02", "aoc2023_day10"]
    assert folder.aoc("run", 2023, "02", "--json").column("puzzle") == ["aoc2023_day02"] * 2


@pytest.mark.parametrize(
    ("words", "nearest"),
    [
        ("2025 13", "aoc2025_day12"),
        ("2022 26", "aoc2022_day25"),
        ("aoc2021_dya01", "aoc2021_day01"),
    ],
)
def test_an_unknown_puzzle_is_refused_with_the_nearest_and_no_request(lamps, site, words, nearest):
    run = lamps.aoc("run", *words.split())
    assert run.code == 2 and nearest in run.err and site.requests == []


def test_two_files_with_one_id_are_both_named(folder):
    folder.write("solutions/aoc2023_day2.py", ONE)
    folder.write("solutions/2023/day02.py", ONE)
    run = folder.aoc("run")
    assert run.code == 2 and "aoc2023_day2.py" in run.err and "2023/day02.py" in run.err


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("timeout = ", "line 1"),
        ("pyhton = 'x'", "Did you mean `python`"),
        ("timeout = -1", "`timeout`"),
        ("memory = 'lots'", "512M"),
        ("python = 'no-such-python'", "not found"),
        ("python = 'whoami'" if WINDOWS else "python = 'false'", "Python 3.9"),
        ("format = 2", "Upgrade aoc"),
    ],
)
def test_malformed_settings_name_the_file_and_the_way_out(folder, settings, words):
    folder.puzzle(ONE)
    folder.write("aoc.toml", settings + "\n")
    run = folder.aoc("run")
    assert run.code == 2 and "aoc.toml" in run.err and words in run.err, run


def test_list_shows_titles_examples_and_inputs(folder):
    folder.puzzle('"""Lamp List.\n\nMore."""\n' + ONE, name="aoc2021_day01", examples=LAMP_EXAMPLE)
    assert "2021/01 Lamp List 1 yes" in folder.aoc("list").text
    [puzzle] = folder.aoc("list", "--json").json["puzzles"]
    assert (puzzle["title"], puzzle["path"]) == ("Lamp List", "solutions/aoc2021_day01.py")
