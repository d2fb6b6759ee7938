"""Measure the bundled day 18 against the usual solution, and on three extreme inputs."""

import math
import random
import runpy
from collections import deque
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter

from rig import Row, spread

Answers = tuple[int, int]

DAY18 = runpy.run_path(str(Path(__file__).parents[1] / "solutions" / "aoc2022_day18.py"))
SPEED_UP = 2.5
ROUNDS = 60
# The most that a cube of an extreme input may cost, in cubes of a real one. A lone cube has a
# column to itself and a big input outgrows the caches; a cost that followed the box is far beyond.
COST_PER_CUBE = 10


def ours(text: str) -> Answers:
    droplet = DAY18["parse"](text)
    return DAY18["part1"](droplet), DAY18["part2"](droplet)


def ours_parsing_twice(text: str) -> Answers:
    """As the runner does it, with a process for each part."""
    return DAY18["part1"](DAY18["parse"](text)), DAY18["part2"](DAY18["parse"](text))


def usual(text: str) -> Answers:
    """A set of cubes, and a breadth-first search of the air in their bounding box."""
    cubes = {tuple(map(int, line.split(","))) for line in text.splitlines()}
    steps = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
    faces = sum((x + dx, y + dy, z + dz) not in cubes for x, y, z in cubes for dx, dy, dz in steps)
    x0, y0, z0 = (min(axis) - 1 for axis in zip(*cubes, strict=True))
    x1, y1, z1 = (max(axis) + 1 for axis in zip(*cubes, strict=True))
    queue = deque([(x0, y0, z0)])
    seen = set(queue)
    outer_faces = 0
    while queue:
        x, y, z = queue.popleft()
        for dx, dy, dz in steps:
            cell = a, b, c = x + dx, y + dy, z + dz
            if cell in cubes:
                outer_faces += 1
            elif cell not in seen and x0 <= a <= x1 and y0 <= b <= y1 and z0 <= c <= z1:
                seen.add(cell)
                queue.append(cell)
    return faces, outer_faces


def porous_ball() -> str:
    """Like a real input: a hollow ball within 0..21, rough inside and out, with small pockets."""
    rng = random.Random(18)
    cubes = []
    for cell in product(range(22), repeat=3):
        radius = math.dist(cell, (10, 10, 10)) + rng.gauss(0, 0.6)
        if 5.5 < radius < 9.4 and rng.random() < 0.98:
            cubes.append("{},{},{}".format(*cell))
    rng.shuffle(cubes)
    return "\n".join(cubes)


def extremes() -> list[tuple[str, str, Answers]]:
    """Inputs whose answers follow from their geometry."""
    far = 10**9
    pockets = set(product(range(1, 100, 5), repeat=3))
    block = (
        f"{x},{y},{z}" for x, y, z in product(range(101), repeat=3) if (x, y, z) not in pockets
    )
    outer = 6 * 101**2
    return [
        ("two cubes 10^9 apart", f"0,0,0\n{far},{far},{far}", (12, 12)),
        ("a 1,000-long diagonal", "\n".join(f"{i},{i},{i}" for i in range(1000)), (6000, 6000)),
        ("a million cubes", "\n".join(block), (outer + 6 * len(pockets), outer)),
    ]


def timed(solve: Callable[[str], Answers], text: str) -> tuple[float, Answers]:
    start = perf_counter()
    answers = solve(text)
    return perf_counter() - start, answers


def count_cubes(text: str) -> int:
    return text.count("\n") + 1


def measure(_: Path) -> Iterator[Row]:
    ball = porous_ball()
    # Interleaved, so that a busy spell slows all alike.
    solvers = (usual, ours, ours_parsing_twice)
    rounds = [[timed(solve, ball) for solve in solvers] for _ in range(ROUNDS)]
    for parsed, column in (("once", 1), ("twice", 2)):
        ratios = [each[0][0] / each[column][0] for each in rounds]
        right = all(each[0][1] == each[column][1] for each in rounds)
        yield Row(
            f"Day 18, {count_cubes(ball):,} cubes, parsed {parsed}",
            spread(ratios, "x faster", 1) if right else "wrong",
            f"{SPEED_UP}x faster than a set and breadth-first search",
            right and median(ratios) >= SPEED_UP,
        )
    usual_cost = median(each[1][0] for each in rounds) / count_cubes(ball)
    for name, text, expected in extremes():
        runs = [timed(ours, text) for _ in range(ROUNDS if count_cubes(text) < 10_000 else 3)]
        costs = [seconds / count_cubes(text) / usual_cost for seconds, _ in runs]
        right = all(answers == expected for _, answers in runs)
        yield Row(
            f"Day 18, {name}",
            f"right, {spread(costs, 'x the cost per cube', 1)}" if right else "wrong",
            f"right, within {COST_PER_CUBE}x a real input's cost per cube",
            right and median(costs) <= COST_PER_CUBE,
        )
