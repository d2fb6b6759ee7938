"""The tables of solutions, stars and times that the README shows."""

import html
import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from aocrun.core.model import Event
from aocrun.core.units import count, format_bound
from aocrun.display.details import WHOLE_RUN_TIMINGS
from aocrun.display.fitting import one_line
from aocrun.display.overview import OTHER_PUZZLES, parts_shown, time_cells, time_headings
from aocrun.sites import SITES
from aocrun.workflows.overview import Listing, Overview
from aocrun.workspace.readme import CHART_NAME

MARKDOWN_SYNTAX = re.compile(
    r"""
    [\\`*\[\]|~$]    # these have a meaning anywhere
    | (?<![^\W_]) _  # an underscore has one at the start of a word
    | _ (?![^\W_])   # and at its end
    """,
    re.VERBOSE,
)


def overview_markdown(overview: Overview, root: Path, *, with_chart: bool) -> str:
    """Return a table for each event, followed by the footnotes that they need."""
    by_event = overview.by_event()
    blocks = []
    if with_chart:
        blocks.append(f"![The time for each day, on a log scale]({CHART_NAME})")
    for event, listings in by_event.items():
        blocks.append(f"### {event_heading(event)}")
        blocks.append(event_table(listings, root))
    if any(listing.timings for listing in overview.listings):
        blocks.append(machines_note(overview.listings))
    if any(has_lower_bound(listings) for listings in by_event.values()):
        blocks.append("≥ A lower bound: a part timed out, or has a star and no time.")
    if any(is_timed_as_a_whole(listing) for listing in overview.listings):
        blocks.append("† The time of a whole script or process, and not a function's.")
    if not blocks:
        return "There are no solutions yet."
    return "\n\n".join(blocks)


def event_heading(event: Event | None) -> str:
    if event is None:
        return OTHER_PUZZLES
    site = SITES[event.site].title
    return event.label if event.label.startswith(site) else f"{site} {event.label}"


def event_table(listings: list[Listing], root: Path) -> str:
    """Return a table with a row for each puzzle, and a last row of totals."""
    parts = parts_shown(listings)
    time_columns = [*time_headings(parts), "Total"]
    lines = [
        markdown_row(["Puzzle", "Solution", "Stars", *time_columns]),
        "|---|---|---|" + "--:|" * len(time_columns),
    ]
    for listing in listings:
        total = total_time([listing])
        if is_timed_as_a_whole(listing):
            total += " †"
        cells = [puzzle_link(listing), solution_link(listing, root), "★" * listing.stars]
        lines.append(markdown_row([*cells, *time_cells([listing], parts), total]))

    stars = sum(listing.stars for listing in listings)
    totals = ["Total", "", f"{stars} ★", *time_cells(listings, parts), total_time(listings)]
    lines.append(markdown_row([f"**{cell}**" if cell else "" for cell in totals]))
    return "\n".join(lines)


def markdown_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def puzzle_link(listing: Listing) -> str:
    puzzle = listing.entry.puzzle
    name = markdown_text(puzzle.short)
    return f"[{name}]({puzzle.url})" if puzzle.url else name


def solution_link(listing: Listing, root: Path) -> str:
    path = listing.entry.path
    name = markdown_text(listing.title or path.name)
    target = quote(path.relative_to(root).as_posix(), errors="replace")
    return f"[{name}]({target})"


def total_time(listings: list[Listing]) -> str:
    seconds = [listing.seconds for listing in listings if listing.timings]
    if not seconds:
        return ""
    return format_bound(sum(seconds), is_lower_bound=has_lower_bound(listings))


def has_lower_bound(listings: list[Listing]) -> bool:
    """Return whether these have a total time that leaves out some of their work."""
    is_timed = any(listing.timings for listing in listings)
    return is_timed and any(listing.unfinished for listing in listings)


def is_timed_as_a_whole(listing: Listing) -> bool:
    return any(saved.timing in WHOLE_RUN_TIMINGS for saved in listing.timings.values())


def machines_note(listings: list[Listing]) -> str:
    """Return a sentence that says where the times were taken, the most used place first."""
    parts_by_place: Counter[str] = Counter()
    for listing in listings:
        for timing in listing.timings.values():
            place = f"on {timing.machine or 'an unknown machine'}"
            if timing.python:  # another language has none
                place = f"with {timing.python} {place}"
            parts_by_place[markdown_text(place)] += 1

    places = list(parts_by_place)
    if len(places) > 1:
        places = [
            f"{place} ({count(parts, 'part')})" for place, parts in parts_by_place.most_common()
        ]
    return f"Times are medians from `aoc bench`, {'; and '.join(places)}."


def markdown_text(text: str) -> str:
    """Return the text escaped, so that Markdown shows it as it is."""
    backslashed = MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))
    return html.escape(backslashed, quote=False)
