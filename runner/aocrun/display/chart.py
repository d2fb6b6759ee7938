"""The chart of times that the README shows, as an SVG."""

import math
from html import escape
from typing import NamedTuple

from aocrun.core.units import format_bound, format_seconds
from aocrun.display.fitting import one_line
from aocrun.display.overview import (
    OTHERS,
)
from aocrun.workflows.overview import Listing, Overview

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
