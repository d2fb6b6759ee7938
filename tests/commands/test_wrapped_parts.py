"""An adopted part that is being watched acts as under plain Python, and as fast."""

import textwrap

import pytest

LAYOUT = '[[layout]]\nsolution = "day{day}.py"\nyear = 2021'
HEAD = """
import functools, inspect, sys
n = int(open("inputs/aoc2021_day01.txt").read())
def depth():
    frame, count = sys._getframe(1), 0
    while frame:
        frame, count = frame.f_back, count + 1
    return count
"""
COUNTED = """
def counted(function):
    def counting(*args):
        counting.calls += 1
        return function(*args)
    counting.calls = 0
    return counting
"""


def first_answer(folder, source, part=1):
    folder.write("day1.py", HEAD + textwrap.dedent(source))
    folder.write("inputs/aoc2021_day01.txt", "10")
    folder.write("aoc.toml", LAYOUT)
    run = folder.aoc("run", "--part", part, "--json")
    assert not any(run.column("error")), run
    return str(run.column("answer")[0])


@pytest.mark.parametrize("decorator", ["", "@functools.lru_cache(None)"])
def test_a_part_and_the_file_see_the_same_attributes(folder, decorator):
    source = f"""
        {decorator}
        def part1(n):
            part1.total += n
        part1.total = 500
        part1(n)
        print("Part 1:", part1.total)
    """
    assert first_answer(folder, source) == "510"


def test_what_a_decorator_counts_is_seen_by_the_file(folder):
    part = "@counted\ndef part1(n): return n and part1(n - 1)\n"
    assert first_answer(folder, f"{COUNTED}{part}print('Part 1:', part1(n) + part1.calls)") == "11"


def test_a_part_keeps_its_signature_and_its_defaults(folder):
    source = """
        def part1(n, step=2, *, base=100): return base + n * step
        total = sum(part1(n) for _ in range(50))
        print("Part 1:", total + len(inspect.signature(part1).parameters))
    """
    assert first_answer(folder, source) == "6003"


@pytest.mark.parametrize(
    ("definition", "calls"),
    [
        ("def part1(n): return depth()", "[part1(k) for k in range(99)]"),
        ("def part1(n): return depth()", "[*map(part1, range(99))]"),
        ("@functools.cache\ndef part1(n): return depth()", "[part1(k) for k in range(99)]"),
        ("class A:\n  def part1(self, n): return depth()", "[A().part1(k) for k in range(99)]"),
    ],
)
def test_no_frame_stands_before_a_part_that_is_called_for_each_candidate(folder, definition, calls):
    plain = definition.replace("part1", "plain").replace("A", "B")
    plain_calls = calls.replace("part1", "plain").replace("A", "B")
    shown = f"print('Part 1:', 700 + {calls}[-1] - {plain_calls}[-1])"
    assert first_answer(folder, f"{definition}\n{plain}\n{shown}") == "700"


def test_no_frame_stands_before_a_part_that_another_calls(folder):
    source = """
        def part1(n): return depth()
        def part2(n): return 700 + part1(n) - depth()
        print("Part 2:", part2(n))
    """
    assert first_answer(folder, source, part=2) == "701"


def test_no_frame_stands_between_the_calls_of_a_recursive_method(folder):
    source = """
        class Solver:
            def part1(self, n, top=None):
                top = top or depth()
                return self.part1(n - 1, top) if n else 700 + depth() - top
        print("Part 1:", Solver().part1(n))
    """
    assert first_answer(folder, source) == "710"
