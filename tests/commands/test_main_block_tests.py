"""The assertions in a module's main block count, and nothing else of that block does."""

import sys
import textwrap

import pytest

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
SOURCE = "solutions/aoc2021_day01.py"
NOT_RUN = "A test in the solution was not run"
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
def read(name): return open(name).read()
def documented():
    '''
    >>> part1([2, 3])
    WANT
    '''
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
    "numbers = [2]\nnumbers.append(3)\nassert part1(numbers) == WANT",
    "def check(got, want): assert got == want\ncheck(part1([2, 3]), WANT)",
    "if len(sys.argv) == 1:\n  assert part1([2, 3]) == WANT",
    "got = part1([2, 3] if WANT == 5 else None)\nassert got == 5",
    "assert part1(parse(open('example.txt').read())) == WANT",
    "assert part1(parse(read('beside_example.txt'))) == WANT",
    "real = read(sys.argv[1])\nassert part1(parse(read('example.txt'))) == WANT",
    "with open('input.txt') as f: real = f.read()\nwith open('example.txt') as f: text = f.read()\n"
    "got = part1(parse(text))\nassert got == WANT\nassert part1(parse(real)) == 60",
    "from pathlib import Path\nHERE = Path(__file__).parent\n"
    "assert part1(parse((HERE / 'beside_example.txt').read_text())) == WANT",
    "real = input()\nfor text, want in [('1', 1), (EXAMPLE, WANT)]:\n"
    "  assert part1(parse(text)) == want",
    "from pathlib import Path\nHERE = Path(__file__).parent\nreal = input()\n"
    "assert part1(parse((HERE / 'beside_example.txt').read_text())) == WANT",
    "import multiprocessing\nwith multiprocessing.get_context('spawn').Pool(1) as pool:\n"
    "  assert pool.apply(part1, [[2, 3]]) == WANT",
    "from .helper import NUMBERS\nassert part1(NUMBERS) == WANT",
    "import doctest\ndoctest.testmod()",
    "import doctest\nsys.exit(doctest.testmod().failed)",
    "import unittest\nclass Tests(unittest.TestCase):\n"
    "  def test_example(self): self.assertEqual(part1([2, 3]), WANT)\n"
    "  def test_real(self): self.assertEqual(part1(parse(read('input.txt'))), 60)\n"
    "unittest.main()",
    "def main():\n  real = parse(read('input.txt'))\n  print(part2(real), leave_a_mark())\n"
    "  assert part1(parse(EXAMPLE)) == WANT\n  leave_a_mark()\nsys.exit(main())",
]
CORRECT = [
    "numbers = [0]\nnumbers.extend(parse(input()))\nassert part1(numbers) == 60",
    "data = {'a': [1]}\ndata['real'] = parse(input())\nassert part1(data['real']) == 60",
    "def load():\n  global SCALE\n  SCALE = int(input()[0]) + 1\nload()\nassert part1([2]) == 6",
    "real = parse(input())\nassert part1(real) == 60, 'test'",
    "def main():\n  map = parse(input())\n  assert part1(map) == 60\nmain()",
    "total_of = part1(parse(input()))\nprint(total_of)\nif total_of != 60: sys.exit('wrong')",
    "import aocd\nreal = aocd.data\nassert part1(parse(real)) == 60",
    "from aocd import data\ndef solve(n): return n * part1(parse(data))\nassert solve(1) == 60",
    "assert part1(parse(sys.stdin.read())) == 60",
    "assert part1(parse(read(sys.argv[1]))) == 60",
    "assert part1(parse(read('inputs/aoc2021_day01.txt'))) == 60",
    "def solve(name): return part1(parse(read(name)))\nassert solve('big.txt') == 60",
    "numbers = []\nfor line in sys.stdin: numbers.append(int(line))\nassert part1(numbers) == 60",
    "REAL = parse(input())\ndef solve(n): return n * part1(REAL)\nassert solve(1) == 60",
    "import os\nassert part1(parse(os.environ['NO_SUCH'])) == 60",
    "assert len(sys.argv) == 2\nassert part1(parse(read(sys.argv[1]))) == 60",
    "def test_real(): assert part1(parse(read('input.txt'))) == 60\ntest_real()",
    "try: part1(None)\nexcept TypeError: pass\nassert part1([2, 3]) == 5",
    "SCALE = len(sys.argv) + 1\nassert part1([2, 3]) == 10",
    "EXAMPLE = input()\nassert part1(parse(EXAMPLE)) == 60",
    "assert part1([2, 3]) == 5, leave_a_mark()",
]


@pytest.fixture
def write(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "1 2"\npart1 = 3')
    folder.write("example.txt", "2 3\n")
    folder.write("solutions/beside_example.txt", "2 3\n")
    folder.write("solutions/helper.py", "NUMBERS = [2, 3]\n")

    def write(block, want=5):
        source = MODULE + textwrap.indent(block, "    ") + "\n"
        if "testmod" not in block and "test_it" not in block:  # so that only the block can fail
            source = source.replace("WANT", "5", 2)
        folder.write(SOURCE, source.replace("WANT", str(want)))

    yield write
    assert not (folder.root.parent / "ran").exists()


@pytest.mark.parametrize("block", TESTS)
def test_an_assertion_decides_the_check(folder, write, block):
    write(block)
    run = folder.aoc("check")
    assert run.code == 0
    assert NOT_RUN not in run.text
    write(block, want=6)
    run = folder.aoc("check")
    assert run.code == 1
    assert "Its own " in run.text or "on the way to its tests" in run.text


@pytest.mark.parametrize("block", CORRECT)
def test_a_correct_module_is_not_failed(folder, write, block):
    write(block)
    run = folder.aoc("check")
    assert run.code == 0
    assert NOT_RUN not in run.text


def test_it_fails_pytest_and_a_submission_but_is_no_work_for_a_run(folder, write, site):
    write(TESTS[0], want=6)
    assert "1 failed, 2 passed" in folder.aoc("--aoc", command=PYTEST).out
    assert "Its own test on line 20 failed" in folder.aoc("submit", "--yes").text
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
    [
        "assert part2([2]) == 7",
        "got = largest([2])\nassert got == 7",
        "def main():\n  assert part2([2]) == 7\n  assert part1([2]) == 2\nmain()",
        "import unittest\nclass Tests(unittest.TestCase):\n  def test_second(self):\n"
        "    got = part2([2])\n    self.assertEqual(got, 7)\nunittest.main()",
        "import doctest\n__test__ = {'a': '>>> largest([2])\\n7'}\ndoctest.testmod()",
    ],
    ids=["part", "helper", "main", "unittest", "doctest"],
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


@pytest.mark.parametrize(
    "block",
    [
        "def submit(answer): leave_a_mark()\nsubmit(1)\nassert part1([2, 3]) == 6",
        "if sys.argv[1:]:\n  assert part1([2, 3]) == 6",
        "assert part1(parse(read('absent_example.txt'))) == 6",
        "_, name = sys.argv\nassert part1([2, 3]) == 6",
        "while True: pass\nassert part1([2, 3]) == 6",
    ],
    ids=["submits", "switch", "absent", "crash", "endless"],
)
def test_one_note_names_the_modules_whose_test_was_not_run(folder, write, block):
    write(block)
    folder.write("solutions/aoc2021_day02.py", folder.read(SOURCE))
    run = folder.aoc("check", "--timeout", 2)
    assert run.code == 0
    assert run.text.count(NOT_RUN) == 1
    assert f"{NOT_RUN}: aoc2021_day01 and aoc2021_day02" in run.text.replace(",", " and")


def test_what_the_block_writes_is_undone(folder, write):
    write(f"open('made.log', 'w').close()\n{TESTS[0]}")
    assert folder.aoc("check").code == 0
    assert not (folder.root / "made.log").exists()


def test_a_module_with_no_test_is_not_read_for_one(folder, write):
    folder.write(SOURCE, "def part1(text): return 3\nif __name__ == '__main__': print(part1(''))")
    run = folder.aoc("check", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert run.code == 0
    assert "aocrun.adoption.main_block" not in run.imported


def test_a_pool_that_spawns_follows_a_relative_import(folder, write):
    write(
        "import concurrent.futures as futures, multiprocessing\n"
        "pool = futures.ProcessPoolExecutor(1, multiprocessing.get_context('spawn'))\n"
        "assert next(pool.map(part1, [[2, 3]])) == 6"
    )
    folder.write(SOURCE, "from .helper import NUMBERS\n" + folder.read(SOURCE))
    assert "failed: AssertionError" in folder.aoc("check").text


@pytest.mark.parametrize(
    "above", ["def submit(answer): pass\nsubmit(1)", "_, name = sys.argv"], ids=["submits", "crash"]
)
def test_pytest_and_a_submission_give_the_same_note(folder, write, site, above):
    write(f"{above}\nassert part1([2, 3]) == 6")
    assert f"{NOT_RUN}: aoc2021_day01" in folder.aoc("--aoc", command=PYTEST).text
    assert f"{NOT_RUN}: aoc2021_day01" in folder.aoc("submit").text
    assert site.posts == [("1", "60")]


PLAIN = "def part1(text): return sum(map(int, text.split()))\ndef part2(text): return 1\n"


@pytest.mark.parametrize(
    "test",
    [
        "def test_twice():\n  assert part1('2 3') == WANT",
        "def test():\n  assert part1('5') == WANT",
        "def twice(n):\n  '''\n  >>> part1('2 3')\n  WANT\n  '''",
        "N = 5\ndef test_n():\n  assert part1(str(N)) == WANT\n"
        "if __name__ == '__main__':\n  N = 1\n  assert part1('1') == 1\n  input()",
        "def test_it():\n  assert part1('5') == WANT\n"
        "if __name__ == '__main__':\n  open('../ran', 'w')",
    ],
)
def test_a_test_that_no_main_block_starts_counts_too(folder, write, site, test):
    folder.write(SOURCE, PLAIN + test.replace("WANT", "5"))
    run = folder.aoc("check")
    assert run.code == 0
    assert "not run" not in run.text
    folder.write(SOURCE, PLAIN + test.replace("WANT", "6"))
    assert folder.aoc("check").code == 1
    assert "1 failed, " in folder.aoc("--aoc", command=PYTEST).out
    ran = folder.root.parent / "ran"
    assert not ran.exists()
    assert "Its own " in folder.aoc("submit", "--yes").text
    assert site.posts == []
    ran.unlink(missing_ok=True)  # `submit` runs the block, to see what it prints


@pytest.mark.parametrize(
    "test",
    [
        "def test_real():\n  assert part1(open('inputs/aoc2021_day01.txt').read()) == 60",
        "def test_part2():\n  assert part2('2') == 7",
        "def test_fixture(text):\n  assert part1(text) == 7",
        "import pytest\n@pytest.mark.skip\ndef test_later():\n  assert part1('1') == 7",
        "import pytest\ndef test_later():\n  pytest.skip()\n  assert part1('1') == 7",
        "def jets():\n  '''\n  >>><<><>>\n  '''",
    ],
)
def test_other_test_functions_do_not_hold_up_part_1(folder, write, site, test):
    folder.write(SOURCE, PLAIN + test)
    folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


def test_an_example_without_an_answer_is_named(folder, write):
    folder.write(SOURCE, PLAIN)
    start = '[[example]]\ninput = "1 2"\npart1 = 3\n[[example]]\ninput = """\n2\n2\n'
    folder.write("solutions/aoc2021_day01.toml", start + '"""')
    assert "An example has no answer, so it is not checked" in folder.aoc("check").text
    folder.write("solutions/aoc2021_day01.toml", start + 'part1 = 4\n"""')
    run = folder.aoc("check")
    assert run.code == 1
    assert "`part1 = 4` is inside the quotes" in " ".join(run.text.split())
