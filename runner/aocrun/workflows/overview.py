"""`aoc list`: what there is for each puzzle, without running anything."""

from collections.abc import Iterable
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Event, LeftOut, Puzzle
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.state import PuzzleState, with_closing_star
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
    entry: Entry
    title: str
    examples: int
    has_input: bool
    stars: int
    timings: dict[int, SavedTime]
    problem: str | None
    left_out: bool = False

    def has_own_time(self, part: int) -> bool:
        """A run that solves every part is shown once, under the last."""
        own = self.timings.get(part)
        later = (each for number, each in self.timings.items() if number > part)
        return own is not None and not (
            own.all_parts and any(each.all_parts and each.input == own.input for each in later)
        )

    @property
    def unfinished(self) -> list[int]:
        """The parts whose whole time is not known: they timed out, or have a star and no time."""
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

    def by_event(self) -> dict[Event | None, list[Listing]]:
        """The events that have a solution, in order, and last the puzzles of no site."""
        groups: dict[Event | None, list[Listing]] = {event: [] for event in (*self.events, None)}
        for each in self.listings:
            groups[event_of(each.entry.puzzle)].append(each)
        return {event: listings for event, listings in groups.items() if listings}


def event_of(puzzle: Puzzle) -> Event | None:
    return site_of(puzzle).event(puzzle.event) if puzzle.site else None


def overview(workspace: Workspace, *, published: bool = False) -> Overview:
    ledger, timings, catalog = Ledger(workspace), read_timings(workspace), Catalog(workspace)

    def listing_of(entry: Entry) -> Listing:
        others = (PuzzleState(ledger, entry, user) for user in catalog.users)
        return listing(PuzzleState(ledger, entry), others, timings.get(entry.id, {}))

    entries = distinct(catalog.entries)
    if published:
        entries = [each for each in entries if not is_placeholder(workspace, each)]
    listings = []
    for entry in entries:
        listed, solution = listing_of(entry), catalog.inspect(entry)
        if isinstance(solution, LeftOut):
            listings.append(listed._replace(left_out=True))
        else:
            listings.append(listed._replace(timings=with_scripts_marked(listed.timings, solution)))
    # Stars are earned by an account, so they count where there is no solution too.
    unlisted = map(puzzle_by_id, ledger.by_puzzle.keys() - {each.entry.id for each in listings})
    earned = [listing_of(catalog.entry_for(puzzle)) for puzzle in unlisted if puzzle.site]
    stars = {each.entry.puzzle: each.stars for each in listings}
    stars |= {each.entry.puzzle: each.stars for each in earned if each.stars}
    events = {
        event: with_closing_star({puzzle: stars.get(puzzle, 0) for puzzle in puzzles_of(event)})
        for event in sorted(filter(None, set(map(event_of, stars))))
    }
    for of_event in events.values():
        stars |= of_event
    return Overview([each._replace(stars=stars[each.entry.puzzle]) for each in listings], events)


def listing(
    state: PuzzleState, others: Iterable[PuzzleState], timings: dict[int, SavedTime]
) -> Listing:
    entry, examples, has_input, problems = state.entry, 0, False, []
    try:
        examples = sum(bool(each.text or each.answers) for each in read_examples(entry))
    except AocError as error:
        problems.append(str(error))
    try:
        has_input = any(state.input(part) is not None for part in entry.puzzle.parts)
        stars = state.stars(others)
    except AocError as error:
        records = state.ledger.by_puzzle.get(entry.id, {})
        stars = max((len(parts) for key, parts in records.items() if key.user is None), default=0)
        problems.append(str(error))
    problem = "\n".join(problems) or None
    return Listing(entry, title_of(entry.path), examples, has_input, stars, timings, problem)
