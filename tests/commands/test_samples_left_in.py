"""An answer is doubtful if the file drops the input that it has read for data in its code."""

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
