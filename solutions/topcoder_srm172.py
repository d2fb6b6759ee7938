"""Cubism

TopCoder SRM 172, Division II, Level 3. In a 4x4x4 lattice of black and white cubes, count the
straight lines of four cubes of one colour. The input is the two arguments of `lines`, in the
statement's notation. The statement asks one question, so part 2 is our own: the same count for
the other colour.

Along a line, each coordinate rises, falls, or stays at one of four values. That makes 6**3 choices,
of which 4**3 stay on one cube. The others give every line twice, once from each end, so there are
(216 - 64) / 2 = 76 lines to look at.
"""

from itertools import product
from random import Random

from aocrun.topcoder import read_arguments

LETTER = {"black": "B", "white": "W"}
OTHER = {"black": "white", "white": "black"}
MOVING = [(0, 1, 2, 3), (3, 2, 1, 0)]  # what one coordinate can do along a line
STILL = [(0, 0, 0, 0), (1, 1, 1, 1), (2, 2, 2, 2), (3, 3, 3, 3)]

Arguments = tuple[list[str], str]  # the lattice, as four layers of four rows, and the colour


def parse(text: str) -> Arguments:
    def error(problem: str, place: int) -> ValueError:
        line = text.count("\n", 0, place) + 1
        return ValueError(f"line {line}: {problem}")

    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    arguments = read_arguments(text)
    if len(arguments) != 2:
        raise error(f"expected 2 arguments, a lattice and a color, not {len(arguments)}", end)
    lattice, color = arguments
    if not isinstance(lattice, list) or [type(layer) for layer in lattice] != [str] * 4:
        raise error(f"the lattice must be an array of 4 strings, not {lattice!r}", start)
    for layer in lattice:
        if len(layer) != 16 or not set(layer) <= {"B", "W"}:
            place = max(text.find(f'"{layer}"'), start)
            raise error(f"a layer must be 16 letters, each B or W, not {layer!r}", place)
    if color not in ("black", "white"):
        raise error(f'the color must be "black" or "white", not {color!r}', end)
    return lattice, color


def lines(lattice: list[str], color: str) -> int:
    from_both_ends = sum(
        all(lattice[zs[i]][4 * ys[i] + xs[i]] == LETTER[color] for i in range(4))
        for xs, ys, zs in product(MOVING + STILL, repeat=3)
        if xs in MOVING or ys in MOVING or zs in MOVING
    )
    return from_both_ends // 2


def part1(arguments: Arguments) -> int:
    lattice, color = arguments
    return lines(lattice, color)


def part2(arguments: Arguments) -> int:
    lattice, color = arguments
    return lines(lattice, OTHER[color])


# `aoc check` and `aoc stress` compare the parts with these plain versions.


def walk(arguments: Arguments) -> int:
    """Walk from every cube in every direction, and keep the distinct sets of four."""
    lattice, color = arguments
    cells = product(range(4), repeat=3)
    cubes = {(x, y, z) for x, y, z in cells if lattice[z][4 * y + x] == LETTER[color]}
    walks = {
        frozenset((x + i * dx, y + i * dy, z + i * dz) for i in range(4))
        for x, y, z in cubes
        for dx, dy, dz in product((-1, 0, 1), repeat=3)
    }
    return sum(len(visited & cubes) == 4 for visited in walks)


def walk_the_other(arguments: Arguments) -> int:
    lattice, color = arguments
    return walk((lattice, OTHER[color]))


VARIANTS = {"part1": [walk], "part2": [walk_the_other]}


def generate(rng: Random, size: int) -> str:
    """The lattice cannot grow, so `size` sets how many of its cubes may differ from the rest."""
    common, rare = rng.sample("BW", 2)
    cubes = [common] * 64
    for _ in range(2 * size):
        cubes[rng.randrange(64)] = rare
    layers = ",\n ".join(f'"{"".join(cubes[i : i + 16])}"' for i in range(0, 64, 16))
    return f'{{{layers}}}\n"{rng.choice(list(LETTER))}"'
