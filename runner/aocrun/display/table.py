"""The one style of table: quiet, and fitted to the terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment, Segments
from rich.style import Style

from aocrun.display.terminal import SCREEN, console, one_line

Cell = str | tuple[str, str]  # text, or text and style
GAP = 2


class Column(NamedTuple):
    heading: str
    right: bool = False
    least: int | None = None  # it may be cut to this width, leftmost first; others never are


def spare_width(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> int:
    """The room that is left when every column is as narrow as it may be."""
    widths = natural_widths(columns, [[split(cell) for cell in row] for row in rows])
    narrowest = [
        min(width, each.least or width) for each, width in zip(columns, widths, strict=True)
    ]
    return console().width - total(narrowest)


def show_table(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> None:
    """Columns that are empty throughout are left out.

    The cells go to rich as segments: rich.table.Table takes longer over a row than the engine
    takes to run its job, and it would cut or wrap an answer.
    """
    cells = [[split(cell) for cell in row] for row in rows]
    widths = natural_widths(columns, cells)
    for number, column in enumerate(columns):
        if column.least and (excess := total(widths) - console().width) > 0:
            widths[number] = max(widths[number] - excess, min(widths[number], column.least))
    segments = []
    for row in [[(column.heading, "bold") for column in columns], *cells]:
        indent = 1
        for column, width, (text, style) in zip(columns, widths, row, strict=True):
            if not width:
                continue
            if cell_len(text) > width:
                text = set_cell_size(text, width - 1).rstrip() + "…"
            padding = width - cell_len(text)
            if text:
                segments.append(Segment(" " * (indent + padding * column.right)))
                segments.append(Segment(text, Style.parse(style) if style else None))
                indent = GAP + padding * (not column.right)
            else:
                indent += width + GAP
        segments.append(Segment.line())
    SCREEN.clear()
    console().print(Segments(segments), crop=False)


def split(cell: Cell) -> tuple[str, str]:
    return (one_line(cell), "") if isinstance(cell, str) else (one_line(cell[0]), cell[1])


def natural_widths(columns: Sequence[Column], cells: list[list[tuple[str, str]]]) -> list[int]:
    widest = (max((cell_len(row[n][0]) for row in cells), default=0) for n in range(len(columns)))
    return [
        width and max(width, len(each.heading)) for each, width in zip(columns, widest, strict=True)
    ]


def total(widths: list[int]) -> int:
    return sum(width + GAP for width in widths if width) - 1
