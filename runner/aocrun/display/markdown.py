"""The tables of solutions, stars and times that the README shows."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from aocrun.core.model import Event
from aocrun.core.units import count, format_bound
from aocrun.display.details import WHOLE
from aocrun.display.fitting import one_line
from aocrun.display.overview import (
    OTHERS,
    parts_shown,
    time_headings,
    times,
)
from aocrun.sites import SITES
from aocrun.workflows.overview import Listing, Overview
from aocrun.workspace.readme import CHART_NAME


def overview_markdown(overview: Overview, root: Path, *, with_chart: bool) -> str:
    blocks = [f"![The time for each day, on a log scale]({CHART_NAME})"] if with_chart else []
    for event, listings in overview.by_event().items():
        blocks += [f"### {heading(event)}", table(listings, root)]
    if any(each.timings for each in overview.listings):
        blocks.append(machines(overview.listings))
    if any(map(has_lower_bound, overview.by_event().values())):
        blocks.append("≥ A lower bound: a part timed out, or has a star and no time.")
    if any(map(mark, overview.listings)):
        blocks.append("† The time of a whole script or process, and not a function's.")
    return "\n\n".join(blocks or ["There are no solutions yet."])


def heading(event: Event | None) -> str:
    if event is None:
        return OTHERS
    site = SITES[event.site].title
    return event.label if event.label.startswith(site) else f"{site} {event.label}"


def table(listings: list[Listing], root: Path) -> str:
    parts = parts_shown(listings)
    headings = ["Puzzle", "Solution", "Stars", *time_headings(parts), "Total"]
    rows = [
        [*links(each, root), "★" * each.stars, *times([each], parts), total([each]) + mark(each)]
        for each in listings
    ]
    stars = f"{sum(each.stars for each in listings)} ★"
    sums = ["Total", "", stars, *times(listings, parts), total(listings)]
    rows.append([cell and f"**{cell}**" for cell in sums])
    head, *body = (f"| {' | '.join(row)} |" for row in [headings, *rows])
    return "\n".join([head, "|---|---|---|" + "--:|" * (len(headings) - 3), *body])


def links(listing: Listing, root: Path) -> list[str]:
    """To the puzzle, and to its solution."""
    entry, puzzle = listing.entry, listing.entry.puzzle
    name = markdown_text(puzzle.short)
    path = quote(entry.path.relative_to(root).as_posix(), errors="replace")
    return [
        f"[{name}]({puzzle.url})" if puzzle.url else name,
        f"[{markdown_text(listing.title or entry.path.name)}]({path})",
    ]


def total(listings: list[Listing]) -> str:
    timed = [each.seconds for each in listings if each.timings]
    return format_bound(sum(timed), is_lower_bound=has_lower_bound(listings)) if timed else ""


def has_lower_bound(listings: list[Listing]) -> bool:
    is_timed = any(listing.timings for listing in listings)
    return is_timed and any(listing.unfinished for listing in listings)


def mark(listing: Listing) -> str:
    return " †" if any(each.timing in WHOLE for each in listing.timings.values()) else ""


def machines(listings: list[Listing]) -> str:
    """Where the times were taken, the most used first."""
    used: Counter[str] = Counter()
    for timing in (each for listing in listings for each in listing.timings.values()):
        python = f"with {timing.python} " if timing.python else ""  # another language has none
        used[markdown_text(f"{python}on {timing.machine or 'an unknown machine'}")] += 1
    places = [
        f"{place} ({count(parts, 'part')})" if len(used) > 1 else place
        for place, parts in used.most_common()
    ]
    return f"Times are medians from `aoc bench`, {'; and '.join(places)}."


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
