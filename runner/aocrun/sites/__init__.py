"""Lists the puzzle sites, and declares their tokens to be secrets."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle
from aocrun.files.secrets import TokenPlaces, declare_tokens
from aocrun.sites.advent import Advent
from aocrun.sites.everybody import Everybody
from aocrun.sites.interface import Site

DEFAULT_SITE = Advent()
SITES: dict[str, Site] = {Advent.name: DEFAULT_SITE, Everybody.name: Everybody()}

for _site in SITES.values():
    declare_tokens(
        TokenPlaces(_site.token_name, _site.cache.token_variables, _site.cache.token_files)
    )


def site_or_default(name: str | None) -> Site:
    return SITES[name] if name else DEFAULT_SITE


def login_command_for(site: Site) -> str:
    return "aoc login" if site is DEFAULT_SITE else f"aoc login {site.name}"


def site_of(puzzle: Puzzle) -> Site:
    if puzzle.site is None:
        raise AocError(f"{puzzle.id} belongs to no site, so it has no page and no download.")
    return SITES[puzzle.site]


def puzzles_of(event: Event) -> list[Puzzle]:
    site = SITES[event.site]
    puzzles = [site.puzzle(event.number, number) for number in range(1, event.size + 1)]
    return [puzzle for puzzle in puzzles if puzzle is not None]


def named(words: str) -> Puzzle | Event | None:
    """Return what a user's words stand for on the first site that knows them."""
    for site in SITES.values():
        if puzzle_or_event := site.named(words):
            return puzzle_or_event
    return None


def puzzle_at(path: Path) -> Puzzle | None:
    """Return the puzzle that a file's path names on the first site that knows it."""
    for site in SITES.values():
        if puzzle := site.puzzle_at(path):
            return puzzle
    return None


def puzzle_by_id(puzzle_id: str) -> Puzzle:
    """Return the site's puzzle with exactly this id, or else one that belongs to no site."""
    puzzle = puzzle_at(Path(f"{puzzle_id}.py"))
    if puzzle and puzzle.id == puzzle_id:
        return puzzle
    return Puzzle.plain(puzzle_id)
