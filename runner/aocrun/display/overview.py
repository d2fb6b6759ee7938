"""`aoc list`: the solutions and their stars, on the screen, or in the README with a chart.

The chart is an SVG with no background, and each colour has a contrast of 3.9 or more on white and
on near black, so one file serves GitHub's light and dark pages.
"""

import math
import re
from collections import Counter
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aocrun.core.model import PARTS, Event, Puzzle
from aocrun.core.units import count, format_bound, format_seconds
from aocrun.display.details import WHOLE, puzzle_label
from aocrun.display.results import PUZZLE
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import console, one_line, say, verbatim
from aocrun.sites import SITES
from aocrun.workflows.overview import Listing, Overview
from aocrun.workspace.readme import CHART_NAME

MOST_PROBLEMS = 10
OTHERS = "Other puzzles"
INK = "#737d88"
BAR_COLOURS = ("#2f7fdb", "#c06a12")  # events take turns
WIDTH, LEFT, RIGHT = 830, 56, 24
ABOVE, PLOT, BELOW = 24, 140, 44  # the heights in a row
GAP = 2  # empty slots between events
MOST_SLOTS = 4 * 25 + 3 * GAP
WIDEST_SLOT = 96
LETTER = 6.6  # a generous width for one, since the reader's font is not known
SHORTEST, LONGEST = 1e-9, 1e6


class Bar(NamedTuple):
    tick: str  # the day's number, or a name
    title: str
    seconds: float
    is_lower_bound: bool = False

    @property
    def time(self) -> str:
        return format_bound(self.seconds, is_lower_bound=self.is_lower_bound)


class Group(NamedTuple):
    """An event's bars."""

    label: str
    bars: list[Bar]


class Scale(NamedTuple):
    """The powers of ten at the foot and at the top of every row."""

    low: int
    high: int

    def height(self, seconds: float) -> float:
        return PLOT * (power(seconds) - self.low) / (self.high - self.low)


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
    return Bar(str(puzzle.number or puzzle.id), title, listing.seconds, bool(listing.unfinished))


def power(seconds: float) -> float:
    return math.log10(min(max(seconds, SHORTEST), LONGEST))


def chart(groups: list[Group]) -> str:
    powers = [power(bar.seconds) for group in groups for bar in group.bars]
    # The foot lies below the fastest day, so that its bar shows too.
    scale = Scale(math.floor(min(powers) - 0.2), math.ceil(max(powers)))
    rows = in_rows(groups)
    slot = min(WIDEST_SLOT, (WIDTH - LEFT - RIGHT) / max(map(slots, rows)))
    plot_width = max(slot * max(map(slots, rows)), 2 * WIDEST_SLOT)
    width, height = round(LEFT + plot_width + RIGHT), len(rows) * (ABOVE + PLOT + BELOW)
    colours = {group.label: BAR_COLOURS[n % 2] for n, group in enumerate(groups)}
    shapes = ["<title>The time for each day, on a log scale</title>"]
    for number, row in enumerate(rows):
        foot = number * (ABOVE + PLOT + BELOW) + ABOVE + PLOT
        shapes += grid(scale, foot, plot_width)
        left = LEFT if len(rows) > 1 else LEFT + (plot_width - slot * slots(row)) / 2
        for group in row:
            shapes += bars(group, scale, left, foot, slot, colours[group.label])
            shapes += labels(group, scale, left, foot, slot)
            left += slot * (len(group.bars) + GAP)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="12" text-anchor="middle" fill="{INK}">'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])


def slots(row: list[Group]) -> int:
    return sum(len(group.bars) + GAP for group in row) - GAP


def in_rows(groups: list[Group]) -> list[list[Group]]:
    """An event is split only if it is wider than a row."""
    rows: list[list[Group]] = [[]]
    for group in groups:
        for start in range(0, len(group.bars), MOST_SLOTS):
            piece = group._replace(bars=group.bars[start : start + MOST_SLOTS])
            if slots([*rows[-1], piece]) > MOST_SLOTS:
                rows.append([])
            rows[-1].append(piece)
    return rows


def grid(scale: Scale, foot: float, width: float) -> list[str]:
    shapes = []
    for exponent in range(scale.low, scale.high + 1):
        y = foot - PLOT * (exponent - scale.low) / (scale.high - scale.low)
        shapes.append(f'<path d="M{LEFT} {y:.1f}h{width:.1f}" stroke="{INK}" opacity="0.3"/>')
        if scale.high - scale.low < 10 or exponent % 3 == 0:
            name = format_seconds(10.0**exponent).replace(".00 ", " ").replace(".0 ", " ")
            shapes.append(text(name, LEFT - 8, y + 4, ' text-anchor="end"'))
    return shapes


def bars(group: Group, scale: Scale, left: float, foot: float, slot: float, fill: str) -> list[str]:
    width = min(0.72 * slot, 36)
    return [
        f'<rect x="{left + (place + 0.5) * slot - width / 2:.1f}" '
        f'y="{foot - scale.height(bar.seconds):.1f}" width="{width:.1f}" '
        f'height="{scale.height(bar.seconds):.1f}" fill="{fill}">'
        f"<title>{as_text(bar.title)}: {bar.time}</title></rect>"
        for place, bar in enumerate(group.bars)
    ]


def labels(group: Group, scale: Scale, left: float, foot: float, slot: float) -> list[str]:
    """The event's name, as many ticks as fit, and the time of its slowest day."""
    room = slot * (len(group.bars) + GAP)
    middle = left + slot * len(group.bars) / 2
    shapes = [text(clipped(group.label, room), middle, foot + 34, ' font-weight="bold"')]
    widest = LETTER * max(len(bar.tick) for bar in group.bars) + 4
    step = next((n for n in (1, 5, 10, 20) if n * slot >= min(widest, 6 * LETTER)), MOST_SLOTS)
    slowest = max(group.bars, key=lambda bar: bar.seconds)
    for place, bar in enumerate(group.bars, 1):
        x, time = left + (place - 0.5) * slot, bar.time
        if place % step == 0:
            shapes.append(text(clipped(bar.tick, step * slot), x, foot + 16))
        if LETTER * len(time) <= (room if bar is slowest else slot):
            shapes.append(text(time, x, foot - scale.height(bar.seconds) - 6))
    return shapes


def clipped(words: str, room: float) -> str:
    most = max(2, int(room / LETTER))
    return words if len(words) <= most else "…" + words[1 - most :]  # names differ at the end


def text(words: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{as_text(words)}</text>'


def as_text(words: str) -> str:
    """XML cannot hold every character, even escaped."""
    return escape("".join(filter(str.isprintable, one_line(words))))
