"""How far the user is with one puzzle: its input, its history, its open part and its stars."""

import os
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.history import History
from aocrun.core.model import Entry, Puzzle
from aocrun.files.text import fingerprint, shown
from aocrun.sites import SITES
from aocrun.sites.interface import Page, Token
from aocrun.workspace.credentials import find_token
from aocrun.workspace.inputs import read_input
from aocrun.workspace.ledger import Key, Ledger


class Progress:
    """It asks no site. An `Account` does, and leaves what it learns here."""

    def __init__(self, ledger: Ledger, entry: Entry) -> None:
        self.ledger, self.workspace = ledger, ledger.workspace
        self.entry, self.puzzle = entry, entry.puzzle
        self.site = SITES.get(entry.puzzle.site or "")
        self.page: Page | None = None  # once it has been read
        self.site_keys: dict[int, Key] = {}  # of the inputs that the site gave, once known
        self.texts: dict[Path, str] = {}

    def token(self) -> Token | None:
        return find_token(self.workspace, self.site) if self.site else None

    def input_path(self, part: int) -> Path:
        return self.entry.input_path

    def input(self, part: int, *, borrow: bool = True) -> str | None:
        """The real input, from its file or else from another client's cache."""
        path = self.input_path(part)
        if path not in self.texts and os.path.lexists(path):
            self.texts[path] = read_input(path)
        if path not in self.texts and borrow and self.site and self.site.cache.has_inputs:
            return self.site.cache.input(self.puzzle, self.token())
        return self.texts.get(path)

    def key(self, text: str) -> Key:
        return Key(self.puzzle.id, fingerprint(text))

    def history_on(self, text: str, part: int, key: Key | None = None) -> History:
        """For this input alone, or for the one that `key` names."""
        guesses = self.site.cache.guesses(self.puzzle, text) if self.site else []
        if self.ledger.knows(self.puzzle.id):
            guesses += self.ledger.guesses(key or self.key(text))
        return History.of(guesses, part)

    def history(self, part: int) -> History:
        """For the real input."""
        text = self.input(part)
        return History() if text is None else self.history_on(text, part, self.site_keys.get(part))

    def is_solved(self, part: int) -> bool:
        """By the page, once that has been read: a record can be a mistake."""
        if self.page is None:
            return self.history(part).correct is not None
        return part in earned_answers(self.puzzle, self.page) or part < len(self.page.texts)

    def open_part(self) -> int | None:
        return next((part for part in self.puzzle.starred_parts if not self.is_solved(part)), None)

    def stars(self) -> int:
        if self.input(1) is None:  # an account has earned them, wherever its input is
            return self.ledger.most_answers.get(self.puzzle.id, 0)
        return sum(map(self.is_solved, self.puzzle.starred_parts))

    def no_input(self, part: int = 1) -> AocError:
        return AocError(f"No input for {self.puzzle.label}.\n{self.how_to_get(part)}")

    def how_to_get(self, part: int = 1) -> str:
        save = f"Save it as {shown(self.input_path(part))}"
        if self.workspace.bundled:
            download = (
                f", and put {self.site.token_name} in .env to download it" if self.site else ""
            )
            return f"For your own input, add --input FILE; or run `aoc init`{download}."
        if self.site is None:
            return f"{save}, or add --input FILE."
        if self.may_have_token():
            return f"{save}, or download it with `aoc fetch {self.puzzle.words}`."
        return f"{save}, or put {self.site.token_name} in .env to download it."

    def may_have_token(self) -> bool:
        try:
            return self.token() is not None
        except AocError:  # the command that needs it says what is wrong with it
            return True


def earned_answers(puzzle: Puzzle, page: Page) -> dict[int, str]:
    earned = {part: page.answers[part] for part in puzzle.parts if part in page.answers}
    if puzzle.closing_answer and page.complete:
        earned[puzzle.starred_parts[-1]] = puzzle.closing_answer
    return earned


def with_closing_star(stars: dict[Puzzle, int]) -> dict[Puzzle, int]:
    """An event's stars by puzzle. A star that has no puzzle comes with all the others."""
    finished = all(number >= len(puzzle.parts) for puzzle, number in stars.items())
    return {puzzle: len(puzzle.starred_parts) for puzzle in stars} if finished else stars
