"""How `aoc stress` shrinks a failing input."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aocrun.workflows.stress.shrinking import shrink


@given(st.lists(st.lists(st.integers(0, 999), min_size=1, max_size=5), min_size=1, max_size=9))
def test_shrinking_ends_at_the_least_failing_number(rows):
    text = "\n".join(",".join(map(str, row)) for row in [*rows, [500]])
    assert shrink(text, lambda text: max(map(int, re.findall(r"\d+", text))) >= 50) == "50"


def random_grid(rng, height, width, separator):
    return "\n".join(separator.join(rng.choices("19", k=width)) for _ in range(height))


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(("square", "cells_left"), [(True, 4), (False, 3)])
def test_a_grid_keeps_its_form_and_its_alphabet(separator, square, cells_left):
    rng = random.Random(1)
    text, *samples = (random_grid(rng, n, n if square else n + 2, separator) for n in (7, 1, 3))
    tried = []

    def fails(text):
        tried.append([re.findall(r"\d", line) for line in text.split("\n")])
        return text.count("9") >= 3

    smallest = shrink(text, fails, samples)
    assert smallest.count("9") == 3 and len(re.findall(r"\d", smallest)) == cells_left
    for rows in tried:
        assert {len(row) for row in rows} == {len(rows if square else rows[0])}
        assert {cell for row in rows for cell in row} <= {"1", "9"}


def test_a_grid_and_the_numbers_below_it_each_shrink_in_their_own_way():
    def fails(text):
        grid, _, moves = text.partition("\n\n")
        return grid.count("9") > 1 and int(max(moves.split() or "0", key=int)) > 20

    grid, moves = shrink("595\n559\n955\n\n7\n300", fails, ["59\n55\n\n12\n4"]).split("\n\n")
    assert (sorted(grid), moves) == (sorted("55\n99"), "21")


def test_numbers_that_only_happen_to_line_up_are_no_grid():
    assert shrink("99\n97", lambda text: max(map(int, text.split())) > 41, ["5\n123"]) == "42"
