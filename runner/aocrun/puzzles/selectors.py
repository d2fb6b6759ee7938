"""Reads the words of a PUZZLE argument, without looking at any file.

`Catalog.selector` tries them in this order:

1. The id of a solution that is there.
2. A bare number, which is a puzzle of the current event.
3. A site's own forms, such as `2022 18` or `2022`. Each site's `named` knows those.
4. Any other single word, which is an id or a path.
"""

import re
from collections.abc import Sequence

from aocrun import sites
from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle

HOW_TO_NAME = "Name a puzzle as `2022 18`, by its id, or by its file's path."

Selector = Puzzle | Event | str | None  # a text is an id or a path; None is everything


def bare_number(word: str) -> int | None:
    """Return the puzzle's number if the word gives only that, and no event."""
    return int(word) if re.fullmatch("[0-9]{1,2}", word) else None


def parse_selector(words: Sequence[str]) -> Selector:
    """Read the words as a site's puzzle or event, or else as one id or path."""
    text = " ".join(words).strip()
    if puzzle_or_event := sites.named(text):
        return puzzle_or_event
    if len(words) <= 1:
        return text or None
    if hint := hint_on_part(text) or hint_on_order(words):
        raise AocError(f"Cannot read {text!r} as one puzzle. {hint}")
    message = f"Cannot read {text!r} as one puzzle. {HOW_TO_NAME}"
    if len(words) > 2:
        message += "\nA part goes after --part, and an answer after --answer."
    raise AocError(message)


def hint_on_part(text: str) -> str | None:
    """Return the way to choose a part, if the text ends in one, as `2022 18 part1` does."""
    match = re.search(r"(?:^| )(?:part|p)[ _-]?([123])$", text, re.IGNORECASE)
    if match is None:
        return None
    puzzle = text[: match.start()].split()
    command = " ".join(["aoc", "run", *puzzle, "--part", match[1]])
    return f"A part goes after --part, as in `{command}`."


def hint_on_order(words: Sequence[str]) -> str | None:
    """Return the words with the last two swapped, if they then name a puzzle."""
    *site, number, year = words
    try:
        puzzle = sites.named(" ".join([*site, year, number]))
    except AocError:
        return None
    if not isinstance(puzzle, Puzzle):
        return None
    return f"The year comes first: write `{puzzle.words}`."


def is_of_event(puzzle: Puzzle, event: Event) -> bool:
    return puzzle.site == event.site and puzzle.event == event.number
