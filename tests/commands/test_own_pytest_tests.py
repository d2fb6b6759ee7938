"""`pytest --aoc` collects a solution's own tests wherever plain pytest does."""

import sys

import pytest

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
SOLUTION = '''
    def part1(text):
        """
        >>> part1("1 1")
        3
        """
        return sum(map(int, text.split()))

    def test_negative():
        assert part1("-1 2") == 3
'''


def adopt(folder, source):
    folder.write("2021/day01.py", source)
    folder.write("2021/day01.txt", "10 20")
    folder.write("2021/day01.toml", '[[example]]\ninput = "2 3 4"\npart1 = 9')
    folder.aoc("init", "--yes")


@pytest.mark.parametrize(
    ("words", "summary"),
    [
        ("-o python_files=*.py", "1 failed, 1 passed"),
        ("2021/day01.py", "1 failed, 1 passed"),
        ("2021/day01.py::test_negative", "1 failed in"),
        ("--doctest-modules", "1 failed, 1 passed"),
        ("--doctest-modules 2021/day01.py", "2 failed, 1 passed"),
    ],
)
def test_they_run_beside_the_examples(folder, words, summary):
    adopt(folder, SOLUTION)
    assert summary in folder.aoc("--aoc", *words.split(), command=PYTEST).out


def test_a_named_script_with_no_test_is_not_imported(folder):
    adopt(folder, "print(sum(map(int, open('day01.txt').read().split())))")
    assert folder.aoc("--aoc", "2021/day01.py", command=PYTEST).code == 0
