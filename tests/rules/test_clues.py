"""The rules that rank and word clues."""

import string

import pytest

from aocrun.common.sightings import Sighting, Spot
from aocrun.core.clues import Observations, ranked_clues


def at(line, happening, times=1):
    return Sighting(happening, Spot("a.py", line, 0, "code"), times, "")


def lines_of(real, examples):
    clues = ranked_clues(Observations(["%"], real), Observations(["."], examples))
    return [clue.spot and clue.spot.line for clue in clues]


def test_the_quiet_come_from_the_top_and_then_the_others_in_turn_and_the_rarest_first():
    real = [at(1, "true", 9), at(2, "true", 3), at(3, "tie", 5), at(4, "tie", 2)]
    real += [at(6, "negative_index"), at(5, "overwritten_key", 99)]
    assert lines_of(real, [at(1, "false"), at(2, "false")]) == [5, 6, 4, 2, None, 3, 1]


def test_a_line_gets_a_second_clue_early_only_for_another_quiet_kind():
    real = [at(1, "dropped_duplicate"), at(1, "several_matches"), at(1, "tie")]
    assert lines_of(real, []) == [1, 1, None, 1]


def test_a_condition_that_no_example_reaches_is_no_clue():
    assert lines_of([at(1, "true"), at(1, "false"), at(2, "several_digits")], []) == [2, None]


@pytest.mark.parametrize(
    ("text", "example", "new"),
    [
        ("1*2/3%", "1*2+3", "% /"),
        ("LRF", "LR", None),
        ("12x", "12", "the character x"),
        (string.ascii_lowercase, "abc", None),
        (string.digits, "12", None),
        (string.digits, "abc", "digits"),
        ("a\tb\u00a0", "ab", "tabs and the character '\\xa0'"),
        (string.punctuation, "a", "! \" # $ % & ' ( ) * + , …"),
    ],
)
def test_new_characters(text, example, new):
    clues = [clue.text for clue in ranked_clues(Observations([text]), Observations([example]))]
    assert clues == ([f"The input has {new}, which no example has."] if new else [])


@pytest.mark.parametrize(
    ("text", "example", "new"),
    [
        ("...\n..1\n...", "...\n.1.\n...", "digits on its right edge"),
        ("#..\n...\n...", "...\n.#.\n...", "# on its left edge, and # on its top edge"),
        ("...\n..*\n..1\n..#\n...", "...\n#2.\n.*.\n...", "digits and # * on its right edge"),
        ("...\n..1\n...", "...\n..2\n...", None),
        ("...\n..#\n...", "...\n...\n...", None),  # it is a new character
        ("...\n..1\n....", "...\n.1.\n...", None),  # it is no grid
    ],
)
def test_the_edges_of_a_grid(text, example, new):
    clues = ranked_clues(Observations([text]), Observations([example]))
    told = [clue.text for clue in clues if clue.kind == "grid_edge"]
    assert told == ([f"Unlike any example, the input has {new}."] if new else [])
