"""`aoc list`: what there is for each puzzle, without running anything."""

from collections.abc import Mapping
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Event, LeftOut, Puzzle
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.standing import with_closing_star
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import is_placeholder
from aocrun.sites import puzzle_by_id, puzzles_of, site_of
from aocrun.workspace.discovery import title_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import (
    SavedTime,
    puzzle_parse_seconds,
    puzzle_seconds,
    read_timings,
    with_scripts_marked,
)


class Listing(NamedTuple):
    """One solution's row."""

    entry: Entry
    title: str
    examples: int
    has_input: bool
    stars: int
    timings: dict[int, SavedTime]  # by part
    problem: str | None  # why its examples or its input cannot be read
    left_out: bool = False

    def has_own_time(self, part: int) -> bool:
        """Say whether the part shows a time. A run that solves every part shows under the last."""
        timing = self.timings.get(part)
        if timing is None:
            return False
        if not timing.all_parts:
            return True
        later_timings = [later for number, later in self.timings.items() if number > part]
        return not any(later.all_parts and later.input == timing.input for later in later_timings)

    @property
    def unfinished(self) -> list[int]:
        """Return the parts that timed out, or that have a star and no time."""
        starred = self.entry.puzzle.parts[: self.stars]
        timed_out = [part for part, timing in self.timings.items() if timing.timed_out]
        has_whole_run = any(timing.all_parts for timing in self.timings.values())
        if has_whole_run and self.entry.puzzle.inputs == "shared":
            return timed_out  # one run solves them all
        return timed_out + [part for part in starred if part not in self.timings]

    @property
    def parse_seconds(self) -> float:
        return puzzle_parse_seconds(list(self.timings.values()))

    @property
    def seconds(self) -> float:
        return puzzle_seconds(list(self.timings.values()))


class Overview(NamedTuple):
    listings: list[Listing]
    events: dict[Event, dict[Puzzle, int]]  # the stars of each puzzle
    why_empty: str = ""  # with the next step, if it has no solution

    def by_event(self) -> dict[Event | None, list[Listing]]:
        """Group the listings by event, in order, with the puzzles of no site last."""
        groups: dict[Event | None, list[Listing]] = {event: [] for event in (*self.events, None)}
        for listing in self.listings:
            groups[event_of_puzzle(listing.entry.puzzle)].append(listing)
        return {event: listings for event, listings in groups.items() if listings}


def overview(workspace: Workspace, *, published: bool = False) -> Overview:
    """List the solutions and count the stars. What is published leaves out untouched stubs."""
    ledger = Ledger(workspace)
    timings = read_timings(workspace)
    catalog = Catalog(workspace)

    entries = distinct(catalog.entries)
    if published:
        if not entries and (cause := catalog.why_none_is_found()):
            raise cause  # or an empty table would replace the README's
        entries = [entry for entry in entries if not is_placeholder(workspace, entry)]

    listings = []
    for entry in entries:
        listing = read_listing(catalog, ledger, entry, timings.get(entry.id, {}))
        solution = catalog.inspect(entry)
        if isinstance(solution, LeftOut):
            listing = listing._replace(left_out=True)
        else:
            listing = listing._replace(timings=with_scripts_marked(listing.timings, solution))
        listings.append(listing)

    stars = {listing.entry.puzzle: listing.stars for listing in listings}
    stars |= stars_without_solution(catalog, ledger, listed={entry.id for entry in entries})

    # An event's closing star depends on all its other stars, so it is counted last.
    events = stars_by_event(stars)
    for stars_of_event in events.values():
        stars |= stars_of_event
    listings = [listing._replace(stars=stars[listing.entry.puzzle]) for listing in listings]
    return Overview(listings, events, "" if listings else str(catalog.no_solutions()))


def read_listing(
    catalog: Catalog, ledger: Ledger, entry: Entry, timings: dict[int, SavedTime]
) -> Listing:
    """Return the entry's row. A file that cannot be read is its problem, and stops nothing."""
    problems = []

    examples = 0
    try:
        examples = sum(1 for example in read_examples(entry) if example.text or example.answers)
    except AocError as error:
        problems.append(str(error))

    state = PuzzleState(ledger, entry)
    has_input = False
    try:
        has_input = any(state.input(part) is not None for part in entry.puzzle.parts)
        stars = state.stars(PuzzleState(ledger, entry, user) for user in catalog.users)
    except AocError as error:
        problems.append(str(error))
        # With no input to go by, take the user's record that has the most answers.
        records = ledger.by_puzzle.get(entry.id, {})
        stars = max((len(parts) for key, parts in records.items() if key.user is None), default=0)

    return Listing(
        entry,
        title=title_of(entry.path),
        examples=examples,
        has_input=has_input,
        stars=stars,
        timings=timings,
        problem="\n".join(problems) or None,
    )


def stars_without_solution(catalog: Catalog, ledger: Ledger, listed: set[str]) -> dict[Puzzle, int]:
    """Return the stars of unlisted puzzles. An account earns them, with or without a solution."""
    stars = {}
    for puzzle_id in ledger.by_puzzle.keys() - listed:
        puzzle = puzzle_by_id(puzzle_id)
        if not puzzle.site:
            continue
        listing = read_listing(catalog, ledger, catalog.entry_for(puzzle), timings={})
        if listing.stars:
            stars[listing.entry.puzzle] = listing.stars
    return stars


def stars_by_event(stars: Mapping[Puzzle, int]) -> dict[Event, dict[Puzzle, int]]:
    """Return the stars of every puzzle, in each event that one of these puzzles belongs to."""
    events = {event_of_puzzle(puzzle) for puzzle in stars}
    by_event = {}
    for event in sorted(event for event in events if event is not None):
        stars_of_event = {puzzle: stars.get(puzzle, 0) for puzzle in puzzles_of(event)}
        by_event[event] = with_closing_star(stars_of_event)
    return by_event


def event_of_puzzle(puzzle: Puzzle) -> Event | None:
    return site_of(puzzle).event(puzzle.event) if puzzle.site else None
