"""How `aoc stress` shrinks a failing input."""

import re

from hypothesis import given
from hypothesis import strategies as st

from aocrun.workflows.stress.shrinking import shrink


@given(st.lists(st.lists(st.integers(0, 999), min_size=1, max_size=5), min_size=1, max_size=9))
def test_shrinking_ends_at_the_least_failing_number(rows):
    text = "\n".join(",".join(map(str, row)) for row in [*rows, [500]])
    assert shrink(text, lambda text: max(map(int, re.findall(r"\d+", text))) >= 50) == "50"
