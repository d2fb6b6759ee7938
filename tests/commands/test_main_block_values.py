"""An answer is doubtful if the main block gives the part a value that aoc's call lacks."""

import textwrap

import pytest

SOURCE = "solutions/aoc2021_day01.py"
MODULE = """\
import copy, sys
EXAMPLE = "2 3"
SCALE = 1
def parse(text, base=10): return [int(word, base) for word in text.split()]
def total(numbers): return sum(numbers) * SCALE
def part1(numbers, count=100, verbose=False):
    if verbose: print(numbers)
    return total(numbers[:count])
def read(name="input.txt"): return open(name).read()
if __name__ == "__main__":
"""
DIFFERENT = [
    ("print(part1(parse(read()), count=1000))", "Line 11 passes another `count`"),
    ("n = 1000\ndata = parse(input())\nprint(part1(data, n))", "Line 13 passes another `count`"),
    ("print(part1(parse(read(), 16)))", "Line 11 passes another `base`"),
    ("SCALE = 2\nprint(part1(parse(read())))", "Line 11 sets `SCALE`"),
    ("print(part1(sorted(parse(read()))))", "Line 11 gives the part other data"),
    ("data = parse(read())\ndata[1] = 12\nprint(part1(data))", "Line 13 gives the part other"),
    ("from aocd import data\nprint(part1(parse(data), 7))", "Line 12 passes"),
    (
        "for name, n in [('example.txt', 100), ('input.txt', 7)]:\n"
        "  print(part1(parse(read(name)), n))",
        "Line 12 passes",
    ),
    ("n = 100 if '--test' in sys.argv else 7\nprint(part1(parse(read()), n))", "Line 12 passes"),
]
ALIKE = [
    "print(part1(parse(read())))",
    "print(part1(copy.deepcopy(parse(read())), 100, verbose=True))",
    "assert part1(parse(EXAMPLE), 1) == 2\nprint(part1(parse(read())))",
    "print(part1(parse(read('example.txt')), count=1), part1([2, 3], 1))",
    "SCALE = 2\nassert part1([2]) == 4\nSCALE = 1\nprint(part1(parse(read())))",
    "if '--test' in sys.argv:\n  SCALE = 2\nprint(part1(parse(read())))",
    "data = parse(read())\nprint(part1(data), part1(data, 256))",
    "def main():\n  SCALE = 2\n  print(part1(parse(read())))\nmain()",
]
ONLY_LOOK_DIFFERENT = [
    "print(part1(parse(read()), 10**2))",
    "import argparse\np = argparse.ArgumentParser()\np.add_argument('--count', default=100)\n"
    "args = p.parse_args()\nprint(part1(parse(read()), args.count))",
]


def words(run):
    return " ".join(run.text.split())


def write(folder, block):
    folder.write("aoc.toml", "")
    folder.write(SOURCE, MODULE + textwrap.indent(block, "  ") + "\n")


@pytest.mark.parametrize(("block", "said"), DIFFERENT)
def test_another_value_is_a_doubt(folder, site, block, said):
    write(folder, block)
    assert said in words(folder.aoc("run", 2021, 1))


@pytest.mark.parametrize("block", ALIKE)
def test_the_same_values_are_no_doubt(folder, site, block):
    write(folder, block)
    said = words(folder.aoc("run", 2021, 1))
    assert "60" in said
    assert "Line" not in said


@pytest.mark.parametrize("block", ONLY_LOOK_DIFFERENT)
def test_submit_drops_the_doubt_if_the_block_prints_the_answer(folder, site, block):
    write(folder, block)
    folder.aoc("submit", 2021, 1)
    assert site.posts == [("1", "60")]


def test_submit_does_not_send_what_main_would_not_print(folder, site):
    write(folder, "main()")
    main = "def main():\n  global SCALE\n  SCALE = 2\n  print(part1(parse(read())))\nif __name__"
    folder.write(SOURCE, MODULE.replace("if __name__", main) + "  main()\n")
    assert "Line 12 sets `SCALE`" in words(folder.aoc("submit", 2021, 1))
    assert site.posts == []


def test_an_adopted_part_that_aoc_calls_is_doubted_too(folder, site):
    layout = '[[layout]]\nsolution = "{year}/day{day:02}.py"\n'
    folder.write("aoc.toml", layout + '[puzzle.aoc2021_day01]\nargument = "text"\n')
    folder.write("2021/day01.py", MODULE + "  print(part1(parse(read()), 1000))\n")
    assert "Line 11 passes another `count`" in words(folder.aoc("run", 2021, 1))


def test_a_value_that_doubles_in_a_loop_is_not_followed_for_ever(folder, site):
    doubling = f"n = 1\nfor _ in {(0,) * 60}:\n  n = n + n\n"
    write(folder, doubling + "if n > 1: print(part1(parse(read())))")
    assert "60" in words(folder.aoc("run", 2021, 1))


SETTINGS = """\
import cfg, sys, time
class C: N = 3
def parse(text): return list(map(int, text.split()))
def part1(numbers): return cfg.scaled(sum(numbers[:C.N])) + cfg.EXTRA
def part2(numbers): time.sleep(9)
def newer(numbers): return sum(numbers) + 1
def part2_fast(numbers): return 7
if __name__ == "__main__":
  data = parse(open("input.txt").read())
"""


def write_settings(folder, block):
    folder.write("aoc.toml", "")
    folder.write("cfg.py", "SCALE = 1\nEXTRA = 0\ndef scaled(n): return n * SCALE\n")
    folder.write(SOURCE, f"{SETTINGS}  {block}\n")


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("C.N = 2; print(part1(data))", "Line 10 sets `C.N`"),
        ("cfg.EXTRA += 2; print(part1(data))", "Line 10 sets `cfg.EXTRA`"),
        ("cfg.SCALE = 2; print(part1(data))", "Line 10 sets `cfg.SCALE`"),
        ("best = newer(data); print(f'It is {best}')", "Line 10 solves the real input by `newer`"),
        ("C.N = 1; cfg.SCALE = 2; C.N = 3; cfg.SCALE = 1; print(part1(data))", None),
        ("C.unread = 2; newer.N = 2; print(part1(data))", None),
        ("print(part2(data), part2_fast(data), newer([2, 3]))", None),
        ("for solve in (part1, newer): print(solve(data))", None),
    ],
)
def test_an_attribute_or_another_function_is_a_doubt(folder, site, block, said):
    write_settings(folder, block)
    shown = words(folder.aoc("run", 2021, 1, "--part", 1))
    assert "60" in shown
    assert said in shown if said else "Line" not in shown


def test_submit_asks_if_the_block_works_far_longer_than_the_part(folder, site):
    write_settings(folder, "time.sleep(9); print(part1(data) + 1)")
    said = words(folder.aoc("submit", 2021, 1))
    assert "had not printed 60" in said
    assert "at line 10" in said
    assert site.posts == []
    folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")]


@pytest.mark.parametrize("seconds", ["9", "1.5"])
def test_time_in_another_part_is_no_cause_to_ask(folder, site, seconds):
    write_settings(folder, "")
    block = "  part2(data); time.sleep(1); print(part1(data))\n"
    folder.write(SOURCE, SETTINGS.replace("sleep(9)", f"sleep({seconds})") + block)
    folder.aoc("submit", 2021, 1)
    assert site.posts == [("1", "60")]
