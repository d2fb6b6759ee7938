"""An adopted file's own prints and its own tests count, as they do under plain Python."""

import pytest

PARTS = """\
def part1(n): return sum(n)
def part2(n): return max(n)
def part2_fast(n): return max(n) + 1
"""
READ = "n = [int(line) for line in open('input.txt')]\n"
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'


def adopt(folder, source):
    folder.write("2021/day01/main.py", source)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/main.toml", EXAMPLE + ("part2 = 4" if "part2" in source else ""))
    folder.aoc("init", "--yes")


@pytest.mark.parametrize(
    ("ending", "second"),
    [
        ("print('Part 1:', part1(n))\nprint('Part 2:', part2_fast(n))", "31"),
        ("print('Part 1:', part1(n))\nprint(f'Part 2: {max(n) + 1}')", "31"),
        ("print('Part 2:', part2_fast(n))\nprint('Part 1:', part1(n))", "31"),
        ("print('Part 1:', sum(n))\nprint('Part 2:', max(n) + 1)", "31"),
        ("print(part1(n))\nprint(max(n) + 1)", "31"),
        ("for value in part1(n), part2_fast(n): print(value)", "31"),
        # Here nothing else answers part 2, so its function does.
        ("print('Part 1:', part1(n))\nprint('Part 2:')\n# print(part2(n))", "30"),
        ("print(len(n))\nprint(part1(n))", "30"),
        ("print(part1(n))\nprint('took 0.25 s')", "30"),
        ("print(part1(n))\nprint(0.0025)", "30"),
    ],
)
def test_an_unused_function_does_not_overrule_a_print(folder, ending, second):
    adopt(folder, PARTS + READ + ending)
    assert folder.aoc("run", "--json").column("answer") == ["60", second]


def with_doctest(expected, call="part1([1, 2])"):
    return f'def part1(n):\n    """\n    >>> {call}\n    {expected}\n    """\n    return sum(n)\n'


def with_unit_test(expected, call="part1([1, 2])"):
    test = f"    def test_sum(self): self.assertEqual({call}, {expected})\n"
    return f"def part1(n): return sum(n)\nclass T(unittest.TestCase):\n{test}"


IMPORTS = "import doctest, unittest\n"
ANSWER = READ + "print(part1(n))\n"
BOTH = ANSWER + "def part2(n): return max(n)\nprint(part2(n))\n"
ONLY_TESTS = "def parse(text): return [*map(int, text.split())]\nif __name__ == '__main__': "
SHAPES = [
    (with_doctest, "doctest.testmod()\n" + ANSWER),
    (with_doctest, BOTH + "doctest.testmod()"),
    (with_unit_test, "unittest.main(exit=False)\n" + BOTH),
    (with_unit_test, ANSWER + "unittest.main(exit=False)"),
    (with_unit_test, ANSWER + "unittest.main()"),
    (with_doctest, ONLY_TESTS + "doctest.testmod()"),
    (with_unit_test, ONLY_TESTS + "unittest.main()"),
]


@pytest.mark.parametrize(("with_test", "ending"), SHAPES)
def test_a_failed_doctest_or_unit_test_fails_the_check(folder, with_test, ending):
    adopt(folder, IMPORTS + with_test(3) + ending)
    assert folder.aoc("check").code == 0
    folder.write("2021/day01/main.py", IMPORTS + with_test(4) + ending)
    run = folder.aoc("check")
    assert run.code == 1
    assert "test on line 4 failed" in run.text


@pytest.mark.parametrize(("with_test", "ending"), SHAPES[:2])
def test_it_holds_the_answer_back(folder, site, with_test, ending):
    adopt(folder, IMPORTS + with_test(4) + ending)
    (folder.root / "2021/day01/main.toml").unlink()
    run = folder.aoc("submit", 2021, 1)
    assert "Its own doctest on line 4 failed" in run.text
    assert run.code != 0


@pytest.mark.parametrize(("with_test", "ending"), [SHAPES[1], SHAPES[3], SHAPES[4]])
def test_a_test_of_the_real_answer_does_not_fail_an_example(folder, with_test, ending):
    adopt(folder, IMPORTS + with_test(60, call="part1(n)") + ending)
    assert folder.aoc("check").code == 0


def test_the_prints_count_where_the_file_calls_none_of_its_parts(folder):
    parser = "def parse(text): return [int(line) for line in text.split()]\n"
    ending = "print('Part 1:', sum(n))\nprint('Part 2:', max(n) + 1)"
    adopt(folder, PARTS + parser + READ + ending)
    assert folder.aoc("run", "--json").column("answer") == ["60", "31"]
