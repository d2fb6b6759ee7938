"""Times `aoc why` and `aoc stress --against` on a generated input of a real one's size."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from rig import AOC, SYSTEMS, Row, finish, ratio, workspace, write

SIDE = 100
ROUNDS = 3
SOLUTION = """
import heapq

def part1(text):
    grid = [[int(digit) for digit in line] for line in text.split()]
    goal = len(grid) - 1, len(grid[0]) - 1
    queue = [(0, 0, 0)]
    seen = set()
    while queue:
        cost, row, column = heapq.heappop(queue)
        if (row, column) == goal:
            return cost
        if (row, column) in seen:
            continue
        seen.add((row, column))
        for down, right in STEPS:
            if 0 <= row + down <= goal[0] and 0 <= column + right <= goal[1]:
                step = grid[row + down][column + right]
                heapq.heappush(queue, (cost + step, row + down, column + right))

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

if __name__ == "__main__":
    print(part1(open("inputs/demo.txt").read()))
"""
# The cheapest way through the grid never goes up or left in the example, but does in the input.
MISTAKEN = SOLUTION.replace(", (-1, 0), (0, -1)", "")
THEIRS = SOLUTION.replace('open("inputs/demo.txt")', "open(0)")
EXAMPLE = '[[example]]\ninput = "119\\n919\\n911"\npart1 = 4\n'


def lay_out(folder: Path) -> None:
    rng = random.Random(0)
    grid = "\n".join("".join(rng.choices("123456789", k=SIDE)) for _ in range(SIDE))
    workspace(folder, ["demo"], MISTAKEN, grid)
    write(folder / "solutions/demo.toml", EXAMPLE)
    write(folder / "theirs.py", THEIRS)


def why(folder: Path) -> Iterator[Row]:
    yield from waits(folder, "why", exit_code=0, most_seconds=1)


def against(folder: Path) -> Iterator[Row]:
    """Measure the whole search, up to the smallest input that shows the mistake."""
    yield from waits(folder, "stress --against theirs.py --seed 1", exit_code=1, most_seconds=10)


def waits(folder: Path, command: str, exit_code: int, most_seconds: float) -> Iterator[Row]:
    """Time the command on each system, in turns with one run of the solution as a script."""
    lay_out(folder)
    for system, staging in SYSTEMS.items():
        pairs = []
        for _ in range(ROUNDS):
            ours = finish([AOC, *command.split()], folder, exit_code=exit_code, **staging)
            plain = finish([sys.executable, "solutions/demo.py"], folder)
            pairs.append((ours.seconds, plain.seconds))
        _, words = ratio(pairs, "x one run of the script")
        yield Row(
            f"aoc {command}, on a wrong search of a grid of {SIDE} by {SIDE}, {system}",
            words,
            f"always under {most_seconds} s",
            max(seconds for seconds, _ in pairs) < most_seconds,
        )
