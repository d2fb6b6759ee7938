"""What becomes of each value that a part may return, and which functions count as parts."""

import decimal
import functools
from types import SimpleNamespace

import numpy
import pytest
from aococr.resources import read_resource
from hypothesis import given
from hypothesis import strategies as st

from aocrun.core.answers import matches, read_answer
from aocrun.core.model import Answer
from aocrun.worker.solution import contract
from aocrun.worker.solution.answers import as_answer
from aocrun.worker.solution.failure import ContractError
from aocrun.workflows.submit.guards import doubt, unsendable

ROWS = ["#..#.#...", "#..#.#...", "####.#...", "#..#.#...", "#..#.#...", "#..#.####"]
TEXT = "\n".join(ROWS)
BITS = [[int(cell == "#") for cell in row] for row in ROWS]
POINTS = {(x, y) for y, row in enumerate(BITS) for x, lit in enumerate(row) if lit}
DRAWINGS = {
    "rows": ROWS,
    "rows of cells": [list(row) for row in ROWS],
    "rows of bits": BITS,
    "rows of bools": [[bool(bit) for bit in row] for row in BITS],
    "rows that are arrays": list(numpy.array(BITS)),
    "array": numpy.array(BITS, float),
    "array of columns": numpy.array(BITS, bool).T,
    "array of characters": numpy.array([list(row) for row in ROWS]),
    "array with a margin": numpy.pad(BITS, 3),
    "points": {(x - 40, y + 7) for x, y in POINTS},
    "list of points": sorted(POINTS),
    "rows and columns": {(y, x) for x, y in POINTS},
    "complex, with y up": {complex(x, -y) for x, y in POINTS},
    "panels": {(x, y): bit for y, row in enumerate(BITS) for x, bit in enumerate(row)},
    "ones": TEXT.replace("#", "1").replace(".", "0"),
    "ones on spaces": TEXT.replace("#", "1").replace(".", " "),
    "zeros on spaces": TEXT.replace("#", "0").replace(".", " "),
    "dark on light": TEXT.replace("#", "⬛").replace(".", "⬜"),
    "doubled": TEXT.replace("#", "██").replace(".", "  "),
    "doubled both ways": numpy.kron(BITS, numpy.ones((2, 2))),
    "spaced": "\n".join(" ".join(row) for row in ROWS),
}


def answer_of(value):
    return read_answer(Answer(*as_answer(value)))


@pytest.mark.parametrize("name", DRAWINGS)
def test_block_letters_are_read_and_confirmed_however_they_are_drawn(name):
    answer = answer_of(DRAWINGS[name])
    assert answer.text == "HL" and unsendable(answer) is None
    assert "HL was read from these block letters" in doubt(answer)


def test_a_list_that_spells_nothing_stays_a_list_and_one_that_does_still_matches_itself():
    for value in ([*ROWS[:5], "#..#.##.#"], sorted(POINTS)[1:], [[1, 2], [3, 4]], list("abcdef")):
        assert answer_of(value)[1:3] == ("list", None)
    assert matches(answer_of(BITS), BITS) and matches(answer_of(ROWS), ROWS)
    assert not matches(answer_of(ROWS), ROWS[::-1][:5])


@given(st.sets(st.tuples(st.integers(0, 8), st.integers(0, 5)), min_size=1, max_size=2))
def test_a_picture_with_a_cell_or_two_wrong_is_not_read_as_the_same_letters(flips):
    assert answer_of(sorted(POINTS ^ flips)).text not in ("HL", "H", "L")


@pytest.mark.parametrize("font", [(6, 4), (10, 6)])
@given(st.data())
def test_every_word_of_each_font_is_read_from_its_points(font, data):
    glyphs = dict(read_resource(font))
    word = data.draw(st.text(sorted(glyphs), min_size=1, max_size=8))
    points = {
        (place * (font[1] + 2) + x, y)
        for place, letter in enumerate(word)
        for y, row in enumerate(glyphs[letter])
        for x, cell in enumerate(row)
        if cell == "#"
    }
    assert answer_of(points).text == word


def test_a_letter_in_another_ink_is_not_passed_over():
    mixed = "\n".join(row[:5] + row[5:].replace("#", "X") for row in ROWS)
    assert answer_of(mixed).text == mixed


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (numpy.float32(2**24 - 1), "16777215"),
        (numpy.float32(123456789), None),
        (numpy.float16(2049), None),
        (float(2**53 - 1), "9007199254740991"),
        (float(2**53 + 1), None),
        (-float(2**53 + 1), None),
        (numpy.longdouble(7), "7"),
        (float("inf"), None),
        (numpy.float32("nan"), None),
        (decimal.Decimal(10**40), str(10**40)),
    ],
    ids=repr,
)
def test_a_float_is_whole_only_inside_its_own_types_exact_range(value, text):
    with decimal.localcontext(flags=[]):
        answer = answer_of(value)
    assert answer[:2] == (text, "whole") if text else "float" in unsendable(answer)


def test_a_wider_float_keeps_its_fraction_and_a_rounded_decimal_is_no_whole_number():
    if numpy.finfo(numpy.longdouble).nmant > 52:
        assert answer_of(numpy.longdouble(2**52) + 0.25).kind == "float"
        assert answer_of(numpy.longdouble(2**60) + 1).text == str(2**60 + 1)
    with decimal.localcontext():
        assert answer_of(decimal.Decimal(10**40) / 3).kind == "float"


@pytest.mark.parametrize(("value", "text"), [(True, "1"), (numpy.bool_(False), "0")])
def test_a_bool_is_1_or_0_and_is_confirmed(value, text):
    answer = answer_of(value)
    assert answer.text == text and unsendable(answer) is None and matches(answer, int(text))
    assert "bool" in doubt(answer)
    assert "bool" not in (doubt(answer_of(int(text))) or "")


def test_a_z3_number_is_whole_where_it_has_no_fraction():
    import z3

    for value in (z3.IntVal(10**30), z3.BitVecVal(10**30, 128), z3.RealVal(10**30)):
        assert answer_of(value) == Answer(str(10**30), "whole")
    for value in (z3.RealVal("1/2"), z3.Int("unknown")):
        with pytest.raises(ContractError, match=type(value).__name__):
            as_answer(value)


def test_a_huge_grid_is_refused_long_before_its_end():
    read = []

    class Row(list):
        def __iter__(self):
            read.append(self)
            return super().__iter__()

    with pytest.raises(ContractError, match="1,000,000"):
        as_answer([Row([0] * 10**4)] * 10**4)
    assert len(read) < 100
    with pytest.raises(ContractError, match="ndarray"):
        as_answer(numpy.broadcast_to(0, (10**5, 10**5)))


def passing_on(function):
    return functools.wraps(function)(lambda *given, **named: function(*given, **named))


@pytest.mark.parametrize(
    ("names", "parts", "takes_data"),
    [
        ({"part1": lambda data: 1, "part3": lambda data, steps=1: 3}, [1, 3], True),
        ({"part1": lambda data: 1, "part3": lambda grid, start: 3}, [1, 3], True),
        ({"part1": lambda data: 1, "part3": lambda data, *, steps: 3}, [1, 3], True),
        ({"part1": lambda data: 1, "part3": lambda: 3}, [1, 3], True),
        ({"part1": lambda data: 1, "part3": 3}, [1], True),
        ({"part1": lambda *, below=10: 1, "part3": lambda: 3}, [1, 3], False),
        ({"part1": lambda: 1, "part3": lambda n: 3}, [1, 3], False),
        ({"part1": lambda: 1, "parse": lambda line: 0}, [1], False),
        ({"part1": lambda: 1, "part2": lambda data: 2}, [1, 2], False),
        ({"part1": lambda data: 1, "parse": lambda: 0}, [1], True),
        ({"part1": functools.cache(lambda: 1)}, [1], False),
        ({"part1": passing_on(lambda: 1), "part3": passing_on(lambda: 3)}, [1, 3], False),
        ({"part1": passing_on(lambda data: 1)}, [1], True),
        ({"part1": functools.partial(lambda below: 1, 10)}, [1], False),
        ({"part1": len, "part2": max}, [1, 2], True),
    ],
)
def test_a_module_offers_its_parts_and_part1_gets_data_if_it_takes_any(names, parts, takes_data):
    offer = contract.offer(SimpleNamespace(**names), "", "solve")
    assert list(dict(offer["variants"])) == parts
    assert contract.takes_data(names["part1"]) == takes_data
