"""The puzzle sites. Nothing outside this package asks which site it has."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle
from aocrun.sites.advent import Advent
from aocrun.sites.everybody import Everybody
from aocrun.sites.interface import Site

DEFAULT_SITE = Advent()
SITES: dict[str, Site] = {Advent.name: DEFAULT_SITE, Everybody.name: Everybody()}


def site_or_default(name: str | None) -> Site:
    return SITES[name] if name else DEFAULT_SITE


def site_of(puzzle: Puzzle) -> Site:
    if puzzle.site is None:
        raise AocError(f"{puzzle.id} belongs to no site, so it has no page and no download.")
    return SITES[puzzle.site]


def puzzles_of(event: Event) -> list[Puzzle]:
    found = (SITES[event.site].puzzle(event.number, n) for n in range(1, event.size + 1))
    return list(filter(None, found))


def named(words: str) -> Puzzle | Event | None:
    return next(filter(None, (site.named(words) for site in SITES.values())), None)


def puzzle_at(path: Path) -> Puzzle | None:
    return next(filter(None, (site.puzzle_at(path) for site in SITES.values())), None)


def puzzle_by_id(puzzle_id: str) -> Puzzle:
    found = puzzle_at(Path(f"{puzzle_id}.py"))
    return found if found and found.id == puzzle_id else Puzzle.plain(puzzle_id)
