"""What `pytest FILE` fails in a solution's own file is never shown as passed."""

import sys

import pytest

PYTEST = (sys.executable, "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider")
SOURCE = "solutions/aoc2021_day01.py"
INPUT = "inputs/aoc2021_day01.txt"
PARTS = "def part1(text): return sum(map(int, text.split()))\ndef part2(text): return 1\n"
UNIT_TEST = (
    "import unittest\nclass Sums(unittest.TestCase):\n"
    "  def test_a(self): self.assertEqual(part1('2 3'), WANT)\n"
)
IN_A_CLASS = "class TestX:\n  def test_a(self): assert part1('2 3') == WANT\n"
STYLES = [
    UNIT_TEST,
    IN_A_CLASS,
    "import pytest\n@pytest.mark.parametrize('n', [WANT])\ndef test_a(n): assert part1('5') == n",
    "def setup_function():\n  global N\n  N = WANT\ndef test_a(): assert part1('5') == N",
    "import pytest\n@pytest.fixture\ndef text(): return '5'\n"
    "def test_a(text): assert part1(text) == WANT",
    "import math\ndef test_a(): math.sqrt(part1('5') - WANT)",
    "def test_a(): assert part1('5') == WANT\nALL = [test_a]",
]


@pytest.fixture(autouse=True)
def workspace(folder, site):
    folder.write(INPUT, "10\n20\n30\n")
    folder.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "1 2"\npart1 = 3')


@pytest.mark.parametrize("test", STYLES)
def test_any_style_counts(folder, site, test):
    folder.write(SOURCE, PARTS + test.replace("WANT", "6"))
    assert folder.aoc("check").code == 1
    assert "1 failed, 1 passed" in folder.aoc("--aoc", command=PYTEST).out
    assert "test_a" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    folder.write(SOURCE, PARTS + test.replace("WANT", "5"))
    run = folder.aoc("check")
    assert run.code == 0
    assert "not run" not in run.text


def test_a_named_file_reports_each_test_once(folder):
    folder.write(SOURCE, PARTS + IN_A_CLASS.replace("WANT", "6"))
    assert "1 failed, 1 passed" in folder.aoc("--aoc", SOURCE, command=PYTEST).out


@pytest.mark.parametrize(
    "test",
    [
        f"def test_real(): assert part1(open({INPUT!r}).read()) == 61",
        f"TEXT = open({INPUT!r}).read()\ndef test_real(): assert part1(TEXT) == 61",
        f"def test_real(): assert part1(open({INPUT!r}).read()) == 61\n"
        "if __name__ == '__main__': test_real()",
        "import aocd\ndef test_real(): assert part1(aocd.get_data(day=1, year=2021)) == 61",
    ],
)
def test_the_real_input_is_for_a_real_check(folder, site, test):
    folder.write(SOURCE, PARTS + test)
    run = folder.aoc("check")
    assert run.code == 0
    assert "A test is skipped" in run.text or "__main__" in test
    assert "test_real failed" in folder.aoc("check", "--real").text
    assert "1 failed, " in folder.aoc("--aoc", command=PYTEST).out
    folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


def test_with_no_input_it_is_skipped(folder):
    folder.write(SOURCE, PARTS + f"def test_real(): assert part1(open({INPUT!r}).read()) == 61")
    (folder.root / INPUT).unlink()
    run = folder.aoc("--aoc", command=PYTEST)
    assert "1 passed, 1 skipped" in run.out
    assert "which is absent" in run.out


@pytest.mark.parametrize(
    "test",
    [
        "import pytest\n@pytest.mark.parametrize('f, n', [(part1, 5), (part2, 7)])\n"
        "def test_a(f, n): assert f('5') == n",
        "class TestX:\n  def test_a(self):\n    assert part1('5') == 5\n    assert part2('5') == 7",
        "def helper(n): return n\ndef test_a(): assert helper(1) == 2",
    ],
)
def test_a_later_part_holds_nothing_back(folder, site, test):
    folder.write(SOURCE, PARTS + test)
    assert folder.aoc("check").code == 1
    folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


def test_a_python_without_pytest(folder):
    folder.write("hidden/pytest.py", "raise ImportError")
    env = {"PYTHONPATH": str(folder.root / "hidden")}
    for test in (UNIT_TEST, STYLES[5]):
        folder.write(SOURCE, PARTS + test.replace("WANT", "6"))
        assert "test_a failed" in folder.aoc("check", env=env).text
    folder.write(SOURCE, PARTS + IN_A_CLASS.replace("WANT", "6"))
    assert "was not run" in folder.aoc("check", env=env).text


def test_an_adopted_file(folder, site):
    (folder.root / "solutions/aoc2021_day01.toml").unlink()
    folder.write(
        "aoc.toml", '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/in{day}.txt"'
    )
    folder.write("2021/in1.txt", "10\n20\n30\n")
    script = PARTS + IN_A_CLASS + "print(part1(open('in1.txt').read()))\n"
    folder.write("2021/day1.py", script.replace("WANT", "6"))
    assert "test_a failed" in folder.aoc("check").text
    assert "1 failed" in folder.aoc("--aoc", command=PYTEST).out
    assert "test_a failed" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    folder.write("2021/day1.py", script.replace("WANT", "5"))
    folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


def test_a_bench_that_times_nothing_fails(folder):
    folder.write(SOURCE, PARTS)
    assert folder.aoc("bench", "1", "--part", "3").code == 1
    folder.write(SOURCE, "def part1(text): pass")
    assert folder.aoc("bench", "1", "--save").code == 1


@pytest.mark.parametrize("start", ["", "\nif __name__ == '__main__': asyncio.run(test_a())"])
def test_an_async_test_is_awaited(folder, start):
    test = "import asyncio\nasync def test_a():\n  await asyncio.sleep(0)\n  assert part1('5') == "
    folder.write(SOURCE, f"{PARTS}{test}6{start}")
    assert folder.aoc("check").code == 1
    folder.write(SOURCE, f"{PARTS}{test}5{start}")
    run = folder.aoc("check")
    assert run.code == 0
    assert "not run" not in run.text


@pytest.mark.parametrize("has_pytest", [True, False])
@pytest.mark.parametrize(
    "test",
    [
        "def test_a(): return part1('5') == WANT",
        "async def test_a(): return part1('5') == WANT",
        "import unittest\nclass Sums(unittest.TestCase):\n"
        "  def test_a(self): return part1('5') == WANT",
    ],
)
def test_to_return_false_is_to_fail(folder, test, has_pytest):
    folder.write("hidden/pytest.py", "raise ImportError")
    env = {} if has_pytest else {"PYTHONPATH": str(folder.root / "hidden")}
    folder.write(SOURCE, PARTS + test.replace("WANT", "6"))
    run = folder.aoc("check", env=env)
    assert run.code == 1
    assert "returned False" in run.text
    folder.write(SOURCE, PARTS + test.replace("WANT", "5"))
    assert folder.aoc("check", env=env).code == 0


def test_a_class_with_a_constructor_is_named_as_not_run(folder):
    constructor = "  def __init__(self): self.n = 1\n"
    folder.write(SOURCE, PARTS + IN_A_CLASS.replace("WANT", "6") + constructor)
    assert "was not run" in folder.aoc("check").text
    assert "has a constructor" in folder.aoc("--aoc", command=PYTEST).out
    helper = "class TestData:\n" + constructor
    folder.write(SOURCE, PARTS + helper + "def test_a(): assert TestData().n")
    assert "not run" not in folder.aoc("check").text
