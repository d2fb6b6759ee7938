"""`aoc stress --against`."""

import re
import shlex
import tomllib

import pytest

DAY = "aoc2021_day01"
NUMBERS = [*range(1001, 1061), 1017]
TEXT = "\n".join(map(str, NUMBERS))
SECRET = str(sum(NUMBERS))
EXAMPLES = '[[example]]\ninput = "3\\n4\\n5"\npart1 = 12\npart2 = 120'
DROPS_REPEATS = """
    def parse(text): return set(map(int, text.split()))
    def part1(numbers): return sum(numbers)
    def part2(numbers): return 10 * sum(numbers)
"""
READS = "numbers = list(map(int, open('input.txt')))\n"


@pytest.fixture
def stuck(folder):
    folder.puzzle(DROPS_REPEATS, name=DAY, text=TEXT, examples=EXAMPLES)
    return folder


def against(folder, source, *words):
    folder.write("../theirs/day1.py", source)
    return folder.aoc("stress", "--against", "../theirs/day1.py", *words)


def smallest(run):
    return re.search(r"lines?:\n\n(.*?)\n\npart", run.out, re.DOTALL)[1]


def assert_kept_secret(folder, run, secret=SECRET):
    assert secret not in run.text
    assert not [name for name, data in folder.files().items() if secret.encode() in data]
    assert not list(folder.scratch.iterdir())


KINDS = {
    "a file": READS + "print(sum(numbers))",
    "any name": "day = 1\nprint(sum(map(int, open(f'd{day}'))))",
    "another machine": "print(sum(map(int, open('/home/nobody/aoc/01.txt'))))",
    "named like an example": "print(sum(map(int, open('test.txt'))))",
    "its own test first": """
        def solve(name): return sum(map(int, open(name)))
        if solve("example.txt") != 12: raise SystemExit("broken")
        print(solve("input.txt"))
    """,
    "asks if it exists": """
        import os
        assert os.path.exists("input.txt")
        print(sum(map(int, open("input.txt"))))
    """,
    "asks for a name that it computes": """
        from pathlib import Path
        path = Path(__file__).parent / "inputs" / ("%02d" % 1 + ".in")
        if not path.exists(): raise SystemExit("Download it first.")
        print(sum(map(int, path.read_text().split())))
    """,
    "no final newline": "print(sum(map(int, open('input.txt').read().split('\\n'))))",
    "stdin": "import sys\nprint(sum(map(int, sys.stdin)))",
    "argv": "import sys\nprint(sum(map(int, open(sys.argv[1]))))",
    "aocd": "from aocd import data\nprint(sum(map(int, data.split())))",
    "a module": "def part1(text): return sum(map(int, text.split()))",
    "buried": READS
    + "for n in numbers: print(n)\nprint(sum(numbers))\nprint(7)\nprint(len(numbers))",
    "its author's answer": READS + "total = sum(numbers)\nprint(total)\nassert total == 4711",
}


@pytest.mark.parametrize("source", KINDS.values(), ids=KINDS)
def test_a_download_runs_as_it_is(stuck, source):
    run = against(stuck, source, "--part", 1)
    assert run.code == 1, run
    assert smallest(run) == "1017\n1017"
    assert "part1 1017 day1.py 2034" in run.text
    assert_kept_secret(stuck, run)


def test_a_lone_answer_is_the_part_that_the_example_says(stuck):
    run = against(stuck, READS + "print(10 * sum(numbers))")
    assert "Part 1 was left out" in run.text
    assert "part2 10170 day1.py 20340" in run.text


@pytest.mark.windows
def test_a_helper_is_found_and_the_folder_is_left_as_it_was(stuck):
    stuck.write("../theirs/tools.py", "def load(): return list(map(int, open('input.txt')))")
    authors_input = stuck.write("../theirs/input.txt", "1\n2\n")
    run = against(
        stuck,
        """
        import pathlib, tools
        total = sum(tools.load())
        pathlib.Path(__file__).with_name("answer.txt").write_text(str(total))
        print("Part 1:", total)
        """,
    )
    assert smallest(run) == "1017\n1017"
    names = sorted(path.name for path in authors_input.parent.iterdir())
    assert names == ["day1.py", "input.txt", "tools.py"]
    assert_kept_secret(stuck, run)


def test_the_last_line_opens_the_debugger_on_the_small_input(stuck):
    run = against(stuck, KINDS["a file"])
    _, *words = shlex.split(run.out.splitlines()[-1])
    session = stuck.aoc(*words, stdin="c\np numbers\nc\n")  # it opens in `parse` first
    assert "(Pdb) {1017}" in session.out, session


@pytest.mark.windows
def test_save_adds_the_small_input_with_the_others_answer(stuck):
    against(stuck, KINDS["a file"], "--save")
    saved = tomllib.loads(stuck.read(f"solutions/{DAY}.toml"))["example"][-1]
    assert (saved["input"], saved["part1"]) == ("1017\n1017\n", 2034)


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("raise ValueError(total)", "raises ValueError at line 4 on your input"),
        ("print(total); raise SystemExit(str(total))", "on your input"),
        ("__import__(f'm{total}')", "raises ModuleNotFoundError at line 4"),
    ],
)
def test_a_failure_on_the_real_input_spoils_nothing(stuck, ending, words):
    source = f"{READS}total = sum(numbers)\nif len(numbers) > 9:\n    {ending}\nprint(total)"
    run = against(stuck, source, "--part", 1)
    assert run.code == 2
    assert words in run.text
    assert_kept_secret(stuck, run)


def test_an_input_that_cannot_shrink_spoils_nothing(folder):
    source = "def part1(text): return 4 if text == 'ab' else 0"
    examples = '[[example]]\ninput = "ab"\npart1 = 4'
    folder.puzzle(source, name=DAY, text="xyz", examples=examples)
    run = against(folder, "print({'ab': 4, 'xyz': 987654}[input()])", "--save")
    assert "day1.py not shown" in run.text
    assert "No example was added" in run.text
    assert_kept_secret(folder, run, "987654")


def test_a_small_input_that_has_the_real_answer_spoils_nothing(folder):
    source = "def part1(text): return max(len(word) % 5 for word in text.split()) * 111111"
    examples = '[[example]]\ninput = "ab\\nc"\npart1 = 222222'
    folder.puzzle(source, name=DAY, text="a\nb\n" * 50 + "abcdefg", examples=examples)
    run = against(folder, "print(max(map(len, open(0).read().split())) * 111111)", "--save")
    assert smallest(run) == "abcdefg"
    assert_kept_secret(folder, run, "777777")


def test_a_number_is_changed_so_that_both_answers_can_be_shown(folder):
    examples = '[[example]]\ninput = "size 5"\npart1 = 25'
    source = "def part1(text): return min(int(text[5:]), 100) ** 2"
    folder.puzzle(source, name=DAY, text="size 500", examples=examples)
    run = against(folder, "print(int(input()[5:]) ** 2)")
    assert "size 450 part1 10000 day1.py 202500" in run.text
    assert_kept_secret(folder, run, "250000")


def test_an_answer_that_the_site_has_ruled_out_stops_it(stuck):
    stuck.aoc("answer", 2021, 1, "--too-low", 99999)
    run = against(stuck, KINDS["a file"])
    assert run.code == 2
    assert "ruled out" in run.text
    assert_kept_secret(stuck, run)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (READS + "print(sum(numbers) + 1)", "fails part 1 of example 1: it gives another answer"),
        (f"print({SECRET})", "reads no input"),
        (f"import absent\n{READS}print(1)", "No module named 'absent'"),
        (f"from aocd import submit\n{READS}submit(sum(numbers))", "it may submit"),
        ("print 'old'", "Python 2"),
        ("<!DOCTYPE html>", "raw file"),
        (READS + "print(sum(numbers)", "SyntaxError"),
        (READS.replace(" ", "\N{NO-BREAK SPACE}") + "print(sum(numbers))", "U+00A0"),
        (READS + "print(sum(numbers))\0", "Save it as UTF-8"),
        ("def (", "line 1 is a syntax error"),
    ],
)
def test_an_unfit_solution_is_refused_with_the_cause(stuck, source, words):
    run = against(stuck, source, "--part", 1)
    assert run.code == 2
    assert words in run.text, run
    assert_kept_secret(stuck, run)


def test_one_that_is_too_slow_for_the_real_input_gets_pieces_of_it(stuck):
    stuck.write(f"inputs/{DAY}.txt", "\n".join(["1017", "1018"] * 200))
    source = READS + "while len(numbers) > 99: pass\nprint(sum(numbers))"
    run = against(stuck, source, "--part", 1, "--timeout", 1, "--seed", 1)
    assert "too slow for your input" in run.text
    assert re.fullmatch(r"(101.)\n\1", smallest(run))


def test_a_word_that_names_no_file_is_a_revision(stuck):
    stuck.write(f"solutions/{DAY}.py", DROPS_REPEATS.replace("set(", "list("))
    stuck.git("init")
    stuck.git("add", "solutions")
    stuck.git("commit", "-m", "Solve it")
    assert "loads has changed since HEAD" in stuck.aoc("stress", "--against", "HEAD").err
    stuck.write(f"solutions/{DAY}.py", DROPS_REPEATS.replace("set(", "tuple("))
    agreed = stuck.aoc("stress", "--against", "HEAD", "--rounds", 5)
    assert agreed.code == 0, agreed
    stuck.write(f"solutions/{DAY}.py", DROPS_REPEATS)
    assert "part1 1017 HEAD 2034" in stuck.aoc("stress", "--against", "HEAD").text
    assert "names no file" in stuck.aoc("stress", "--against", "other").err
    assert "There is no file" in stuck.aoc("stress", "--against", "other.py").err


def test_a_variant_that_is_merely_slow_is_no_finding(folder):
    source = """
        def part1(text): return len(text)
        def plain(text):
            while len(text) > 150: pass
            return len(text)
        VARIANTS = {"part1": [plain]}
    """
    folder.puzzle(source, text=TEXT)
    run = folder.aoc("stress", "--timeout", 0.5, "--rounds", 20, "--seed", 1)
    assert run.code == 0, run
