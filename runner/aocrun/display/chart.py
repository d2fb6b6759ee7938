"""The README's chart: a bar for each timed day, on a log scale.

An event's bars form a group. Groups stand side by side in rows, and every row has the same scale.
A row is measured in slots, of which a bar takes one.

The chart is an SVG with no background, and each colour has a contrast of 3.9 or more on white and
on near black, so one file serves GitHub's light and dark pages.
"""

import html
import math
from typing import NamedTuple

from aocrun.core.units import format_bound, format_seconds
from aocrun.display.fitting import one_line
from aocrun.display.overview import OTHER_PUZZLES
from aocrun.workflows.overview import Listing, Overview

INK = "#737d88"
BAR_COLOURS = ("#2f7fdb", "#c06a12")  # events take turns

# These are in pixels.
CHART_WIDTH = 830
LEFT_MARGIN = 56
RIGHT_MARGIN = 24
TOP_MARGIN = 24
PLOT_HEIGHT = 140
BOTTOM_MARGIN = 44
ROW_HEIGHT = TOP_MARGIN + PLOT_HEIGHT + BOTTOM_MARGIN
WIDEST_SLOT = 96
WIDEST_BAR = 36
LETTER_WIDTH = 6.6  # generous, since the reader's font is not known

SLOTS_BETWEEN_GROUPS = 2
MOST_SLOTS = 4 * 25 + 3 * SLOTS_BETWEEN_GROUPS  # four years fill a row
SHORTEST_SECONDS = 1e-9
LONGEST_SECONDS = 1e6


class Bar(NamedTuple):
    tick: str  # the day's number, or a name
    title: str
    seconds: float
    is_lower_bound: bool = False

    @property
    def time(self) -> str:
        return format_bound(self.seconds, is_lower_bound=self.is_lower_bound)


class BarGroup(NamedTuple):
    """An event's bars."""

    label: str
    bars: list[Bar]


class Scale(NamedTuple):
    """The powers of ten at the foot and at the top of every row."""

    low: int
    high: int

    def height_of(self, exponent: float) -> float:
        return PLOT_HEIGHT * (exponent - self.low) / (self.high - self.low)


class Placement(NamedTuple):
    """Where a group is drawn, in pixels."""

    left: float
    foot: float
    slot_width: float

    def centre_of(self, index: int) -> float:
        return self.left + (index + 0.5) * self.slot_width


def overview_chart(overview: Overview) -> str | None:
    """Return the chart's SVG, or None if nothing was timed."""
    groups = []
    for event, listings in overview.by_event().items():
        bars = [bar_for(listing) for listing in listings if listing.timings]
        if bars:
            groups.append(BarGroup(event.label if event else OTHER_PUZZLES, bars))
    return draw_chart(groups) if groups else None


def bar_for(listing: Listing) -> Bar:
    puzzle = listing.entry.puzzle
    return Bar(
        tick=str(puzzle.number or puzzle.id),
        title=f"{puzzle.label}, {listing.title}" if listing.title else puzzle.label,
        seconds=listing.seconds,
        is_lower_bound=bool(listing.unfinished),
    )


def draw_chart(groups: list[BarGroup]) -> str:
    scale = scale_for(groups)
    colours = {group.label: BAR_COLOURS[index % 2] for index, group in enumerate(groups)}
    rows = in_rows(groups)
    most_slots = max(slots_in(row) for row in rows)
    slot_width = min(WIDEST_SLOT, (CHART_WIDTH - LEFT_MARGIN - RIGHT_MARGIN) / most_slots)
    plot_width = max(slot_width * most_slots, 2 * WIDEST_SLOT)

    shapes = []
    for index, row in enumerate(rows):
        foot = index * ROW_HEIGHT + TOP_MARGIN + PLOT_HEIGHT
        shapes += draw_grid(scale, foot, plot_width)
        left: float = LEFT_MARGIN
        if len(rows) == 1:  # a lone row is centred
            left += (plot_width - slot_width * slots_in(row)) / 2
        for group in row:
            placement = Placement(left, foot, slot_width)
            shapes += draw_bars(group, scale, placement, colours[group.label])
            shapes += draw_labels(group, scale, placement)
            left += slot_width * (len(group.bars) + SLOTS_BETWEEN_GROUPS)

    width = round(LEFT_MARGIN + plot_width + RIGHT_MARGIN)
    height = len(rows) * ROW_HEIGHT
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="12" text-anchor="middle" fill="{INK}">'
    )
    title = "<title>The time for each day, on a log scale</title>"
    return "\n".join([opening, title, *shapes, "</svg>\n"])


def scale_for(groups: list[BarGroup]) -> Scale:
    exponents = [exponent_of(bar.seconds) for group in groups for bar in group.bars]
    # The foot lies below the fastest day, so that its bar shows too.
    return Scale(low=math.floor(min(exponents) - 0.2), high=math.ceil(max(exponents)))


def exponent_of(seconds: float) -> float:
    return math.log10(min(max(seconds, SHORTEST_SECONDS), LONGEST_SECONDS))


def in_rows(groups: list[BarGroup]) -> list[list[BarGroup]]:
    """Deal the groups into rows. A group is split only if it is wider than a row."""
    rows: list[list[BarGroup]] = [[]]
    for group in groups:
        for start in range(0, len(group.bars), MOST_SLOTS):
            piece = BarGroup(group.label, group.bars[start : start + MOST_SLOTS])
            if slots_in([*rows[-1], piece]) > MOST_SLOTS:
                rows.append([])
            rows[-1].append(piece)
    return rows


def slots_in(row: list[BarGroup]) -> int:
    bars = sum(len(group.bars) for group in row)
    return bars + SLOTS_BETWEEN_GROUPS * (len(row) - 1)


def draw_grid(scale: Scale, foot: float, width: float) -> list[str]:
    """Draw a line at each power of ten. On a crowded scale, only every third gets a label."""
    is_crowded = scale.high - scale.low >= 10
    shapes = []
    for exponent in range(scale.low, scale.high + 1):
        y = foot - scale.height_of(exponent)
        line = f"M{LEFT_MARGIN} {y:.1f}h{width:.1f}"
        shapes.append(f'<path d="{line}" stroke="{INK}" opacity="0.3"/>')
        if not is_crowded or exponent % 3 == 0:
            label = format_seconds(10.0**exponent).replace(".00 ", " ").replace(".0 ", " ")
            shapes.append(draw_text(label, LEFT_MARGIN - 8, y + 4, ' text-anchor="end"'))
    return shapes


def draw_bars(group: BarGroup, scale: Scale, placement: Placement, colour: str) -> list[str]:
    width = min(0.72 * placement.slot_width, WIDEST_BAR)
    shapes = []
    for index, bar in enumerate(group.bars):
        height = scale.height_of(exponent_of(bar.seconds))
        x = placement.centre_of(index) - width / 2
        y = placement.foot - height
        shapes.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{colour}"><title>{xml_text(bar.title)}: {bar.time}</title></rect>'
        )
    return shapes


def draw_labels(group: BarGroup, scale: Scale, placement: Placement) -> list[str]:
    """Draw the event's name, and as many ticks and times as fit."""
    slot_width = placement.slot_width
    group_width = slot_width * (len(group.bars) + SLOTS_BETWEEN_GROUPS)
    middle = placement.left + slot_width * len(group.bars) / 2
    name = shortened(group.label, group_width)
    shapes = [draw_text(name, middle, placement.foot + 34, ' font-weight="bold"')]

    step = tick_step(group, slot_width)
    slowest = max(group.bars, key=lambda bar: bar.seconds)
    for index, bar in enumerate(group.bars):
        x = placement.centre_of(index)
        if (index + 1) % step == 0:
            tick = shortened(bar.tick, step * slot_width)
            shapes.append(draw_text(tick, x, placement.foot + 16))
        # No neighbour reaches up to the slowest bar's time, so that may spread over them.
        room = group_width if bar is slowest else slot_width
        if LETTER_WIDTH * len(bar.time) <= room:
            top = placement.foot - scale.height_of(exponent_of(bar.seconds))
            shapes.append(draw_text(bar.time, x, top - 6))
    return shapes


def tick_step(group: BarGroup, slot_width: float) -> int:
    """Return how many bars apart the ticks stand, so that each has room for up to six letters."""
    longest_tick = max(len(bar.tick) for bar in group.bars)
    room_needed = min(LETTER_WIDTH * longest_tick + 4, 6 * LETTER_WIDTH)
    for step in (1, 5, 10, 20):
        if step * slot_width >= room_needed:
            return step
    return MOST_SLOTS


def shortened(name: str, room: float) -> str:
    """Return as much of the name's end as fits, since names tend to differ at the end."""
    most_letters = max(2, int(room / LETTER_WIDTH))
    if len(name) <= most_letters:
        return name
    return "…" + name[-(most_letters - 1) :]


def draw_text(text: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{xml_text(text)}</text>'


def xml_text(text: str) -> str:
    """Return the text escaped, without the characters that XML cannot hold in any form."""
    printable = "".join(character for character in one_line(text) if character.isprintable())
    return html.escape(printable)
