"""When two answers are the same: numbers, grids, and a variant beside its part."""

import json

import pytest

GRID = ["#....", "#....", "#....", "#....", "#....", "####."]
SHIFTED = ["." + row[:-1] for row in GRID]


def statuses(folder, *arguments):
    return folder.aoc(*arguments, "--json").column("status")


def test_an_integer_matches_exactly_and_two_floats_nearly(folder):
    cases = [
        ("1000000000900", "1000000000000.0", "wrong"),
        ("1000000000000", "1000000000000.0", "correct"),
        ("6172839450", "6172839450.5", "wrong"),
        ("[6172839450]", "[6172839450.5]", "wrong"),
        ("1.0", "0.9999999999999999", "correct"),
        ("[1.0, 2.0, 3]", "[0.9999999999999999, 2, 3.0]", "correct"),
        ("1000000000900.0", "1000000000000", "wrong"),
        ("1000000000900", "1000000000000.0\ntolerance = 1e-6", "correct"),
    ]
    examples = "".join(f'[[example]]\ninput = "{got}"\npart1 = {due}\n' for got, due, _ in cases)
    folder.puzzle("def part1(text): return eval(text)", examples=examples)
    assert statuses(folder, "check") == [status for _, _, status in cases]


def test_a_printed_float_stays_a_float(folder):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day}.py"')
    folder.write("2021/1.py", 'print("Part 1:", eval(input()))')
    example = '[[example]]\ninput = "{}"\npart1 = 0.9999999999999999\n'
    folder.write("2021/1.toml", example.format("1.0") + example.format("1"))
    assert statuses(folder, "check") == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("part", "variant", "code"),
    [("12345678901 / 2", "12345678901 // 2", 1), ("sum([0.1] * 9) / 0.9", "1 - 1e-15", 0)],
)
def test_stress_tells_an_integer_from_a_float_beside_it(folder, part, variant, code):
    source = f"def part1(): return {part}\nVARIANTS = {{'part1': [lambda: {variant}]}}"
    folder.puzzle(source, text=None)
    assert folder.aoc("stress").code == code


@pytest.mark.parametrize("spelled", ["\n".join, json.dumps], ids=["text", "array"])
def test_a_grid_in_a_file_is_compared_as_a_grid(folder, spelled):
    folder.puzzle("def part1(text): return eval(text)", examples='[[example]]\nfiles = "t/*.in"')
    for number, rows in enumerate([GRID, SHIFTED, GRID[::-1]]):
        returned = rows if spelled is json.dumps else spelled(rows)
        folder.write(f"solutions/t/{number}.in", repr(returned))
        folder.write(f"solutions/t/{number}.ans", spelled(GRID))
    folder.write("solutions/t/letter.in", repr(SHIFTED))
    folder.write("solutions/t/letter.ans", "L")
    assert statuses(folder, "check") == ["correct", "wrong", "wrong", "correct"]


def test_an_array_of_rows_is_compared_item_by_item(folder):
    example = f'[[example]]\ninput = "x"\npart1 = {json.dumps(GRID)}'
    folder.puzzle(f"def part1(text): return {SHIFTED}", examples=example)
    assert statuses(folder, "check") == ["wrong"]


def test_a_part_that_is_ruled_out_is_no_measure_of_its_variant(folder):
    folder.puzzle("def part1(text): return 1\nVARIANTS = {'part1': [lambda text: 2]}")
    assert statuses(folder, "run", "--variants") == ["unverified", "wrong"]
    folder.aoc("answer", "--too-low", 1)
    assert statuses(folder, "run", "--variants") == ["wrong", "unverified"]


def two_scripts(folder, ours, theirs):
    layout = '[[layout]]\nsolution = "{}/{{year}}-{{day}}.py"\n'
    folder.write("aoc.toml", layout.format("a") + layout.format("b") + 'variant = "b"')
    folder.write("a/2021-1.py", f"n = len(input())\n{ours}")
    folder.write("b/2021-1.py", f"n = len(input())\n{theirs}")
    folder.write("inputs/aoc2021_day01.txt", "aa\nbb\ncc")


@pytest.mark.parametrize("words", [[], ["--part", 1]])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_doubtful_reading_is_no_finding_and_no_pass(folder, order, words):
    two_scripts(folder, *order(["print(5)\nprint(n - n)", "print(n - n)"]))
    run = folder.aoc("stress", 2021, 1, "--rounds", 3, "--save", *words)
    assert "no finding, but 3 of 3 inputs could not be compared" in run.text
    assert run.code == 1
    assert not list(folder.root.glob("?/*.toml"))


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        ("print(n)", "print(n + 1)", "part1 and b disagree"),
        ("print(n)", "print(n // 0)", "b raises ZeroDivisionError"),
        ("print(n)", "print(n)", "no difference"),
        ("print(5)\nprint('Part 1:', n)", "print('Part 1:', n + 1)", "part1 and b disagree"),
    ],
)
def test_stress_compares_what_scripts_plainly_print(folder, ours, theirs, verdict):
    two_scripts(folder, ours, theirs)
    assert verdict in folder.aoc("stress", 2021, 1, "--rounds", 3, "--part", 1).text


@pytest.mark.parametrize("theirs", ["pass", "import os; os._exit(3)"])
def test_stress_passes_no_variant_that_never_answers(folder, theirs):
    two_scripts(folder, "print('Part 1:', n)", f"{theirs}\nif not n: print(n)")
    assert folder.aoc("stress", 2021, 1, "--rounds", 3).code == 1


def test_stress_passes_no_part_that_fails_on_every_input(folder):
    folder.puzzle("""
        def part1(text): return 1
        def part2(text): return 1 // 0
        VARIANTS = {"part1": [lambda text: 1], "part2": [lambda text: 2 // 0]}
    """)
    run = folder.aoc("stress", "--rounds", 3)
    assert "3 of 3 inputs were rejected" in run.text
    assert "ZeroDivisionError" in run.text
    assert folder.aoc("stress", "--rounds", 3, "--part", 1).code == 0
