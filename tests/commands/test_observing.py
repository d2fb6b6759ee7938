"""Files that only running them can explain. The input is 3 and 4, and right is 7 and 12."""

import shutil
import subprocess
import sys
import textwrap

import pytest

from harness import Folder
from terminal import Session

READ = 'a, b = map(int, open("input.txt"))\n'
PARTS = "def part1(n): return sum(n)\ndef part2(n): return n[0] * n[1]\n"
LOAD = "def load(path): return [int(line) for line in open(path)]\n"
TIMED = "def timed(f): return lambda *given: f(*given)\n"
BASE = """
import pathlib
class Given:
    def __init__(self, text): self.n = [int(line) for line in text.split()]
class Reads:
    def __init__(self):
        self.n = [*map(int, (pathlib.Path(__file__).parent / self.folder / "input.txt").open())]
"""
METHODS = (
    "    def part_1(self): return sum(self.n)\n    def part_2(self): return self.n[0] * self.n[1]\n"
)
TRACE = 'total = {0}\nfor line in open("input.txt"):\n    total {1}= int(line)\n    print(line.strip(), "->", total)\nprint(total)'  # noqa: E501
SURE = {
    "part 2 uses what part 1 left": """
        def store(box, value): box[0] = value
        def part1(n, box):
            store(box, n[0] * n[1])
            return sum(n)
        def part2(box): return box[0]
        def main():
            n, box = [int(line) for line in open("input.txt")], [0]
            print(f"Part 1: {part1(n, box)}")
            print(f"Part 2: {part2(box)}")
        main()
    """,
    "fileinput read twice": """
        import fileinput, math
        def go(combine): return combine(int(line) for line in fileinput.input())
        print(go(sum))
        print(go(math.prod))
    """,
    "a constructor that takes the text": "from base import Given\nclass Solver(Given):\n" + METHODS,
    "a base class that reads": "from ...base import Reads\nclass Solver(Reads):\n"
    '    folder = "FOLDER"\n' + METHODS,
    "a method that a runner calls to read": """
        class Day:
            def read(self, name): self.n = [*map(int, open(name))]
            def prepare(self): self.read("input.txt")
            def go(self): self.prepare(); print(self.part_1(), self.part_2())
            def part_1(self): return sum(self.n)
            def part_2(self): return self.n[0] * self.n[1]
    """,
    "methods that take a path": """
        class Day:
            def numbers(self, name): return [*map(int, open(name))]
            def read_and_solve_p1(self, name): return self.solve_p1(self.numbers(name))
            def read_and_solve_p2(self, name): a, b = self.numbers(name); return a * b
            def solve_p1(self, n): return sum(n)
    """,
    "a method that gives both": "from base import Given\nclass Solver(Given):\n"
    "    def solve(self): return sum(self.n), self.n[0] * self.n[1]",
    "a class that the file runs": "class Solver:\n" + METHODS + LOAD
    + 's = Solver()\ns.n = load("input.txt")\nprint(s.part_1(), s.part_2())',
    "a trace before each answer": {"part1.py": TRACE.format(0, "+"),
                                   "part2.py": TRACE.format(1, "*")},
    "a trace between the answers": READ
    + "print(a + b)\nfor n in range(99): print(n)\nprint(a * b)",
    "a main file that calls a module for each part": {
        "__main__.py": "from FOLDER_MODULE import part1, part2\n" + READ
        + 'print("Part 1:", part1.answer(a, b))\nprint("Part 2:", part2.answer(a, b))',
        "part1.py": "def answer(a, b): return a + b",
        "part2.py": "def answer(a, b):\n    print([a, b])\n    return a * b",
    },
    "the example and the input": LOAD + """
for f in sum, lambda n: n[0] * n[1]:
    print(f(load("test.txt")))
    print(f(load("input.txt")))
""",
    "both read before any call": LOAD + PARTS + """
real = load("input.txt")
small = load("test.txt")
print(part1(small))
print(part1(real))
print(part2(real))
print(part2(small))
""",
    "an example in the code": '''
        EXAMPLE = "1 2"
        def total(text): return sum(map(int, text.split()))
        text = open("input.txt").read()
        print(total(EXAMPLE))
        print(total(text))
        print(eval("*".join(text.split())))
    ''',
    "a label copied from part 1": {
        "part1.py": READ + 'print("Part 1:", a + b)',
        "part2.py": READ + 'print("Part 1:", a * b)',
    },
    "names and values": READ + 'total, product = a + b, a * b\nprint(f"{total=}, {product=}")',
    "continue in the main loop": "import sys\n" + LOAD + PARTS + """
for name in sys.argv[1:]:
    if name == "-v":
        continue
    print(part1(load(name)))
    print(part2(load(name)))
""",
    "whole floats": READ + "print((a + b) / 1)\nprint(a * b / 1)",
    "the real answers asserted": LOAD + PARTS + """
n = load("input.txt")
assert part1(n) == 7
assert part2(n) == 12
""",
    "a path on another machine": LOAD + PARTS
    + 'n = load(r"C:\\Users\\me\\input.txt")\nprint(part1(n))\nprint(part2(n))',
    "a working folder on another machine": "import os\nos.chdir('C:/Users/me/aoc/FOLDER/')\n"
    + READ + "print(a + b)\nprint(a * b)",
    "a helper in a source root": "from reading import load\n" + PARTS
    + 'n = load("input.txt")\nprint(part1(n))\nprint(part2(n))',
    "the command line handed on": "import sys\n" + LOAD
    + "def main(words):\n    a, b = load(words[1])\n    print(a + b, a * b)\nmain(sys.argv)",
    "decorated parts": LOAD + """
import functools
def timed(f):
    def run(n): print(f.__name__, "gives", f(n), "in 0.01 ms")
    return run
@timed
def part1(n): return sum(n)
@functools.cache
def part2(n): return n[0] * n[1]
part1(load("input.txt"))
print(part2(tuple(load("input.txt"))))
""",
    "decorated parts, one commented out": LOAD + TIMED + """
@timed
def part1(n): return sum(n)
@timed
def part2(n): return n[0] * n[1]
# print(part1(load("input.txt")))
print(part2(load("input.txt")))
""",
    "decorated methods, one commented out": LOAD + TIMED + """
class Solver:
    @timed
    def part1(self, n): return sum(n)
    @timed
    def part2(self, n): return n[0] * n[1]
# print(Solver().part1(load("input.txt")))
print(Solver().part2(load("input.txt")))
""",
    "parts that return what cannot be compared, as an array": LOAD + """
class Array(list):
    def __eq__(self, other): raise ValueError("ambiguous")
def part1(n): print("adding"); return Array([sum(n)])
def part2(n): return n[0] * n[1]
part1(load("test.txt"))
n = load("input.txt")
print("Part 1:", part1(n)[0])
print("Part 2:", part2(n))
""",
    "a and b, one commented out": READ.replace("a, b", "x, y")
    + "def a(): print(x + y)\ndef b(): print('count:', x * y)\n# a()\nb()",
    "a folder for each part": {
        "part1/main.py": READ.replace('"i', '"../i') + "print(a + b)",
        "part2/main.py": READ.replace('"i', '"../i') + "print(a * b)",
    },
    "a script that asserts its answer": READ + "x = a * b\nprint(a + b)\nprint(x)\nassert x == 12",
    "answers that are logged": READ + """import logging
logging.basicConfig(level="INFO", format="%(asctime)s %(message)s")
logging.info(f"Part 1: {a + b}")
logging.info(f"Part 2: {a * b}")
""",
    "a solve in each part's file": {
        "part1.py": "def solve(text): return sum(map(int, text.split()))",
        "part2.py": "def solve(text): return eval('*'.join(text.split()))",
    },
    "a part for each line": """
        def part1(line): return int(line)
        lines = open("input.txt").readlines()
        print(sum(part1(line) for line in lines))
        print(int(lines[0]) * int(lines[1]))
    """,
}  # fmt: skip
PICTURE = ("1    1111", "1    1   ", "1    111 ", "1    1   ", "1    1   ", "1111 1111")
OTHERS = {
    "a picture of digits": (READ + f"print(a + b)\nfor row in {PICTURE}: print(row)", ["7", "LE"]),
    "an answer like a year": (
        READ
        + 'print(f"Part 1: {a + b} ; time: 1ms")\nprint(f"Part 2: {2000 + a * b} ; time: 1ms")',
        ["7", "2012"],
    ),
    "a part that prints and returns 0": (
        READ + "def part1():\n    print(a + b)\n    return 0\nprint(part1())\nprint(a * b)",
        ["0?", "12"],
    ),
    "one answer in two ways": (READ + "print(a * b)\nprint(b * a)", ["12?", "12?"]),
    "a lone file for part 2": ({"part2.py": READ + "print(a * b)"}, [None, "12"]),
}
DAYS = {name: day for day, name in enumerate([*SURE, *OTHERS])}
OTHER_INPUT = '[[example]]\ninput = "5\\n6"\npart1 = 11\npart2 = 30'


def place(name):
    year, day = divmod(DAYS[name], 20)
    return f"y{2020 + year}/day{day + 1:02}", f"aoc{2020 + year}_day{day + 1:02}"


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Folder(tmp_path_factory.mktemp("observed"))
    for name, source in (SURE | {name: case[0] for name, case in OTHERS.items()}).items():
        folder, _ = place(name)
        files = source if isinstance(source, dict) else {"main.py": source}
        for file, text in files.items():
            text = text.replace("FOLDER_MODULE", folder.replace("/", ".")).replace("FOLDER", folder)
            repo.write(f"{folder}/{file}", text)
        repo.write(f"{folder}/{next(iter(files))[:-3]}.toml", OTHER_INPUT)
        padding = " " * DAYS[name]  # so that no day's input is a copy of another's
        repo.write(f"{folder}/input.txt", f"3\n4{padding}\n")
        repo.write(f"{folder}/test.txt", "1\n2\n")
    repo.write("base.py", BASE)
    repo.write("utils/reading.py", LOAD)
    assert repo.aoc("init", "--yes").code == 0
    repo.real = repo.aoc("run", "--json").rows
    repo.other = repo.aoc("check", "--json").rows
    return repo


def seen(rows, puzzle="aoc2021_day01"):
    """A doubtful answer ends in a question mark."""
    return [
        row["answer"] + "?" if row["warnings"] else row["answer"] or row["error"]
        for row in rows
        if row["puzzle"] == puzzle
    ]


@pytest.mark.parametrize("name", SURE)
def test_both_answers_are_sure_on_the_input_and_on_an_example(repo, name):
    assert seen(repo.real, place(name)[1]) == ["7", "12"]
    assert seen(repo.other, place(name)[1]) == ["11", "30"]


@pytest.mark.parametrize("name", OTHERS)
def test_other_answers(repo, name):
    assert seen(repo.real, place(name)[1]) == OTHERS[name][1]


def adopted(folder, source, day=1):
    folder.write(
        "aoc.toml", '[[layout]]\nsolution = "{year}/{day}/main.py"\ninput = "{folder}/input.txt"'
    )
    folder.write(f"2021/{day}/main.py", source)
    folder.write(f"2021/{day}/input.txt", "3\n4\n")
    return lambda *words: seen(folder.aoc("run", "--json", *words).rows, f"aoc2021_day{day:02}")


def test_a_lone_answer_is_doubtful_until_part_1_is_known(folder):
    run = adopted(folder, READ + "print(a * b)")
    assert run() == ["12?", None]
    assert "Doubtful: " in folder.aoc("run").text
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 7)
    assert run() == [None, "12?"]
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 12)
    assert run("--part", 2) == ["12"]


@pytest.mark.parametrize("value", ['"7 12"', "{1: 7, 2: 12}", "7"])
def test_a_solve_that_returns_one_value_is_not_taken_apart(folder, value):
    rows = adopted(folder, f"class Day:\n    def solve(self, text): return {value}")()
    assert len(rows) == 2 and all("not an answer for each part" in row for row in rows)


def test_a_missing_folder_that_is_none_of_its_own_stays_an_error(folder):
    run = adopted(folder, "import os\nos.chdir('/no/such/scratch')\n" + READ + "print(a, b)")
    assert "FileNotFoundError" in run()[0]


def test_a_printed_count_of_the_lines_is_doubtful(folder):
    run = adopted(folder, "lines = list(open(0))\nprint(len(lines))\nprint(sum(map(int, lines)))")
    folder.write("2021/1/input.txt", "2\n" * 50)
    assert run() == ["50?", "100?"]


def test_a_part_that_is_shown_early_keeps_its_warning(folder):
    source = "import time\nassert part1([1, 2]) == 4\nn = load('input.txt')\nprint(part1(n))\n"
    assert adopted(folder, LOAD + PARTS + source + "time.sleep(1)\nprint(part2(n))")() == [
        "7?",
        "12?",
    ]


def test_the_last_day_has_no_second_answer(folder):
    run = adopted(folder, READ + 'print(a + b)\nprint(f"{a + b:03}")', day=25)
    assert [answer.rstrip("?") for answer in run()] == ["7"]


def test_a_match_among_debug_lines_does_not_pass_a_wrong_answer(folder):
    adopted(folder, READ + "for n in range(20): print(n)\nprint(a + b + 1)\nprint(a * b)")
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 7)
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 12)
    run = folder.aoc("check", "--real", "--json")
    assert run.code == 1 and run.column("status") == ["wrong", "correct"]


def test_a_run_on_two_files_that_nothing_tells_apart_is_doubtful(folder):
    folder.write("2021/1/test.txt", "1\n2")
    source = 'for n in load("test.txt"), load("input.txt"): print(sum(n))'
    assert adopted(folder, LOAD + source)() == ["3?", "7?"]


@pytest.mark.parametrize(
    "ending",
    [
        "print(a + b)\nmark()\nprint(a * b)",
        "print('Part 1:', a + b)\nmark()\nprint('Part 2:', a * b)",
        "def part1(): return a + b\ndef part2(): return mark() and a * b\nprint(part1(), part2())",
    ],
    ids=["bare", "labelled", "functions"],
)
def test_one_run_gives_both_parts_and_part_1_stops_early(folder, ending):
    mark = "import sys\ndef mark(): return sys.stderr.write('second half\\n')\n"
    adopted(folder, mark + READ + ending)
    run = folder.aoc("run", 2021, 1, "--json")
    assert (
        seen(run.rows) == ["7", "12"] and run.err.count("second half") == 1 and "\r" not in run.err
    )
    run = folder.aoc("run", 2021, 1, "--json", "--part", 1)
    assert seen(run.rows) == ["7"] and "second half" not in run.err


def test_a_part_is_kept_when_the_other_fails_or_hangs(folder):
    source = LOAD + "def part1(n): return {}\ndef part2(n): return {}\n"
    source += 'n = load("input.txt")\nprint(part1(n))\nprint(part2(n))'
    first, second = adopted(folder, source.format("1 / 0", "n[0] * n[1]"))()
    assert "ZeroDivisionError" in first and second == "12?"
    adopted(folder, source.format("sum(n)", "all(iter(lambda: 1, 0))"))
    run = folder.aoc("run", "--json", "--timeout", 2)
    assert run.column("status") == ["unverified", "timeout"] and run.rows[0]["answer"] == "7"
    with Session(folder, "run", 2021, 1) as session:
        session.expect(r"1 +7 ")


def test_part_1_may_fail_or_hang_on_an_example_of_part_2(folder):
    source = "def part1(n):\n    while n[0] == 5: pass\n    return 1 // (n[0] - 6)\n"
    source += 'def part2(n): return n[0] * n[1]\nn = load("input.txt")\nprint(part1(n), part2(n))'
    adopted(folder, LOAD + source)
    examples = (f'[[example]]\ninput = "{n}\\n2"\npart2 = {n * 2}\n' for n in (5, 6))
    folder.write("2021/1/main.toml", "".join(examples))
    assert seen(folder.aoc("check", "--json").rows) == ["10", "12"]


def test_an_input_in_the_code_takes_no_other_and_is_doubtful_if_it_differs(folder):
    run = adopted(folder, "print(3 + 4)\nprint(3 * 4)")
    assert run() == ["7", "12"]
    assert "in its code" in folder.aoc("run", 2021, 1, "--input", "aoc.toml").err
    folder.write("2021/1/input.txt", "5\n6\n")
    assert run() == ["7?", "12?"]


def test_syntax_that_is_newer_than_aocs_python_still_has_its_parts_called(folder):
    python = newer_python()
    source = """
        type Numbers = list[int]
        def parse[T](text: str) -> Numbers: return [int(line) for line in text.split()]
    """
    run = adopted(folder, textwrap.dedent(source) + PARTS)
    folder.write("aoc.toml", f"python = {python!r}\n" + folder.read("aoc.toml"))
    assert run() == ["7", "12"]


def newer_python():
    for python in [sys.executable, *(shutil.which(f"python3.{n}") for n in range(12, 16))]:
        check = [str(python), "-c", "type A = int"]
        if python and not subprocess.run(check, capture_output=True, check=False).returncode:
            return python
    return pytest.skip("needs Python 3.12 or later")


@pytest.mark.parametrize(
    "parts",
    [PARTS, "from functools import partial\n" + PARTS + "part1 = partial(sum)\n"],
    ids=["functions", "a partial"],
)
def test_the_prompt_has_what_part_1_is_given(folder, parts):
    adopted(folder, LOAD + parts + 'print(part1(load("input.txt")))')
    assert folder.aoc("repl", 2021, 1, stdin="data, part2(data)\n").out.endswith("([3, 4], 12)\n")


def test_a_file_that_changes_between_its_parts_is_not_run_by_its_old_outline(folder):
    source = """
        def part1(text):
            with open(__file__, "a") as own: own.write("# saved again")
            return sum(map(int, text.split()))
        def part2(text): return len(text.split())
    """
    adopted(folder, textwrap.dedent(source))
    first, second = folder.aoc("run", "--json").rows
    assert first["answer"] == "7"
    assert second["error"] == "The file changed while aoc was at work. Run it again."
