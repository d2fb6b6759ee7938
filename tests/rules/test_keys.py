"""Which of what is typed into `aoc watch` counts as a key."""

import pytest

from aocrun.display.key_presses import Typing


def pressed(*reads, gap):
    keys = []
    typing, now = Typing(lambda key, _: keys.append(key)), 100.0
    for typed in reads:
        typing.take(typed, now)
        typing.take("", now := now + gap)
    typing.take("", now + 9)
    return keys


@pytest.mark.parametrize(
    ("reads", "gap", "keys"),
    [
        ("s", 0.1, ["s"]),
        ("S", 0.1, ["s"]),
        (["s\n"], 0.1, ["s"]),
        (["y\r\n"], 0.1, ["y"]),
        ("s\n", 0.1, ["s"]),
        ("yes\n", 0.1, ["y"]),
        ("rs", 1, ["r", "s"]),
        (["\x1b[A", "s"], 0.1, ["s"]),
        (["\xe0S"], 0.1, []),
        ("git status\n", 0.1, ["words"]),
        ("sudo ls\n", 0.2, ["words"]),
        ("ls\n", 0.1, ["words"]),
        (["gi", "t", " ", "s", "t"], 1, ["words"]),
        (["ls\ns\n"], 0.1, ["words"]),
        (["ls\n", "s"], 0.1, ["words", "s"]),
        (["oops", "q"], 1, ["words", "q"]),
    ],
)
def test_a_key_stands_alone(reads, gap, keys):
    assert pressed(*reads, gap=gap) == keys
