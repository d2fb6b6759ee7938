"""The assertions in a module's main block count, and nothing else of that block runs."""

import sys
import textwrap

import pytest

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
SOURCE = "solutions/aoc2021_day01.py"
MODULE = """\
import decimal, sys
EXAMPLE = '''
2 3
'''.strip()
SCALE = 1
def parse(text): return [int(word) for word in text.split()]
def total(numbers): return int(decimal.Decimal(sum(numbers))) * SCALE
def largest(numbers): return max(numbers)
def part1(numbers): return total(numbers)
def part2(numbers): return largest(numbers)
def leave_a_mark(): return open("../ran", "w").write("x")
def test_it(): assert part1([2, 3]) == WANT
if __name__ == "__main__":
"""
TESTS = [
    "assert part1(parse(EXAMPLE)) == WANT",
    "numbers = parse('2 3')\ngot = part1(numbers)\nassert got == WANT",
    "import os\ntext = sys.stdin.read()\nassert total([2, 3]) == WANT\nleave_a_mark()",
    "for text, want in [('1', 1), (EXAMPLE, WANT)]:\n  assert part1(parse(text)) == want",
    "SCALE = 2\nassert part1([2, 3]) == 2 * WANT",
    "if part1([2, 3]) != WANT: sys.exit('wrong')",
    "test_it()",
]
UNCERTAIN = [
    "assert part1(parse(sys.stdin.read())) == 60",
    "assert leave_a_mark() == 7",
    "numbers = [2]\nnumbers.append(3)\nassert part1(numbers) == 5",
    "SCALE = len(sys.argv) + 1\nassert part1([2, 3]) == 10",
    "EXAMPLE = input()\nassert part1(parse(EXAMPLE)) == 60",
    "if sys.argv[1:]:\n  assert part1([2, 3]) == 6",
    "assert part1([2, 3]) == 5, leave_a_mark()",
]


@pytest.fixture
def write(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "1 2"\npart1 = 3')

    def write(block, want=5):
        source = MODULE + textwrap.indent(block, "    ") + "\n"
        folder.write(SOURCE, source.replace("WANT", str(want)))

    yield write
    assert not (folder.root.parent / "ran").exists()


@pytest.mark.parametrize("block", TESTS)
def test_an_assertion_decides_the_check(folder, write, block):
    write(block)
    assert folder.aoc("check").code == 0
    write(block, want=6)
    run = folder.aoc("check")
    assert run.code == 1
    assert "Its own test on line" in run.text


@pytest.mark.parametrize("block", UNCERTAIN)
def test_one_that_may_rest_on_more_is_not_run(folder, write, block):
    write(block)
    assert folder.aoc("check").code == 0


def test_it_fails_pytest_and_a_submission_but_is_no_work_for_a_run(folder, write, site):
    write(TESTS[0], want=6)
    assert "1 failed, 1 passed" in folder.aoc("--aoc", command=PYTEST).out
    assert "Its own test on line 14 failed" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    run = folder.aoc("run", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert run.code == 0
    assert "aocrun.runs.own_tests" not in run.imported


def test_it_needs_no_example(folder, write):
    write(TESTS[0], want=6)
    (folder.root / "solutions/aoc2021_day01.toml").unlink()
    assert folder.aoc("check").code == 1


@pytest.mark.parametrize(
    "block",
    ["assert part2([2]) == 7", "got = largest([])\nassert got == 7"],
    ids=["part", "helper"],
)
def test_a_test_of_part_2_does_not_hold_part_1_back(folder, write, site, block):
    write(f"{block}\n{TESTS[0]}")
    assert folder.aoc("check").code == 1
    assert folder.aoc("check", "--part", 1).code == 0
    folder.aoc("submit")
    assert site.posts == [("1", "60")]


def test_the_top_level_has_an_input_for_the_tests_too(folder, write, site):
    write(TESTS[0])
    folder.write(SOURCE, "import aocd\nFIRST = aocd.data.split()[0]\n" + folder.read(SOURCE))
    assert folder.aoc("check").code == 0
    folder.aoc("submit")
    assert site.posts == [("1", "60")]
