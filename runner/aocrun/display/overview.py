"""`aoc list`: the solutions and their stars, on the screen, or in the README with a chart.

The chart is an SVG with no background, and each colour has a contrast of 3.9 or more on white and
on near black, so one file serves GitHub's light and dark pages.
"""

from aocrun.core.model import PARTS, Event, Puzzle
from aocrun.core.units import format_bound, format_seconds
from aocrun.display.cells import PUZZLE
from aocrun.display.details import puzzle_label
from aocrun.display.fitting import console
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.overview import Listing, Overview

MOST_PROBLEMS = 10
OTHERS = "Other puzzles"


def parts_shown(listings: list[Listing]) -> tuple[int, ...]:
    """The third only where one was timed."""
    return tuple(part for part in PARTS if part < 3 or any(part in e.timings for e in listings))


def time_headings(parts: tuple[int, ...]) -> list[str]:
    return ["Parse", *(f"Part {part}" for part in parts)]


def times(listings: list[Listing], parts: tuple[int, ...]) -> list[str]:
    """Of one puzzle, or summed over several."""
    cells = [format_seconds(sum(listing.parse_seconds for listing in listings) or None)]
    for part in parts:
        timed = [listing.timings[part] for listing in listings if listing.has_own_time(part)]
        is_short = any(part in listing.unfinished for listing in listings)
        seconds = sum(timing.seconds for timing in timed)
        cells.append(format_bound(seconds, is_lower_bound=is_short) if timed else "")
    return cells


def show_overview(overview: Overview) -> None:
    listings, parts = overview.listings, parts_shown(overview.listings)
    if not listings:
        say("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
    else:
        columns = [PUZZLE, Column("Examples", right=True), Column("Input"), Column("Stars")]
        columns += [Column(name, right=True) for name in time_headings(parts)]
        show_table(columns, [row(listing, parts) for listing in listings])
    if overview.events:
        show_calendar(overview.events)
    if out := next((each for each in listings if each.left_out), None):
        say(f"\n`aoc run {out.entry.puzzle.words}` says why that one is left out.", "yellow")
    if problems := list(dict.fromkeys(each.problem for each in listings if each.problem)):
        for problem in problems[:MOST_PROBLEMS]:
            say(f"\n{problem}", "red")
        if more := problems[MOST_PROBLEMS:]:
            say(f"\nAnd {len(more):,} more; `aoc list --json` has them all.", "red")


def show_calendar(events: dict[Event, dict[Puzzle, int]]) -> None:
    days, width = max(map(len, events.values())), max(len(event.words) for event in events)
    cell = 2 if width + 2 * days + 19 <= console().width else 1
    ruler = "".join(f"{number:>{5 * cell}}" for number in range(5, days + 1, 5))
    verbatim("\n" + " " * (width + 4 - cell) + ruler, "dim")
    for event, stars in events.items():
        marks = "".join(star(*each).ljust(cell) for each in stars.items()).ljust(cell * days)
        earned, most = sum(stars.values()), sum(len(puzzle.starred_parts) for puzzle in stars)
        done = "  complete" if earned == most else ""
        verbatim(f" {event.words:<{width}}  {marks} {earned:>2}/{most}{done}", "yellow")


def star(puzzle: Puzzle, stars: int) -> str:
    return "★" if stars >= len(puzzle.starred_parts) else "☆" if stars else "·"


def row(listing: Listing, parts: tuple[int, ...]) -> list[Cell]:
    has_input: Cell = "yes" if listing.has_input else ("no", "dim")
    return [
        (puzzle_label(listing.entry, listing.title), "cyan"),
        str(listing.examples),
        ("left out", "yellow") if listing.left_out else has_input,
        ("★" * listing.stars, "yellow"),
        *times([listing], parts),
    ]
