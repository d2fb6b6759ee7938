"""Holds what the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml say, once they are read."""

from typing import Any, NamedTuple

from aocrun.adoption.layouts.patterns import puzzle_in
from aocrun.common.programs import Pick
from aocrun.core.model import Puzzle

NO_COMMAND = ()  # `command = false`, which frees one day from its layout's command


class Rule(NamedTuple):
    """Holds one table, with a field for each key. None means that the table does not say."""

    # Where the files are.
    site: str | None = None
    solution: str | None = None
    part2: str | None = None
    part3: str | None = None
    input: str | None = None
    # Whether they are run, and with what.
    argument: str | None = None
    allow_submit: bool | None = None
    year: int | None = None
    skip: bool | None = None
    # How a program in any language is run and read.
    command: tuple[str, ...] | dict[int, tuple[str, ...]] | None = None  # or one for each part
    build: tuple[str, ...] | None = None
    variant: str | None = None
    cwd: str | None = None
    env: dict[str, str] | None = None
    printed: list[Pick] | None = None

    @property
    def table(self) -> dict[str, Any]:
        """Return the keys that it sets, in the order in which they are written."""
        return {key: value for key, value in self._asdict().items() if value is not None}

    @property
    def picks(self) -> list[Pick]:
        """Return the items of `printed`, or none if all its answers are to be found as usual."""
        picks = self.printed or []
        names_a_line = any(pick and pick is not True for pick in picks)
        if not names_a_line and any(picks):
            return []
        return picks

    def part_file(self, part: int) -> str | None:
        """Return the pattern of the file that a later part has to itself, if it has one."""
        return {2: self.part2, 3: self.part3}.get(part)

    def puzzle_at(self, path: str) -> Puzzle | None:
        """Return the puzzle whose solution this layout takes the path for."""
        return puzzle_in(str(self.solution), path, self.year, self.site)


class Rules(NamedTuple):
    """Holds all the tables. A puzzle's own takes what it does not say from its layout."""

    layouts: list[Rule]
    puzzles: dict[Puzzle, Rule]

    @property
    def all_tables(self) -> list[Rule]:
        return [*self.layouts, *self.puzzles.values()]
