"""An answer is doubtful if the file drops the input that it has read for data in its code."""

import shutil

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
READ = "data = open('input.txt').read()\n"
SAMPLE = "data = '''12\n13\n14'''\n"
SHOW = "print('Part 1:', sum(map(int, data.split())))\n"


def adopt(folder, source):
    folder.write("2021/day01/sol.py", source)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT)


@pytest.mark.parametrize(
    "source",
    [
        READ + SAMPLE + SHOW,
        "with open('input.txt') as file:\n    data = file.read()\n" + SAMPLE + SHOW,
        "from aocd import data\n" + SAMPLE + SHOW,
        "other = '12 13 14'\n" + READ + "data = data.strip()\ndata = other\n" + SHOW,
        f"def load():\n    {READ}    data = '12 13 14'\n    return data\ndata = load()\n" + SHOW,
        f"def part1(): return sum(map(int, data.split()))\n{READ}{SAMPLE}print(part1())",
        "n = list(map(int, open('input.txt')))\nn = [12, 13, 14]\nprint('Part 1:', sum(n))",
    ],
)
def test_the_samples_answer_is_not_sent(folder, site, source):
    adopt(folder, source)
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [], run
    assert "overwrites the input" in run.text


@pytest.mark.parametrize(
    "source",
    [
        SAMPLE + READ + SHOW,
        READ + "if False:\n    data = '12 13 14'\n" + SHOW,
        READ + SHOW + SAMPLE,
        READ + "n = data.split()\ndata = 'Part 1:'\nprint(data, sum(map(int, n)))",
        READ + SAMPLE + READ + SHOW,
        READ + "data = '10 20 30'\n" + SHOW,
        "n = []\ndata = n.extend(map(int, open('input.txt')))\ndata = 'Part 1:'\n"
        "print(data, sum(n))",
    ],
)
def test_an_answer_that_rests_on_the_input_is_sent(folder, site, source):
    adopt(folder, source)
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")], run


UNRELATED = "same answer for an unrelated text"
MODULE = "solutions/aoc2021_day01.py"


@pytest.mark.parametrize(
    "source",
    [
        READ + "if len(__name__):\n    data = '12 13 14'\n" + SHOW,
        READ + "sample = '12 13 14'\n" + SHOW.replace("data", "sample"),
        READ + "digit = data.split()[0][1]\nif digit:\n    data = '12 13 14'\n" + SHOW,
        READ + "if len(__name__):\n    data = open('sample.txt').read()\n" + SHOW,
    ],
)
def test_an_answer_that_any_text_gives_is_not_sent(folder, site, source):
    adopt(folder, source)
    folder.write("2021/day01/sample.txt", "12 13 14\n")
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [], run
    assert UNRELATED in run.text


def test_a_module_that_solves_its_sample_is_not_sent(native, site):
    native.write(MODULE, "S = '12 13 14'\ndef part1(text): return sum(map(int, S.split()))\n")
    run = native.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [], run
    assert UNRELATED in run.text


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
@pytest.mark.parametrize(
    ("solved", "writes", "posts"),
    [("sample", 0, []), ("data", 0, [("1", "60")]), ("'30 30'", 1, [("1", "60")])],
)
def test_a_program_is_tried_too_unless_it_writes_files(folder, site, solved, writes, posts):
    adopt(folder, "")
    folder.write("aoc.toml", LAYOUT.replace(".py", ".js") + 'command = "node {solution}"\n')
    source = f"""
        const fs = require('fs'), data = fs.readFileSync(0, 'utf8'), sample = '12 13 14';
        if ({writes}) fs.writeFileSync(__dirname + '/size.txt', String(data.length));
        console.log('Part 1:', {solved}.split(/\\s+/).reduce((sum, n) => sum + +n, 0));
    """
    folder.write("2021/day01/sol.js", source)
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == posts, run
    assert not writes or folder.read("2021/day01/size.txt") in ("8", "9")


CACHED = """
import os
if not os.path.exists('memo.txt'):
    with open('memo.txt', 'w') as file:
        file.write(str(sum(map(int, data.split()))))
print('Part 1:', open('memo.txt').read())
"""


@pytest.mark.parametrize(
    "source",
    [
        READ + "print('Part 1:', 6 * min(map(int, data.split())))",
        READ + "print('Part 1:', 2 * max(map(int, data.split())))",
        READ + CACHED,
    ],
)
def test_a_right_answer_that_some_other_run_gives_too_is_sent(folder, site, source):
    adopt(folder, source)
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")], run
