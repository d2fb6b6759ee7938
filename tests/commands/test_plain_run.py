"""`submit` holds an answer against what `python FILE` prints."""

import textwrap

import pytest

from stand_in import TOKEN

MODULE = """\
import sys, time
def parse(text): return [int(word) for word in text.split()]
def part1(numbers):
    print("largest:", max(numbers))
    return sum(numbers)
def part2(numbers): return numbers[-1] * 7
def part1_v2(numbers): return sum(set(numbers))
def read(): return open("input.txt").read()
if __name__ == "__main__":
"""
SHOWN = "print(part1(parse(read())))"


@pytest.fixture
def submit(folder, site):
    site.inputs[TOKEN] = "1100\n3100\n1100\n"
    site.answers[TOKEN] = {1: "5300", 2: "7700"}

    def submit(block, *options, path="solutions/aoc2021_day01.py", settings=""):
        folder.write("aoc.toml", settings)
        folder.write(path, MODULE + textwrap.indent(block, "  ") + "\n")
        return " ".join(folder.aoc("submit", 2021, 1, *options).text.split())

    return submit


@pytest.mark.parametrize(
    ("block", "printed"),
    [
        ("print(part1(parse(read().replace('3', '2'))))", "4300"),
        ("print('Part 1:', part1(parse(sys.stdin.read() + '7')))", "5307"),
        ("print(f'The answer is {part1(parse(open(sys.argv[1]).read())) % 999}')", "305"),
        ("print(part1_v2(parse(read())), end='')", "4200"),
        ("print(part1(parse(read())[1:]))\nsys.exit(0)", "4200"),
        ("print(-part1(parse(read())))", "-5300"),
    ],
)
def test_another_printed_value_is_evidence(submit, site, block, printed):
    said = submit(block, "--yes")
    assert site.posts == []
    assert "gives 5300 when aoc calls it" in said
    assert f"prints {printed}." in said


@pytest.mark.parametrize(
    "block",
    [
        f"print(len(read()) * 9)\n{SHOWN}\ntime.sleep(60)",
        "print(f'{part1(parse(read())):,}')\nprint(6 * 7)",
        "print(float(part1(parse(read()))))\nprint(6 * 7)",
        "print(part1(sorted(parse(read()))))",
        "part1(parse(read()))\nprint('Done in', 0.25, 's')",
        "print('Part 2:', part2(parse(read())))",
        "print(part1([20, 22]))",
        "text = read()\nexample = '20 22'\nprint(part1(parse(example)))",
    ],
)
def test_a_block_that_agrees_or_shows_nothing_is_no_hindrance(submit, site, block):
    said = submit(block)
    assert site.posts == [("1", "5300")], said


@pytest.mark.parametrize(
    "block",
    [
        "print(part1_v2(parse(read())))\nraise ValueError",
        "print(part1_v2(parse(read())))\ntime.sleep(60)",
        "import os\nprint(part1_v2(parse(read())))\nos.system('aoc run')",
        "submit = print\nsubmit(part1_v2(parse(read())))",
    ],
)
def test_another_function_whose_run_shows_nothing_is_only_a_doubt(submit, site, block):
    said = submit(block, "--yes")
    assert "by `part1_v2`" in said
    assert site.posts == [("1", "5300")], said


def test_an_earlier_parts_answer_says_nothing(submit, site):
    site.solve(2021, 1, 1)
    submit(SHOWN)
    assert site.posts == [("2", "7700")]


def test_its_writes_are_undone_and_force_goes_past_it(submit, site, folder):
    block = "open('notes.md', 'w').write('gone')\nprint(part1_v2(parse(read())))"
    notes = folder.write("notes.md", "mine")
    assert "prints 4200." in submit(block)
    assert notes.read_text() == "mine"
    submit(block, "--force", "--yes")
    assert site.posts == [("1", "5300")]


def test_an_adopted_part_that_aoc_calls_is_tried_too(submit, site):
    layout = '[[layout]]\nsolution = "{year}/day{day:02}.py"\n'
    settings = layout + '[puzzle.aoc2021_day01]\nargument = "text"\n'
    block = "print(part1(parse(read())) % 999)"
    assert "prints 305." in submit(block, "--yes", path="2021/day01.py", settings=settings)
    assert site.posts == []


def test_of_a_later_part_the_block_may_be_the_one_that_is_wrong(submit):
    block = "data = parse(read())\nprint(part1(data))\ndata.sort()\nprint(part2(data))"
    assert "earlier part" not in submit(block, "--yes")
    assert "If an earlier part changes the data" in submit(block, "--yes", "--no-examples")
