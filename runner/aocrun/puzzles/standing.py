"""Which stars the user has, by the records or by the site's page."""

from collections.abc import Mapping
from typing import NamedTuple

from aocrun.core.history import History
from aocrun.core.model import Puzzle
from aocrun.sites.interface import Page


class Standing(NamedTuple):
    """The stars and the guesses at one moment."""

    puzzle: Puzzle
    histories: Mapping[int, History]
    page: Page | None  # if it has been read
    read_at: float

    @property
    def solved(self) -> set[int]:
        """The parts that have a star. The page decides if it was read, as a record can be wrong."""
        if self.page is None:
            return {part for part, history in self.histories.items() if history.correct is not None}
        before_the_last_shown = range(1, len(self.page.texts))
        return {*earned_answers(self.puzzle, self.page), *before_the_last_shown}

    @property
    def open_part(self) -> int | None:
        return min(set(self.puzzle.starred_parts) - self.solved, default=None)

    @property
    def has_guesses(self) -> bool:
        return any(history.guesses for history in self.histories.values())


def earned_answers(puzzle: Puzzle, page: Page) -> dict[int, str]:
    """Return the answers that the page shows to be right, by part."""
    earned = {part: page.answers[part] for part in puzzle.parts if part in page.answers}
    if puzzle.closing_answer and page.complete:
        earned[puzzle.starred_parts[-1]] = puzzle.closing_answer
    return earned


def with_closing_star(stars: dict[Puzzle, int]) -> dict[Puzzle, int]:
    """Given an event's stars by puzzle, add the closing star if all the others are earned."""
    if all(number >= len(puzzle.parts) for puzzle, number in stars.items()):
        return {puzzle: len(puzzle.starred_parts) for puzzle in stars}
    return stars
