"""Which block is like the real input, and which number like a default. The prose is invented."""

import pytest

from aocrun.core.analogues import analogue
from aocrun.core.likeness import alike

# The real input, something else on the page, and the example.
BLOCKS = {
    "a numbered drawing": ("#..\n.#.", "1.\n.2", "#.\n.#"),
    "an indented table": ("1 2\n3 4", "1 2\n 1", "5 6\n7 8"),
    "stages between blank lines": ("#..\n.#.", "#.\n\n.#", "#.\n.#"),
    "one section of two": ("a: 1, 2\n\nB-C", "B\nC", "b: 3\n\nD-E"),
    "names with digits": ("AB = CD\nEF = GH", "a > b", "1A = B2\nC = D"),
    "a single line": ("LRL\nRRL", "l r", "LLR"),
}


@pytest.mark.parametrize(("real", "other", "example"), BLOCKS.values(), ids=BLOCKS)
def test_only_the_block_like_the_input_is_kept(real, other, example):
    assert alike([other, example], real) == [example]


def test_all_blocks_are_kept_where_none_is_alike():
    assert alike(["b", "1", "a"], "#.") == alike(["b", "1", "a"], "") == ["b", "1", "a"]


# The real puzzle's value, a page whose example gives 77, and the example's value.
PARAMETERS = [
    (64, "It has 3 legs. After 6 hops it rests on 77. Where is it after 64 hops?", 6),
    (64, "Now wait 2 hops, then 6 hops. Row 77 is wet. Try 64 hops.", 6),
    (64, "In exactly 6 hops, 77. Or 9 hops. And in exactly 64 hops?", 6),
    (64, "So 2 hops make 77. And 6 hops make 90. Try 64 hops.", 2),
    (64, "After 3 hops, 50. After 4 hops, 77. After 5 hops, 90. What after 64 hops?", 4),
    (64, "After 6 hops, 50. After 64 hops, 77. What after 64 hops?", 64),
    (64, "After 6 hops, 50. Go on to 64 hops. That makes 77. What after 64 hops?", 64),
    (64, "After 63 hops, 77. What after 64 hops?", 63),
    (5000, "Join the ten nearest, for 77. Then join the 5,000 nearest.", 10),
    (1000, "After tying the ten shortest ropes, it is 77. Tie 1000 pairs of ends.", 10),
    (1000, "It has 1000 ends. After tying the ten shortest ropes, it is 77.", None),
    (10**6, "Make it one million times wider, not 10 times wider. That is 77.", 10),
    (900, "Look at z=-4 first. It is 77. What is at z=900?", -4),
    (71, "Rows go from 0 to 70. Here they go from 0 to 6, and that gives 77.", 7),
    (70, "Rows go from 0 to 70. Here they go from 0 to 6, and that gives 77.", 6),
    (64, "After 6 hops, 50. What after 64 hops?", None),
    (65, "After 6 hops, 77. What after 64 hops?", None),
    (64, "Of the 6 and more, 77. Of the 64 and less.", None),
]


@pytest.mark.parametrize(("default", "prose", "value"), PARAMETERS)
def test_the_page_suggests_one_value_at_most(default, prose, value):
    assert analogue(default, prose, "77") == value
