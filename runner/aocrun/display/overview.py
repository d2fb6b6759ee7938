"""`aoc list`: the solutions and their stars, on the screen or in Markdown for the README."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from aocrun.core.model import PARTS, Event, Puzzle
from aocrun.core.units import count, format_seconds
from aocrun.display.chart import Bar, Group, chart
from aocrun.display.details import WHOLE, puzzle_label
from aocrun.display.results import PUZZLE
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import console, one_line, say, verbatim
from aocrun.sites import SITES
from aocrun.workflows.overview import Listing, Overview
from aocrun.workspace.readme import CHART_NAME

MOST_PROBLEMS = 10
OTHERS = "Other puzzles"


def parts_shown(listings: list[Listing]) -> tuple[int, ...]:
    """The third only where one was timed."""
    return tuple(part for part in PARTS if part < 3 or any(part in e.timings for e in listings))


def time_headings(parts: tuple[int, ...]) -> list[str]:
    return ["Parse", *(f"Part {part}" for part in parts)]


def times(listings: list[Listing], parts: tuple[int, ...]) -> list[str]:
    """Of one puzzle, or summed over several."""
    sums = [sum(each.parse_seconds for each in listings) or None]
    for part in parts:
        timed = [each.timings[part].seconds for each in listings if each.has_own_time(part)]
        sums.append(sum(timed) if timed else None)
    return list(map(format_seconds, sums))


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


def overview_markdown(overview: Overview, root: Path, *, with_chart: bool) -> str:
    blocks = [f"![The time for each day, on a log scale]({CHART_NAME})"] if with_chart else []
    for event, listings in overview.by_event().items():
        blocks += [f"### {heading(event)}", table(listings, root)]
    if any(each.timings for each in overview.listings):
        blocks.append(machines(overview.listings))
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
    return format_seconds(sum(timed)) if timed else ""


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


def overview_chart(overview: Overview) -> str | None:
    """None if nothing was timed."""
    groups = []
    for event, listings in overview.by_event().items():
        if bars := [bar(each) for each in listings if each.timings]:
            groups.append(Group(event.label if event else OTHERS, bars))
    return chart(groups) if groups else None


def bar(listing: Listing) -> Bar:
    puzzle = listing.entry.puzzle
    title = f"{puzzle.label}, {listing.title}" if listing.title else puzzle.label
    return Bar(str(puzzle.number or puzzle.id), title, listing.seconds)
