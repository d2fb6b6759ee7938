"""Which day a moment, or what the user typed, means."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.puzzles.selectors import parse_selector
from aocrun.sites.advent.calendar import current, day_of


@pytest.mark.parametrize(
    "text", ["22 18", "2022/18", "2022 18", "2022 day18", "2022-18", "aoc2022_day18", "2022 018"]
)
def test_a_day_may_be_written_in_many_ways(text):
    assert parse_selector(text.split()) == day_of(2022, 18)


@given(st.lists(st.text("0123456789 /_-aocdy²٣.", max_size=12) | st.text(), max_size=3))
def test_any_words_give_a_real_day_or_a_message(words):
    try:
        selector = parse_selector(words)
    except AocError as error:
        assert str(error)
    else:
        assert not isinstance(selector, Puzzle) or (
            selector.event > 2014 and 0 < selector.number < 26
        )


def test_at_half_past_midnight_in_berlin_it_is_still_day_2():
    assert current(
        datetime.fromisoformat("2025-12-03T00:30+01:00").timestamp(), wait=False
    ) == day_of(2025, 2)
