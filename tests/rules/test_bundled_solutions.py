"""The three bundled solutions, against their variants and against oracles that share no code."""

import random
import re
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aoc2022_day18 as day18
import aoc2023_day02 as day02
import topcoder_srm172 as cubism

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def generated(module, rounds=60):
    return [module.generate(random.Random(seed), 1 + seed % 30) for seed in range(rounds)]


def solve(module, text):
    return module.part1(module.parse(text)), module.part2(module.parse(text))


@pytest.mark.parametrize("module", [day18, day02, cubism])
def test_variants_agree_with_their_parts(module):
    for text in generated(module):
        for name in ("part1", "part2"):
            answers = {variant(module.parse(text)) for variant in module.VARIANTS[name]}
            assert answers == {getattr(module, name)(module.parse(text))}, text


@pytest.mark.parametrize("module", [day18, day02, cubism])
def test_generators_repeat_for_a_seed_and_vary_between_seeds(module):
    assert generated(module) == generated(module)
    assert len(set(generated(module))) > 50


def lava(cubes):
    return "\n".join(f"{x},{y},{z}" for x, y, z in cubes)


def faces(cubes):
    """A face between two cubes is listed twice, and so drops out."""
    exposed = set()
    for cube in cubes:
        for axis, side in product(range(3), (0, 1)):
            exposed ^= {(axis, *(c + side * (i == axis) for i, c in enumerate(cube)))}
    return len(exposed)


def boulders_oracle(text):
    """Part 2 is the surface of what is left of a solid box once the air has worn it away."""
    cubes = {tuple(map(int, line.split(","))) for line in text.split()}
    solid = set(product(*(range(min(axis), max(axis) + 1) for axis in zip(*cubes, strict=True))))
    while worn := {
        (x, y, z)
        for x, y, z in solid - cubes
        for d in (-1, 1)
        if not {(x + d, y, z), (x, y + d, z), (x, y, z + d)} <= solid
    }:
        solid -= worn
    return faces(cubes), faces(solid)


def test_day18_matches_the_oracle_and_its_generator_makes_pockets():
    answers = [solve(day18, text) for text in generated(day18)]
    assert answers == [boulders_oracle(text) for text in generated(day18)]
    assert sum(every > outer for every, outer in answers) > len(answers) / 3


@seeded
@given(st.integers(0, 2**32), st.tuples(*[st.integers(-(10**30), 10**30)] * 3))
def test_day18_follows_winding_caves_anywhere_in_space(seed, offset):
    rng = random.Random(seed)
    air = {cell for cell in product(range(1, 5), range(1, 5), range(1, 8)) if rng.random() < 0.45}
    air.add((0, rng.randint(1, 4), rng.randint(1, 7)))  # a door, which may open on rock
    cubes = sorted(set(product(range(6), range(6), range(9))) - air)
    moved = [(x + offset[0], y + offset[1], z + offset[2]) for x, y, z in cubes]
    assert solve(day18, lava(moved)) == boulders_oracle(lava(cubes))


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("", (0, 0)),
        ("\n0,0,0\n  \n0,0,0\n 0, +0, 1 \n", (10, 10)),
        (f"0,0,0\n0,0,{10**9}\n{10**9},0,0", (18, 18)),
        (lava((i, i, i) for i in range(1000)), (6000, 6000)),
        ("1,0,0\n-1,0,0\n0,1,0\n0,-1,0\n0,0,1\n0,0,-1", (36, 30)),
    ],
    ids=["empty", "repeats and blanks", "far apart", "diagonal", "air never moves diagonally"],
)
def test_day18_edge_cases(text, answers):
    assert solve(day18, text) == answers


@pytest.mark.parametrize("line", ["7", "1,2", "1,2,3,4", "1,2,x", "1.5,2,3", "1,2,", ",,"])
def test_day18_names_and_quotes_a_bad_line(line):
    with pytest.raises(ValueError, match=f"line 3: .*{re.escape(repr(line))}"):
        day18.parse(f"1,2,3\n\n{line}")


def conundrum_oracle(text, limits):
    possible = power = 0
    for game_id, game in re.findall(r"Game (\d+):(.*)", text):
        red, green, blue = (
            max(sum(map(int, re.findall(rf"(\d+) {colour}", part))) for part in game.split(";"))
            for colour in ("red", "green", "blue")
        )
        if red <= limits["red"] and green <= limits["green"] and blue <= limits["blue"]:
            possible += int(game_id)
        power += red * green * blue
    return possible, power


def test_day02_matches_the_oracle():
    for text in generated(day02):
        assert solve(day02, text) == conundrum_oracle(text, {"red": 12, "green": 13, "blue": 14})


@seeded
@given(
    st.integers(0, 2**32), st.fixed_dictionaries(dict.fromkeys(day02.COLOURS, st.integers(5, 30)))
)
def test_day02_takes_other_limits(seed, limits):
    text = day02.generate(random.Random(seed), 20)
    for part in (day02.part1, *day02.VARIANTS["part1"]):
        assert part(day02.parse(text), **limits) == conundrum_oracle(text, limits)[0]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("\n  Game  7 :2 RED ,  3   Green;4 bLuE  \n\n", (7, 24)),
        ("Game 3: 7 red, 1 green, 6 red, 1 blue", (0, 13)),
        ("Game 3: 12 red; 13 green", (3, 0)),
    ],
    ids=["case and spaces", "a repeated colour adds up", "a missing colour is 0"],
)
def test_day02_reading_rules(text, answers):
    assert solve(day02, text) == answers


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("Game 2 3 red", "Game 2 3 red"),
        ("Round 2: 3 red", "Round 2: 3 red"),
        ("Game two: 3 red", "two"),
        ("Game 2: -3 red", "-3"),
        ("Game 2: 3 Purple", "Purple"),
        ("Game 2: 3 red 4 blue", "3 red 4 blue"),
        ("Game 2: 3 red;", ""),
    ],
)
def test_day02_names_the_line_and_quotes_the_fault(line, quoted):
    with pytest.raises(ValueError, match=f"line 3: .*{re.escape(repr(quoted))}"):
        day02.parse(f"Game 1: 1 red\n\n{line}")


def straight_lines():
    """Any two cubes that are three equal steps apart are the ends of one line."""
    for start, end in combinations(product(range(4), repeat=3), 2):
        if all((b - a) % 3 == 0 for a, b in zip(start, end, strict=True)):
            first, last = (16 * z + 4 * y + x for z, y, x in (start, end))
            yield range(first, last + 1, (last - first) // 3)


def test_cubism_matches_the_oracle():
    every_line = list(straight_lines())
    assert len(every_line) == 76
    for text in generated(cubism):
        cubes = re.findall("[BW]", text)
        rows = ["".join(cubes[i] for i in line) for line in every_line]
        black, white = rows.count("BBBB"), rows.count("WWWW")
        assert solve(cubism, text) == ((black, white) if "black" in text else (white, black))


LAYER = '"BWBWBWBWBWBWBWBW"'


def lattice(third=LAYER):
    return f"{{{LAYER},\n{LAYER},\n{third},\n{LAYER}}}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lattice(), "line 4: expected 2 arguments"),
        (f'\n{{{LAYER}}}\n"black"', "line 2: the lattice must be an array of 4 strings"),
        ('4 "black"', "line 1: the lattice must be"),
        (lattice("7") + '\n"black"', "line 1: the lattice must be"),
        (lattice('"BW"') + '\n"black"', "line 3: a layer must be 16 letters.*'BW'"),
        (lattice(LAYER.lower()) + '\n"black"', "line 3: a layer must be"),
        (lattice() + '\n"grey"\n', "line 5: the color must be.*'grey'"),
        (lattice() + "\n{}", "line 5: the color must be"),
        (lattice() + "\nblack", "line 5, column 1"),
    ],
)
def test_cubism_enforces_its_constraints(text, message):
    with pytest.raises(ValueError, match=message):
        cubism.parse(text)
