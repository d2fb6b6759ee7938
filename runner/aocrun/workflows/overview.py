"""`aoc list`: what there is for each puzzle, without running anything."""

from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Event, Puzzle
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.progress import Progress, with_closing_star
from aocrun.sites import puzzle_by_id, puzzles_of, site_of
from aocrun.workspace.discovery import title_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import Timing, read_timings


class Listing(NamedTuple):
    entry: Entry
    title: str
    examples: int
    has_input: bool
    stars: int
    timings: dict[int, Timing]
    problem: str | None


class Overview(NamedTuple):
    listings: list[Listing]
    events: dict[Event, dict[Puzzle, int]]  # the stars of each puzzle


def overview(workspace: Workspace) -> Overview:
    ledger, timings = Ledger(workspace), read_timings(workspace)
    stars = {puzzle_by_id(name): number for name, number in ledger.most_answers.items()}
    listings = [
        listing(Progress(ledger, entry), timings.get(entry.id, {}))
        for entry in distinct(Catalog(workspace).entries)
    ]
    stars |= {each.entry.puzzle: each.stars for each in listings}
    touched = {site_of(puzzle).event(puzzle.event) for puzzle in stars if puzzle.site}
    events = {
        event: with_closing_star({puzzle: stars.get(puzzle, 0) for puzzle in puzzles_of(event)})
        for event in sorted(filter(None, touched))
    }
    for earned in events.values():
        stars |= earned
    return Overview([each._replace(stars=stars[each.entry.puzzle]) for each in listings], events)


def listing(progress: Progress, timings: dict[int, Timing]) -> Listing:
    entry, examples, has_input, problems = progress.entry, 0, False, []
    try:
        examples = sum(bool(each.text or each.answers) for each in read_examples(entry))
    except AocError as error:
        problems.append(str(error))
    try:
        has_input, stars = progress.input(1) is not None, progress.stars()
    except AocError as error:
        stars = progress.ledger.most_answers.get(entry.id, 0)
        problems.append(str(error))
    problem = "\n".join(problems) or None
    return Listing(entry, title_of(entry.path), examples, has_input, stars, timings, problem)
