"""A part's function that an adopted file never calls does not win over what the file prints."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
PART_1 = """\
def parse(text): return [int(word) for word in text.split()]
def part1(n, steps=1): return sum(n) * steps
"""
OLD = "def part2(n, steps=1): return n[0] * n[1] * n[2]\n"
EMPTY = "def part2(n, steps=1): return None\n"
STUB = "def parse(text): return text.splitlines()\ndef part1(lines): return None\n"
STUB += "def part2(lines): return None\n"
READ = "n = [int(line) for line in open('input.txt')]\n"
GUARD = "if __name__ == '__main__':\n    "


def adopt(folder, source, part2=None):
    folder.write("2021/day01/sol.py", source + "\n")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT + ('part2 = "{folder}/part2.py"\n' if part2 else ""))
    if part2:
        folder.write("2021/day01/part2.py", part2 + "\n")


def rows(folder, *options):
    return folder.aoc("run", 2021, 1, "--json", *options).rows


def answers(folder, *options):
    return [row["answer"] for row in rows(folder, *options)]


def record(folder, part, answer):
    folder.aoc("answer", 2021, 1, "--part", part, "--correct", answer)


@pytest.mark.parametrize("unused", [OLD, EMPTY], ids=["old", "empty"])
@pytest.mark.parametrize(
    "printing",
    [
        "print(part1(n))\nprint(part1(n * 5))",
        "for data in (n, n * 5):\n    print(part1(data))",
        "solve = lambda data: part1(data)\nprint(solve(n))\nprint(solve(n * 5))",
        "def show(data): print(part1(data))\nshow(n)\nshow(n * 5)",
        "def show(value): print(value)\nshow(part1(n))\nshow(sum(n) * 5)",
        "import sys\nprint(part1(n))\nsys.stdout.write(str(sum(n) * 5))",
        "from pprint import pprint\nprint(part1(n))\npprint(sum(n) * 5)",
        "steps = 5\nprint(part1(n))\nprint(part1(n, steps=steps))",
        "for part, data in enumerate([n, n * 5], 1):\n    print(f'Part {part}:', part1(data))",
    ],
)
def test_part_2_may_be_printed_by_the_code_of_part_1(folder, unused, printing):
    adopt(folder, PART_1 + unused + READ + printing)
    assert answers(folder) == ["60", "300"]
    assert answers(folder, "--part", 2) == ["300"]


@pytest.mark.parametrize(
    "printing",
    [
        "print(part1(n))\nprint(part1(n, steps=5))",
        "print('Part 1:', part1(n))\nprint('Part 2:', part1(n * 5))",
        "solve = part1\nprint(solve(n))\nprint(solve(n * 5))",
        "parts = {1: part1}\nprint(parts[1](n))\nprint(parts[1](n * 5))",
    ],
)
def test_part_1_may_be_used_again_in_any_way(folder, printing):
    adopt(folder, PART_1 + OLD + READ + printing)
    assert answers(folder) == ["60", "300"]


def test_an_unused_function_passes_no_check(folder):
    adopt(folder, PART_1 + OLD + READ + "print(part1(n))\nprint(part1(n * 5))")
    record(folder, 1, 60)
    record(folder, 2, 6000)
    assert folder.aoc("check", "--real").code == 1


@pytest.mark.parametrize(
    "printing",
    [
        "print(len(n))\nprint(part1(n))\nprint(sum(n) * 5)",
        "print('Part 1:', part1(n))\nprint(sum(n) * 5)",
        "print(sum(n) * 5)",
    ],
)
def test_a_value_that_is_no_parts_casts_doubt_on_an_unused_function(folder, printing):
    adopt(folder, PART_1 + OLD + READ + printing)
    [row] = rows(folder, "--part", 2)
    assert row["answer"] == "6000"
    assert "it printed 300" in row["warnings"][0]
    record(folder, 2, 6000)
    assert "it printed 300" in rows(folder, "--part", 2)[0]["warnings"][0]


@pytest.mark.parametrize("unused", [OLD, EMPTY], ids=["old", "empty"])
def test_a_copy_for_part_2_may_answer_by_its_edited_part_1(folder, unused):
    main = GUARD + "print(part1(parse(open('input.txt').read())))"
    adopt(folder, PART_1 + unused + main, part2=PART_1.replace("=1", "=5") + unused + main)
    assert answers(folder) == ["60", "300"]


def test_a_copy_that_still_prints_part_1_has_its_part_2_called(folder):
    source = PART_1 + OLD + GUARD + "print(part1(parse(open('input.txt').read())))"
    adopt(folder, source, part2=source)
    record(folder, 1, 60)
    [row] = rows(folder, "--part", 2)
    assert row["answer"] == "6000"
    assert row["warnings"] == []


@pytest.mark.parametrize("functions", [STUB, PART_1 + OLD], ids=["stub", "old"])
@pytest.mark.parametrize("guard", ["", GUARD], ids=["bare", "guarded"])
def test_a_script_below_the_functions_gives_the_answers(folder, functions, guard):
    adopt(folder, functions + READ + guard + "print(sum(n) + 1); print(max(n))")
    assert answers(folder) == ["61", "30"]


def test_a_script_below_the_stub_may_have_only_part_1(folder):
    adopt(folder, STUB + READ + "print(sum(n))")
    assert answers(folder) == ["60", None]


@pytest.mark.parametrize(
    "rest",
    [
        "",
        READ + "print(part1(n))",
        READ + "print('Day one')\nprint(part1(n))\nprint('took', len(n) / 7, 'seconds')",
        READ + "PART = 1\nprint('Part 1:', part1(n)) if PART == 1 else print(part2(n))\nprint(n)",
        READ + "print(n)",
        GUARD + "import sys; print(globals()[sys.argv[2]](parse(open(sys.argv[1]).read())))",
    ],
)
def test_a_part_that_has_no_rival_is_called_without_doubt(folder, rest):
    adopt(folder, PART_1 + OLD + rest)
    found = rows(folder)
    assert [row["answer"] for row in found] == ["60", "6000"]
    assert [row["warnings"] for row in found] == [[], []]


def test_a_part_that_aoc_calls_does_not_get_an_example_that_is_set_on_its_tests_line(folder):
    test = "example = [5, 6, 7]; got = part1(example)\nassert got == 18\n"
    adopt(folder, PART_1 + OLD + READ + test + "print(part1(n))")
    assert answers(folder) == ["60", "6000"]
