"""What days in other languages share, what they print of their tests, and how they are built."""

import os
import re
import shutil
import sys
import tomllib

import pytest

from harness import LAMP_EXAMPLE

LAYOUT = """
[[layout]]
solution = "{year}/day{day:02}.xy"
input = "data/day{day:02}.txt"
command = "python {solution}"
"""
READER = "def read(day): return sum(map(int, open(f'data/day{day:02}.txt')))\n"
PART_ONE = "import sys\nprint('Part 1:', sum(map(int, sys.stdin)))\n"
RUSTUP_HOME = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))


def paste_layout(folder, more=""):
    run = folder.aoc("init", "--yes", "--year", 2021)
    keys = re.findall(r"^  (\w+ = .*)", run.out, re.MULTILINE)
    folder.write("aoc.toml", "\n".join(["[[layout]]", *keys, more]))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a program's reads")
@pytest.mark.parametrize(
    ("part_two", "is_doubted"),
    [
        ("read(2)", True),
        ("sum(map(int, open('data/day02.txt')))", True),
        ("read(3) * 2  # was read(2)\n", False),
    ],
)
def test_a_program_that_reads_another_days_input_too(folder, part_two, is_doubted):
    folder.write("aoc.toml", LAYOUT)
    folder.write("data/day02.txt", "200\n22\n")
    folder.write("data/day03.txt", "300\n33\n")
    code = f"{READER}print('Part 1:', read(3))\nprint('Part 2:', {part_two})"
    folder.write("2021/day03.xy", code)
    run = folder.aoc("run", 2021, 3)
    assert "333" in run.text
    assert ("It read data/day02.txt" in run.text) == is_doubted, run
    folder.aoc("answer", 2021, 3, "--part", 1, "--correct", 333)
    assert "day03 part 1" not in folder.aoc("run", 2021, 3).text


@pytest.mark.parametrize(
    ("line", "is_shown"),
    [
        ("Sample: 3 expected: 4", True),
        ("Example: 3 (should be 4)", True),
        ("Example: 4 (should be 4)", False),
        ("Test 1 expected: 4", False),
        ("Test 12 passed, expected 4", False),
        ("Got 9 (the real one should be 60)", False),
    ],
)
def test_a_line_that_expects_another_value(folder, line, is_shown):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01.xy", f"print({line!r})\n{PART_ONE}")
    folder.write("2021/day01.toml", LAMP_EXAMPLE)
    run = folder.aoc("check", 2021, 1, "--part", 1)
    assert run.code == 0, run
    assert (f"It printed `{line}`" in run.text) == is_shown, run


@pytest.mark.parametrize(
    ("test", "code"),
    [
        ("print('Sample:', solve('1 2'), 'expected:', 4)", 1),
        ("print(solve('1 2') == 4)", 1),
        ("print('Sample:', solve('1 2'), 'expected:', 3)", 0),
        ("print(solve('1 2') == 3)", 0),
    ],
)
def test_a_self_test_of_solve(folder, test, code):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day:02}.py"')
    lines = [
        "def solve(text): return sum(map(int, text.split()))",
        test,
        "print('Part 1:', solve(open('input.txt').read()))",
    ]
    folder.write("2021/day01.py", "\n".join(lines))
    folder.write("2021/day01.toml", LAMP_EXAMPLE)
    run = folder.aoc("check", 2021, 1, "--part", 1)
    assert run.code == code, run
    assert ("Its own test on line 2 failed" in run.text) == bool(code)


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cargo"), reason="needs Rust")
@pytest.mark.parametrize("has_crate", [True, False])
def test_the_printed_rust_layout_catches_an_overflow(folder, has_crate):
    if has_crate:
        folder.write("Cargo.toml", '[package]\nname = "x"\nversion = "0.1.0"\nedition = "2021"')
    folder.write(
        "src/bin/day01.rs",
        """fn main() {
            let lamps = std::io::stdin().lines().map(|line| line.unwrap().parse::<i32>().unwrap());
            println!("Part 1: {}", lamps.map(|lamp| lamp * lamp).sum::<i32>());
        }""",
    )
    paste_layout(folder, f'env = {{ RUSTUP_HOME = "{RUSTUP_HOME}" }}')
    folder.write("inputs/aoc2021_day01.txt", "70000\n80000\n")
    run = folder.aoc("run", 2021, 1)
    assert run.code == 1 and "with overflow" in run.text, run


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_printed_build_spares_data_of_the_programs_name(folder):
    code = '#include <stdio.h>\nint main() { printf("Part 1: %d\\n", getchar()); }'
    for day in ("01", "02"):
        folder.write(f"day{day}.c", code)
    folder.write("day02", "10\n20\n")
    folder.write("day01.bin", "mine")
    folder.write("inputs/aoc2021_day02.txt", "30\n40\n")
    paste_layout(folder)
    assert folder.aoc("run", 2021, 2, "--json").column("answer")[0] in ("49", "51")
    assert (folder.root / "day02").read_bytes() == b"10\n20\n"
    assert ".bin" not in folder.read("aoc.toml")


def test_a_new_day_gets_a_crate_like_the_latest(folder):
    layout = '[[layout]]\nsolution = "day{day:02}/src/main.rs"\nyear = 2021\ncommand = "true"'
    folder.write("aoc.toml", layout)
    folder.write("Cargo.toml", '[workspace]\nmembers = ["day*"]')
    folder.write("day09/src/main.rs", "fn main() {}")
    folder.write(
        "day09/Cargo.toml",
        '[package]\nname = "aoc-day09"\nversion = "0.9.0"\ndefault-run = "fast"\n\n'
        '[[bin]]\nname = "fast"\npath = "src/fast.rs"\n\n[dependencies]\ngrid = "9"\n',
    )
    assert "Wrote day10/Cargo.toml" in folder.aoc("new", 2021, 10).text.replace("\\", "/")
    assert tomllib.loads(folder.read("day10/Cargo.toml")) == {
        "package": {"name": "aoc-day10", "version": "0.9.0"},
        "dependencies": {"grid": "9"},
    }
    folder.write("day11/Cargo.toml", "# mine")
    folder.aoc("new", 2021, 11)
    assert folder.read("day11/Cargo.toml") == "# mine"


@pytest.mark.parametrize(
    ("program", "data", "solution", "pattern"),
    [
        ("0#_@/main.js", "0#_@/input.txt", "{day:02}_*/main.js", "{folder}/input.txt"),
        ("day0#_@.cpp", "day0#_@.txt", "day{day:02}_*.cpp", "{stem}.txt"),
        ("Day0#@.java", "day#.txt", "Day{day:02}*.java", "day{day}.txt"),
        ("lib/day#.ex", "day#.txt", "lib/day{day}.ex", "day{day}.txt"),
        ("2021/day#.js", "2021/day#.csv", "{year}/day{day}.js", "{folder}/day{day}.csv"),
        (
            "AoC2021/Day0#.cs",
            "AoC2021/Inputs/0#.txt",
            "AoC{year}/Day{day:02}.cs",
            "{folder}/Inputs/{day:02}.txt",
        ),
    ],
)
def test_the_printed_layout_fits_every_day(folder, program, data, solution, pattern):
    for day, title in (("1", "Lamps"), ("2", "Ropes")):
        folder.write(program.replace("#", day).replace("@", title), "defmodule Day do\nend\n")
        folder.write(data.replace("#", day).replace("@", title), f"{day}00\n" * 50)
    paste_layout(folder)
    [layout] = tomllib.loads(folder.read("aoc.toml"))["layout"]
    assert (layout["solution"], layout.get("input")) == (solution, pattern)
    assert "2021/02" in folder.aoc("list").out


def test_the_printed_build_of_crates_with_titles_has_no_star(folder):
    for name in ("day01_lamps", "day02_ropes"):
        folder.write(f"{name}/Cargo.toml", "")
        folder.write(f"{name}/src/main.rs", "fn main() {}")
    paste_layout(folder)
    assert "--manifest-path {folder}/../Cargo.toml" in folder.read("aoc.toml")
