"""Which block is like the real input, and which number like a default. The prose is invented."""

import pytest

from aocrun.core.likeness import alike, analogues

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


@pytest.mark.parametrize(
    ("default", "prose", "values"),
    [
        (64, "It has 3 legs. After 6 hops it rests. Where is it after 64 hops?", [6]),
        (64, "Now wait 2 hops, then 6 hops. Row 9 is wet. Try 64 hops.", [6, 2]),
        (64, "In exactly 6 hops. Or 9 hops. And in exactly 64 hops?", [6, 9]),
        (64, "So 2 hops make 77. And 6 hops make 90. Try 64 hops.", [2, 6]),
        (5000, "Join the ten nearest. Then join the 5,000 nearest.", [10]),
        (10**6, "Make it one million times wider, not 10 times wider.", [10]),
        (900, "Look at z=-4 first. What is at z=900?", [-4]),
        (64, "After 63 hops, or after 64 hops.", []),
        (64, "Of the 6 and more. Of the 64 and less.", []),
        (50, "After 6 hops, or after 64 hops.", []),
    ],
)
def test_a_parameter_is_found_only_by_analogy(default, prose, values):
    assert analogues(default, prose, "77") == values
