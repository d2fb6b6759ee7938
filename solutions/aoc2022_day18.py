"""Boiling Boulders

A droplet is made of unit cubes. Part 1 counts the faces that touch no other cube, and part 2
only those that the outside air can reach.

See the droplet as upright columns, each a sorted list of the heights of its cubes. All the air
between two cubes of a column is one *gap*, however tall. A gap leaks if a column beside it is open
to the sky or the ground at that height, or if it touches a gap that leaks. The other gaps are
trapped, and part 2 is part 1 less the faces around them.

There are fewer gaps than cubes, so this takes O(n log n) for n cubes, however far apart they lie.
The variants go cell by cell instead: slower, but plainly right.
"""

from bisect import bisect_left, bisect_right
from random import Random

Column = tuple[int, int]  # x, y
Droplet = dict[Column, list[int]]  # the heights of each column's cubes, in order
Gap = tuple[Column, int, int]  # with the heights of its lowest and highest air
Cube = tuple[int, int, int]


def parse(text: str) -> Droplet:
    heights: dict[Column, set[int]] = {}
    known: dict[str, set[int]] = {}  # the same sets by their text, so each "x,y" is read only once
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                xy, _, z = line.rpartition(",")
                if xy not in known:
                    x, y = xy.split(",")
                    known[xy] = heights.setdefault((int(x), int(y)), set())
                known[xy].add(int(z))
            except ValueError:
                raise ValueError(f"line {number}: expected integers x,y,z, not {line!r}") from None
    return {column: sorted(zs) for column, zs in heights.items()}


def part1(droplet: Droplet) -> int:
    return surface(droplet, all_gaps(droplet))


def part2(droplet: Droplet) -> int:
    gaps = all_gaps(droplet)
    leaking = [gap for gap in gaps if is_open(droplet, gap)]
    trapped = gaps.difference(leaking)
    while leaking:
        reached = trapped.intersection(gaps_beside(droplet, leaking.pop()))
        trapped -= reached
        leaking += reached
    return surface(droplet, gaps) - sum(faces_around(droplet, gap) for gap in trapped)


def surface(droplet: Droplet, gaps: set[Gap]) -> int:
    """Each column and each gap has two ends. Each cube has four sides, unless they touch."""
    faces = 2 * len(droplet) + 2 * len(gaps)
    for (x, y), zs in droplet.items():
        east, north = droplet.get((x + 1, y), ()), droplet.get((x, y + 1), ())
        heights = set(zs)
        touching = len(heights.intersection(east)) + len(heights.intersection(north))
        faces += 4 * len(zs) - 2 * touching
    return faces


def beside(column: Column) -> list[Column]:
    x, y = column
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def gaps_in(column: Column, zs: list[int]) -> list[Gap]:
    return [(column, zs[i - 1] + 1, zs[i] - 1) for i in range(1, len(zs)) if zs[i] - zs[i - 1] > 1]


def all_gaps(droplet: Droplet) -> set[Gap]:
    return {gap for column, zs in droplet.items() for gap in gaps_in(column, zs)}


def is_open(droplet: Droplet, gap: Gap) -> bool:
    """Does the gap touch an empty column, or reach past the end of a column beside it?"""
    column, low, high = gap
    for other in beside(column):
        zs = droplet.get(other)
        if not zs or low < zs[0] or high > zs[-1]:
            return True
    return False


def gaps_beside(droplet: Droplet, gap: Gap) -> list[Gap]:
    """The gaps that touch this one: they lie between the cubes that span its heights."""
    column, low, high = gap
    gaps = []
    for other in beside(column):
        zs = droplet.get(other, [])
        below, above = max(bisect_right(zs, low) - 1, 0), bisect_left(zs, high)
        if below < above:
            gaps += gaps_in(other, zs[below : above + 1])
    return gaps


def faces_around(droplet: Droplet, gap: Gap) -> int:
    """A trapped gap's floor and ceiling, and its walls."""
    column, low, high = gap
    walls = (droplet[other] for other in beside(column))
    return 2 + sum(bisect_right(zs, high) - bisect_left(zs, low) for zs in walls)


# `aoc check` and `aoc stress` compare the parts with these plain versions.


def cubes_of(droplet: Droplet) -> set[Cube]:
    return {(x, y, z) for (x, y), zs in droplet.items() for z in zs}


def neighbours(cube: Cube) -> list[Cube]:
    x, y, z = cube
    return [(x, y, z - 1), (x, y, z + 1), *((a, b, z) for a, b in beside((x, y)))]


def every_face(droplet: Droplet) -> int:
    cubes = cubes_of(droplet)
    return sum(cell not in cubes for cube in cubes for cell in neighbours(cube))


def flood_fill(droplet: Droplet) -> int:
    """Flood a box that leaves room around the droplet, and count the faces that get wet."""
    cubes = cubes_of(droplet)
    low = [min((cube[axis] for cube in cubes), default=0) - 1 for axis in range(3)]
    high = [max((cube[axis] for cube in cubes), default=0) + 1 for axis in range(3)]
    frontier = [(low[0], low[1], low[2])]
    wet = set(frontier)
    while frontier:
        for cell in neighbours(frontier.pop()):
            in_box = all(low[axis] <= cell[axis] <= high[axis] for axis in range(3))
            if in_box and cell not in cubes and cell not in wet:
                wet.add(cell)
                frontier.append(cell)
    return sum(cell in wet for cube in cubes for cell in neighbours(cube))


VARIANTS = {"part1": [every_face], "part2": [flood_fill]}


def generate(rng: Random, size: int) -> str:
    """A box of cubes with holes in it, dense enough that some holes are sealed."""
    span = range(-1, 2 + size // 6)
    cells = [f"{x},{y},{z}" for x in span for y in span for z in span]
    return "\n".join(rng.sample(cells, round(len(cells) * rng.uniform(0.5, 0.9))))
