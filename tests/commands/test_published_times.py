"""What ranks and totals claim, where a part has no time of its own."""

import pytest

from harness import ONE_BATCH

ENDLESS = "def part1(data):\n    while True: pass\npart2 = part1\n"


def bench(folder, *words):
    return folder.aoc("bench", "--budget", 0.01, *words, env=ONE_BATCH)


def totals(folder):
    """The README's last row, from its Parse column on."""
    folder.aoc("list", "--readme", "--chart")
    [row] = [line for line in folder.read("README.md").splitlines() if "**Total**" in line]
    return [cell.strip(" *") for cell in row.split("|")[4:-1]]


def test_a_variant_that_returns_nothing_has_no_rank(folder):
    folder.puzzle("def part1(text): return 7\ndef stub(text): ...\nVARIANTS = {'part1': [stub]}")
    _, part, stub = bench(folder, "--variants").out.splitlines()[:3]
    assert "1.00\N{MULTIPLICATION SIGN}" in part
    assert "stub" in stub
    assert "\N{MULTIPLICATION SIGN}" not in stub


def test_a_whole_scripts_time_has_no_rank_beside_a_functions(folder):
    folder.puzzle("def part1(text): return 7", name="aoc2021_day01")
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day}.py"\nvariant = "whole"')
    folder.write("2021/1.py", 'input()\nprint("Part 1: 7")')
    _, part, script = bench(folder, 2021, 1, "--variants").out.splitlines()[:3]
    assert "1.00\N{MULTIPLICATION SIGN}" in part
    assert "whole" in script
    assert "\N{MULTIPLICATION SIGN}" not in script


def test_parts_that_time_out_make_the_totals_lower_bounds(folder):
    folder.puzzle(ENDLESS)
    folder.puzzle("def part1(text): return 1", name="quick")
    assert "Total ≥ 1.00 s" in bench(folder, "--save", "--timeout", 0.5).text
    assert totals(folder) == ["", "≥ 500 ms", "≥ 500 ms", "≥ 1.00 s"]
    assert "≥ A lower bound" in folder.read("README.md")
    assert "demo: ≥ 1.00 s" in folder.read("timings.svg")
    folder.puzzle("def part1(text): return 1\npart2 = part1")
    bench(folder, "demo", "--save")
    assert "≥" not in totals(folder)[-1]


def test_a_timeout_does_not_replace_a_longer_time(folder):
    folder.puzzle(ENDLESS)
    bench(folder, "--save", "--part", 1, "--timeout", 0.4)
    bench(folder, "--save", "--part", 1, "--timeout", 0.2)
    assert totals(folder)[-1] == "≥ 400 ms"


def test_a_starred_part_with_no_time_makes_the_total_a_lower_bound(folder):
    folder.puzzle("def part1(text): return 1\ndef part2(text): return 2")
    folder.write("timings.toml", "demo.part1 = { seconds = 2 }")
    folder.aoc("answer", "--correct", 1)
    assert totals(folder) == ["", "2.00 s", "", "2.00 s"]
    folder.aoc("answer", "--correct", 2)
    assert totals(folder) == ["", "2.00 s", "", "≥ 2.00 s"]


@pytest.mark.parametrize(
    ("source", "parse", "total"),
    [
        ("print(input())\nprint(2)", "", "2.00 s"),
        ("def part1(t): return t\nprint(part1(input()))", "parse_seconds = 1e-6", "4.00 s"),
    ],
)
def test_a_scripts_time_from_the_first_release_counts_once(folder, source, parse, total):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day}.py"')
    folder.write("2021/1.py", source)
    tables = (f"[aoc2021_day01.part{part}]\nseconds = 2.0\n{parse}\n" for part in (1, 2))
    folder.write("timings.toml", "format = 1\n" + "".join(tables))
    assert totals(folder)[-1] == total
