"""`aoc list` on the screen: a table of the solutions, and a calendar of their stars."""

from aocrun.core.model import PARTS, Event, Puzzle
from aocrun.core.units import format_bound, format_seconds
from aocrun.display.cells import PUZZLE
from aocrun.display.details import puzzle_label
from aocrun.display.fitting import console
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.overview import Listing, Overview

MOST_PROBLEMS = 10
OTHER_PUZZLES = "Other puzzles"  # the heading of those that belong to no event
BESIDE_THE_DAYS = 19  # the room that a calendar's line needs for margins, "50/50" and "complete"


def show_overview(overview: Overview) -> None:
    """Show the solutions, the calendar, and then whatever needs the user's attention."""
    listings = overview.listings
    if listings:
        show_listings(listings)
    else:
        say(overview.why_empty)
    if overview.events:
        show_calendar(overview.events)
    left_out = [listing for listing in listings if listing.left_out]
    if left_out:
        words = left_out[0].entry.puzzle.words
        say(f"\n`aoc run {words}` says why that one is left out.", "yellow")
    show_problems(listings)


def show_listings(listings: list[Listing]) -> None:
    parts = parts_shown(listings)
    columns = [PUZZLE, Column("Examples", right=True), Column("Input"), Column("Stars")]
    columns += [Column(heading, right=True) for heading in time_headings(parts)]
    show_table(columns, [listing_row(listing, parts) for listing in listings])


def listing_row(listing: Listing, parts: tuple[int, ...]) -> list[Cell]:
    return [
        (puzzle_label(listing.entry, listing.title), "cyan"),
        str(listing.examples),
        input_cell(listing),
        ("★" * listing.stars, "yellow"),
        *time_cells([listing], parts),
    ]


def input_cell(listing: Listing) -> Cell:
    if listing.left_out:
        return "left out", "yellow"
    if listing.has_input:
        return "yes"
    return "no", "dim"


def parts_shown(listings: list[Listing]) -> tuple[int, ...]:
    """Return the parts that get a column. The third gets one only if it was timed."""
    if any(3 in listing.timings for listing in listings):
        return PARTS
    return (1, 2)


def time_headings(parts: tuple[int, ...]) -> list[str]:
    return ["Parse", *(f"Part {part}" for part in parts)]


def time_cells(listings: list[Listing], parts: tuple[int, ...]) -> list[str]:
    """Return the time of the parse and of each part, summed over the listings."""
    parse_seconds = sum(listing.parse_seconds for listing in listings)
    parse_time = format_seconds(parse_seconds) if parse_seconds else ""
    return [parse_time, *(part_time(listings, part) for part in parts)]


def part_time(listings: list[Listing], part: int) -> str:
    timings = [listing.timings[part] for listing in listings if listing.has_own_time(part)]
    if not timings:
        return ""
    seconds = sum(timing.seconds for timing in timings)
    is_unfinished = any(part in listing.unfinished for listing in listings)
    return format_bound(seconds, is_lower_bound=is_unfinished)


def show_calendar(events: dict[Event, dict[Puzzle, int]]) -> None:
    """Show a line for each event with a mark for each day, below a ruler of the days."""
    days = max(len(stars) for stars in events.values())
    name_width = max(len(event.words) for event in events)
    has_room_for_gaps = name_width + 2 * days + BESIDE_THE_DAYS <= console().width
    day_width = 2 if has_room_for_gaps else 1

    ruler = "".join(str(day).rjust(5 * day_width) for day in range(5, days + 1, 5))
    margin = " " * (name_width + 4 - day_width)
    verbatim(f"\n{margin}{ruler}", "dim")

    for event, stars_by_puzzle in events.items():
        marks = ""
        for puzzle, stars in stars_by_puzzle.items():
            marks += star_mark(puzzle, stars).ljust(day_width)
        marks = marks.ljust(day_width * days)
        earned = sum(stars_by_puzzle.values())
        possible = sum(len(puzzle.starred_parts) for puzzle in stars_by_puzzle)
        line = f" {event.words:<{name_width}}  {marks} {earned:>2}/{possible}"
        if earned == possible:
            line += "  complete"
        verbatim(line, "yellow")


def star_mark(puzzle: Puzzle, stars: int) -> str:
    if stars >= len(puzzle.starred_parts):
        return "★"
    return "☆" if stars else "·"


def show_problems(listings: list[Listing]) -> None:
    problems = list(dict.fromkeys(listing.problem for listing in listings if listing.problem))
    for problem in problems[:MOST_PROBLEMS]:
        say(f"\n{problem}", "red")
    unshown = len(problems) - MOST_PROBLEMS
    if unshown > 0:
        say(f"\nAnd {unshown:,} more; `aoc list --json` has them all.", "red")
