"""An `if` that tests a part is a self-test, as an `assert` is."""

import pytest

START = """\
import sys
def load(name): return [int(line) for line in open(name)]
def part1(n): return sum(n)
def part2(n): return max(n)
"""
READ = "n = load('input.txt')\n"
ANSWERS = "print(part1(n))\nprint(part2(n))\n"
GUARDS = [
    "if part1([5, 6]) != {}:\n    sys.exit('test failed')\n",
    "if part1([5, 6]) != {}: raise ValueError\n",
    "if part1([n[0], 1]) != {}:\n    print('test failed'); sys.exit()\n",
    "if not part1([5, 6]) == {}: exit(1)\n",
    "want = {}\nif want != part1([5, 6]): quit()\n",
    "if part1([5, 6]) != {} or part2([5, 6]) != 6: sys.exit(1)\n",
    "if part1([5, 6]) == {}:\n    print('ok')\nelse:\n    sys.exit()\n",
    "if part1([5, 6]) != {}: print('FAIL')\n",
    "got = part1([5, 6])\nif got != {}: print(f'Test failed: {{got}}')\n",
    "print('Test:', 'ok' if part1([5, 6]) == {} else 'FAIL')\n",
]


def adopt(folder, source):
    folder.write("2021/day01/main.py", START + source)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/test.txt", "2\n3\n4\n")
    folder.aoc("init", "--yes")


def run(folder, *options):
    """Return each answer, and whether it is doubtful."""
    result = folder.aoc("run", "--json", *options)
    return list(zip(result.column("answer"), map(bool, result.column("warnings")), strict=True))


@pytest.mark.parametrize("guard", GUARDS)
def test_a_failed_guard_is_a_failed_test(folder, guard):
    adopt(folder, READ + guard.format(11) + ANSWERS)
    assert run(folder) == [("60", False), ("30", False)]
    folder.write("2021/day01/main.py", START + READ + guard.format(12) + ANSWERS)
    assert run(folder, "--part", "1") == [("60", True)]
    assert "Its own test on line" in folder.aoc("run").out


@pytest.mark.parametrize(
    "remark",
    [
        "if part1(n[:2]) != 12: print('no failure, just another sum')",
        "if part1(n[:2]) != 12: print('not twelve')",
        "if part1(n[:2]) == 12: print('FAIL')",
    ],
)
def test_another_remark_on_a_value_is_no_test(folder, remark):
    adopt(folder, f"{READ}{remark}\nprint('Part 1:', part1(n))")
    assert run(folder, "--part", "1") == [("60", False)]


def test_a_guard_may_return_from_main(folder):
    guard = "    if part1([5, 6]) != 12:\n        print('test failed')\n        return\n"
    adopt(folder, f"def main():\n    {READ}{guard}    print(part1(n))\nmain()")
    assert run(folder, "--part", "1") == [("60", True)]


@pytest.mark.parametrize(
    "ending",
    [
        "if part1(n[:2]) != 30: sys.exit()",
        "if part1(n[:2]) == 30: print(part1(n))",
        "if part1(n[:2]) == 12: print(part1(n))",
        "if part1(n[:2]) < 99: sys.exit()\nprint(part1(n))",
        "for size in 2, 2:\n    if part1(n[:size]) != 12: sys.exit()\nprint(part1(n))",
    ],
)
def test_what_an_if_compares_is_no_answer(folder, ending):
    adopt(folder, READ + ending)
    assert folder.aoc("run", "--json", "--part", "1").column("answer") != ["30"]


def test_a_failed_guard_of_part_2_spares_part_1(folder):
    guard = "if part2([2, 4]) != 24: raise Exception('bad')\n"
    adopt(folder, f"{READ}print(part1(n))\n{guard}print(part2(n))")
    assert run(folder) == [("60", False), ("30", True)]


def test_a_search_that_ends_at_a_match_has_not_failed(folder):
    search = "for k in range(99):\n    if part1([k, *n]) == 67:\n"
    adopt(folder, f"{READ}print('Part 1:', part1(n))\n{search}        print('Part 2:', k); exit()")
    assert run(folder) == [("60", False), ("7", False)]


@pytest.mark.parametrize("test", ["assert {} == {}", "if {} != {}: raise Exception('bad')"])
@pytest.mark.parametrize(
    "reading",
    [
        "n, t = load('input.txt'), load('test.txt')",
        "t, n = load('test.txt'), load('input.txt')",
        "both = [load('input.txt'), load('test.txt')]\nn, t = both",
        "n, t = map(load, ['input.txt', 'test.txt'])",
    ],
)
def test_an_example_may_be_read_together_with_the_input(folder, reading, test):
    first = test.format("part1(t)", 9)
    second = test.format("part2(t)", 4)
    adopt(folder, f"{reading}\n{first}\nprint(part1(n))\n{second}\nprint(part2(n))")
    assert folder.aoc("run", "--json").column("answer") == ["60", "30"]
    assert folder.aoc("run", "--json", "--part", "1").column("answer") == ["60"]


@pytest.mark.parametrize("test", ["if got != 9: sys.exit()", "assert got == 9"])
def test_the_tested_value_may_be_in_a_variable(folder, test):
    adopt(folder, f"{READ}got = part1(n[:2])\n{test}\n{ANSWERS}")
    assert run(folder) == [("60", True), ("30", True)]


def test_a_guarded_variable_may_still_be_the_answer(folder):
    adopt(folder, f"{READ}got = part1(n)\nif got != 60: sys.exit()\nprint(got)\nprint(part2(n))")
    assert run(folder) == [("60", False), ("30", False)]


def test_a_file_that_only_tests_its_parts_is_told_so(folder):
    adopt(folder, f"{READ}if part1([5, 6]) == 12:\n    print(part1(n))")
    assert "only in its own tests" in folder.aoc("run").out
