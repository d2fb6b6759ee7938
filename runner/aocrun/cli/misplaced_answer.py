"""Tells a user who typed an answer where a puzzle's name goes how to send it."""

import contextlib
from collections.abc import Iterator

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle
from aocrun.core.units import shell_word
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.selectors import Selector

DIGITS_OF_A_DAY = 2


@contextlib.contextmanager
def suggesting_answer(catalog: Catalog, words: list[str]) -> Iterator[None]:
    """If the block finds no solution for the words, say how to send the last as an answer."""
    try:
        yield
    except AocError as error:
        selector = selector_of(catalog, words)
        if not words or is_surely_a_name(catalog, words, selector):
            raise
        *puzzle, answer = words
        command = " ".join(map(shell_word, ["aoc", "submit", *puzzle, "--answer", answer]))
        way_out = f"If {answer} is your answer, send it with `{command}`."
        is_long_number = answer.isdecimal() and len(answer) > DIGITS_OF_A_DAY
        if is_long_number and not isinstance(selector, Event):
            raise AocError(way_out) from None
        raise AocError(f"{error}\n{way_out}") from None


def selector_of(catalog: Catalog, words: list[str]) -> Selector:
    """Return what the words stand for, or None if they cannot be read. It repeats no note."""
    try:
        return Catalog(catalog.workspace).selector(words)
    except AocError:
        return None


def is_surely_a_name(catalog: Catalog, words: list[str], selector: Selector) -> bool:
    """Say whether the words name a puzzle or a solution, whatever is wrong with it."""
    if isinstance(selector, str):
        return catalog.has_name(selector)
    if selector is None:
        return False
    if isinstance(selector, Puzzle) and catalog.has_id(selector.id):
        return True
    is_bare_number = len(words) == 1 and words[0].isdecimal()
    return not is_bare_number
