"""An error that a solution catches and shows is still that part's."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
MAIN = "2021/day01/main.py"
MODULE = "solutions/aoc2021_day01.py"
LOOP = """
    import logging
    def part1(n): return sum(n)
    def part2(n): BODY
    n = [int(line) for line in open("input.txt")]
    for number, part in enumerate((part1, part2), 1):
        try: print(f"Part {number}:", part(n))
        except Exception: logging.exception("failed")
"""
PARTIAL_SUM = """\
import traceback
def parse(text): return [int(word) for word in text.split()]
def part1(numbers):
    total = 0
    try:
        for number in numbers: total += range(SIZE)[number]
    except Exception: traceback.print_exc()
    return total
def part2(numbers): return None
"""
CALLS = """\
numbers = parse(open("input.txt").read())
print("Part 1:", part1(numbers))
print("Part 2:", part2(numbers))
"""


def adopt(folder, source):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write(MAIN, source)


def test_a_part_that_raised_and_gave_no_answer_is_an_error(folder):
    adopt(folder, LOOP.replace("BODY", "return n[7]"))
    run = folder.aoc("run", "--json")
    assert run.code == 1
    assert run.column("status") == ["unverified", "error"]
    assert "IndexError" in run.rows[1]["error"]
    assert "aocrun" not in folder.aoc("run").text


def test_unless_the_file_lets_it_say_that_it_is_not_written(folder):
    adopt(folder, LOOP.replace("BODY", "raise NotImplementedError"))
    assert folder.aoc("run").code == 0


@pytest.fixture(params=["module", "adopted"])
def write(folder, site, request):
    def write(size):
        source = PARTIAL_SUM.replace("SIZE", str(size))
        if request.param == "adopted":
            adopt(folder, source + CALLS)
        else:
            folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
            folder.write(MODULE, source)

    return write


def test_an_answer_after_a_shown_error_is_doubted_and_not_sent(folder, site, write):
    write(size=25)
    row = folder.aoc("run", "--json").rows[0]
    assert row["answer"] == "30"
    assert "IndexError" in str(row["warnings"])
    folder.aoc("submit", "--yes")
    assert site.posts == []
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 30)
    assert folder.aoc("check", "--real").code == 1


def test_a_handler_that_is_not_reached_is_no_doubt(folder, site, write):
    write(size=99)
    folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]
