"""A part that aoc calls by itself may need what an earlier part leaves."""

import pytest

from stand_in import TOKEN

SCRIPT = "2021/day01/main.py"
LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
CLASS = (
    "class Solution:\n"
    "  def __init__(self, text): self.n = [int(x) for x in text.split()]\n"
    "  def part1(self): self.n.sort(); return sum(self.n)\n"
    "  def part2(self): return self.n[-1]\n"
)
PARSE = "def parse(text): return [int(x) for x in text.split()]\n"
PARSED = PARSE + "def part1(n): n.sort(); return sum(n)\ndef part2(n): return n[-1]\n"
GLOBAL = (
    "seen = []\n"
    "def part1(text): seen.extend(map(int, text.split())); return sum(seen)\n"
    "def part2(text): return max(seen, default=20)\n"
)
TEXT = "open('input.txt').read()"
BOTH_VALUES = "gives 20 when it is called by itself, as aoc does, but 30 after part 1"


@pytest.fixture
def repo(folder):
    folder.write("2021/day01/input.txt", "10\n30\n20\n")
    folder.write("aoc.toml", LAYOUT)
    return folder


def part_2(repo, source):
    repo.write(SCRIPT, source)
    return repo.aoc("run", 2021, 1, "--json").rows[-1]


def write_example(repo, answer):
    repo.write("2021/day01/main.toml", f'[[example]]\ninput = "2\\n4\\n3"\npart2 = {answer}\n')


@pytest.mark.parametrize(
    "source",
    [
        CLASS,
        PARSED,
        GLOBAL,
        CLASS + f"s = Solution({TEXT})\nprint(s.part1())",
        GLOBAL + f"print(part1({TEXT}))",
        PARSED.replace("part1(n)", "part1(n, k=1)") + f"n = parse({TEXT})\nprint(part1(n, 5))",
    ],
)
def test_another_answer_after_part_1_is_a_doubt(repo, source):
    assert BOTH_VALUES in " ".join(part_2(repo, source)["warnings"])


@pytest.mark.parametrize(
    "source",
    [
        PARSED.replace("n[-1]", "sorted(n)[1]"),
        PARSED + f"print(part1(parse({TEXT})))",
        CLASS + f"print(Solution({TEXT}).part1())",
        PARSED.replace("n.sort(); return sum(n)", "n.clear(); return 60"),  # part 2 then raises
        "def parse(text): return map(int, text.split())\n"
        "def part1(n): return sum(n)\ndef part2(n): return sum(n) // 3\n",
    ],
)
def test_no_doubt_where_part_1_leaves_no_other_answer(repo, source):
    row = part_2(repo, source)
    assert (row["answer"], row["warnings"]) == ("20", [])


def test_an_example_that_needs_fresh_data_settles_it(repo):
    write_example(repo, 3)
    assert part_2(repo, PARSED)["warnings"] == []


def test_an_example_that_passes_only_after_part_1_says_so(repo):
    write_example(repo, 4)
    repo.write(SCRIPT, PARSED)
    checked = repo.aoc("check")
    assert checked.code == 1
    assert "It gives 4 after part 1" in " ".join(checked.out.split())


def test_the_second_run_prints_nothing(repo):
    repo.write(SCRIPT, PARSED.replace("return n[-1]", "print('at', 'work'); return n[-1]"))
    ran = repo.aoc("run", 2021, 1)
    assert (ran.out + ran.err).count("at work") == 1


@pytest.mark.parametrize("seconds", [0, 2.5])
def test_it_is_not_sent_with_yes_however_slow_part_1_is(repo, site, seconds):
    site.inputs[TOKEN] = "10\n30\n20\n"
    site.solve(2021, 1, 1)
    slow = PARSED.replace("n.sort()", f"time.sleep({seconds}); n.sort()")
    repo.write(SCRIPT, "import time\n" + slow)
    assert BOTH_VALUES in " ".join(repo.aoc("submit", 2021, 1, "--yes").text.split())
    assert site.posts == []
    repo.aoc("submit", 2021, 1, "--yes", "--force")
    assert site.posts == [("2", "20")]


def test_a_run_does_not_repeat_a_slow_part_1(repo, tmp_path_factory):
    marks = tmp_path_factory.mktemp("marks")
    work = f"os.mkdir(os.path.join({str(marks)!r}, str(os.getpid()))); time.sleep(1.1)"
    part_2(repo, "import os, time\n" + PARSED.replace("n.sort()", work))
    assert len(list(marks.iterdir())) == 1


@pytest.mark.parametrize(
    ("source", "block", "is_sent"),
    [
        (GLOBAL, "print(part1(text), part2(text))", False),
        (PARSED, "n = parse(text)\n  print(part1(n))\n  print(part2(n))", False),
        (PARSED, "print(part1(parse(text)), part2(parse(text)))", True),
        (PARSED, "n = parse(text)\n  part1(n)\n  n = parse(text)\n  part2(n)", True),
    ],
)
def test_a_module_is_tried_as_its_main_block_calls_it(folder, site, source, block, is_sent):
    site.inputs[TOKEN] = "10\n30\n20\n"
    site.solve(2021, 1, 1)
    main = f"if __name__ == '__main__':\n  text = open(0).read()\n  {block}\n"
    folder.puzzle(source + main, name="aoc2021_day01", text=None, examples=None)
    said = " ".join(folder.aoc("submit", 2021, 1, "--yes").text.split())
    assert site.posts == ([("2", "20")] if is_sent else [])
    assert ("gives 20 when aoc calls it" in said and "prints 30." in said) != is_sent
