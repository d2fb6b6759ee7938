"""What the commands show, as a terminal has it."""

import re
import time

import pytest

from aocrun.cli.parser import COMMANDS
from harness import LAMPS
from terminal import Session

SLOW = "import time\ndef part1(text): return time.sleep(0.25) or {}\npart2 = part1"
LETTERS = "####.#...\\n#....#...\\n###..#...\\n#....#...\\n#....#...\\n####.####"


def places(pattern, text):
    return {match.start() for line in text.splitlines() if (match := re.search(pattern, line))}


def test_the_bundled_check_has_whole_titles_and_names_in_steady_columns(folder):
    text = folder.aoc("check", "--jobs", 1).out
    for name in ("Boiling Boulders", "Cube Conundrum", "four black cubes", "2 walk_the_other"):
        assert name in text
    table = text.partition("Total")[0]
    assert len(places("✓", table)) == 1 and max(map(len, table.splitlines())) <= 80


def test_rows_that_come_one_by_one_keep_their_columns(folder):
    for day, digits in enumerate([1, 15, 4, 40], 1):
        folder.puzzle(SLOW.format("7" * digits), name=f"aoc2025_day0{day}")
    example = '[[example]]\nname = "a long name for it"\ninput = "1"\npart1 = 7'
    folder.puzzle(SLOW.format(7), name="aoc2025_day05", text=None, examples=example)
    text = folder.aoc("run", 2025).out
    assert len(places(r"[?✓]", text)) == len(places(r"(?<=  )[12]  |Part", text)) == 1, text
    assert text.count("Answer") == 1 and f" {'7' * 15} " in text and f"\n{'7' * 40}\n" in text


def test_a_long_error_is_broken_between_words(folder):
    folder.puzzle("def part1(text): raise ValueError('overflowed the stack, ' * 9)")
    with Session(folder, "run") as run:
        assert run.exit_code() == 1
        assert " ".join(run.lines).count("overflowed the stack,") == 10


def test_block_letters_are_blocks_on_a_terminal_that_has_them(folder):
    folder.puzzle(f"def part1(text): return '{LETTERS}'")
    for env, row in [({}, "████ ████"), ({"PYTHONIOENCODING": "ascii"}, "####.####")]:
        with Session(folder, "run", env=env) as run:
            assert run.exit_code() == 0 and row in run.lines
    assert "####.####" in folder.aoc("run").out


def test_bench_marks_the_parts_that_a_warning_is_for(folder):
    for name in "ab":
        folder.puzzle("def part1(text): return print() or 1\npart2 = part1", name=name)
    text = folder.aoc("bench", "--budget", 0.01).out
    [mark] = re.findall(r"^(\[\d\]) It prints, and that is part of its time.$", text, re.M)
    assert text.count(mark) == 5


def test_help_is_grouped_and_has_no_formulas(folder):
    text = folder.aoc("--help").out
    assert text.index("  init  ") < text.index("To solve a puzzle") < text.index("  run  ")
    assert all(re.search(rf"^  {name} .*\w\.$", text, re.M) for name in COMMANDS)
    helps = {name: folder.aoc(name, "--help").text for name in COMMANDS}
    assert [name for name in helps if re.search("x[<>]=", helps[name])] == []
    assert "VARIANTS" in helps["stress"] and "aoc new ec" in helps["new"]


def test_the_total_counts_a_script_that_solves_both_parts_once(folder):
    script = "import time\nopen('{}.in').read()\ntime.sleep(0.2)\nprint('Part 1: 7\\nPart 2: 8')"
    for day in (1, 2):
        folder.write(f"2021/day{day}.py", script.format(day))
        folder.write(f"2021/{day}.in", "1")
    folder.aoc("init", "--yes")
    text = folder.aoc("run").out
    first, _, second, _, total = (
        float(number) * (1000 if unit == "s" else 1)
        for number, unit in re.findall(r"([\d.]+) (m?s)$", text, re.M)
    )
    assert total == pytest.approx(first + second, rel=0.02), text


def test_the_input_that_is_missing_is_the_one_named(folder):
    folder.puzzle("def part1(t): return t\npart2 = part3 = part1", name="r", text=None)
    for part in (1, 2, 3):
        path = folder.write(f"inputs/r.part{part}.txt", str(part))
        assert folder.aoc("answer", "r", "--part", part, "--correct", part).code == 0
    path.unlink()
    assert "inputs/r.part3.txt is absent" in folder.aoc("check", "--real").text


def test_new_shows_the_size_of_the_input_and_how_it_starts(folder, site):
    site.inputs[folder.env["AOC_SESSION"]] = f"10\n{'2' * 500}\n30\n40404\n"
    folder.aoc("init")
    run = folder.aoc("new", 2021, 1)
    assert f"4 lines, 512 characters: 10 {'2' * 72}… 30" in run.text and "40404" not in run.text


def test_an_untouched_stub_of_next_year_changes_neither_a_bare_day_nor_the_readme(folder):
    folder.puzzle(LAMPS, name="aoc2021_day01")
    time.sleep(0.02)
    assert folder.aoc("new", 2099, 1).code == 0
    assert folder.aoc("run", 1, "--json").column("puzzle") == ["aoc2021_day01"] * 2
    assert folder.aoc("list", "--readme").code == 0 and "2099" not in folder.read("README.md")
    folder.puzzle(LAMPS, name="aoc2099_day01")
    assert folder.aoc("run", 1, "--json").column("puzzle") == ["aoc2099_day01"] * 2


def test_a_solution_sees_the_size_of_the_terminal(folder):
    sizes = "[*os.get_terminal_size(), shutil.get_terminal_size().columns]"
    folder.puzzle(f"import os, shutil\ndef part1(text): return {sizes}")
    with Session(folder, "run", columns=117) as run:
        run.expect(r"\[117, 24, 117\]")
