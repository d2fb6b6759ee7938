"""The one style of table: quiet, and fitted to the terminal."""

from collections.abc import Iterator, Sequence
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
    usual: int = 0  # the width to leave for rows that are not known yet


def spare_width(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> int:
    """The room that is left when every column is as narrow as it may be."""
    widths = natural_widths(columns, [[split(cell) for cell in row] for row in rows])
    narrowest = [
        min(width, each.least or width) for each, width in zip(columns, widths, strict=True)
    ]
    return console().width - total(narrowest)


class Table:
    """Rows may come in several lots. Columns that are empty so far are left out.

    The cells go to rich as segments: rich.table.Table takes longer over a row than the engine
    takes to run its job, and it would cut or wrap an answer.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.needed = [0] * len(columns)  # by the rows so far
        self.widths = [0] * len(columns)

    def add(self, rows: Sequence[Sequence[Cell]], *, more: bool = False) -> None:
        """With `more`, it leaves room for the rows that are still to come."""
        columns, cells = self.columns, [[split(cell) for cell in row] for row in rows]
        self.needed = list(map(max, self.needed, natural_widths(columns, cells)))
        widths = self.fitted(more)
        if list(map(bool, widths)) != list(map(bool, self.widths)):
            cells.insert(0, [(column.heading, "bold") for column in columns])
        self.widths = widths
        SCREEN.clear()
        console().print(
            Segments([each for row in cells for each in self.segments(row)]), crop=False
        )

    def fitted(self, more: bool) -> list[int]:
        """Room is kept for later rows only where the screen has some to spare."""
        widths = list(self.needed)
        for number, column in enumerate(self.columns):
            if column.least and (excess := total(widths) - console().width) > 0:
                widths[number] = max(widths[number] - excess, min(widths[number], column.least))
        for number, column in enumerate(self.columns):
            wanted = max(self.widths[number], column.usual if more and widths[number] else 0)
            widths[number] += max(0, min(wanted - widths[number], console().width - total(widths)))
        return widths

    def segments(self, row: list[tuple[str, str]]) -> Iterator[Segment]:
        indent = 1
        for column, width, (text, style) in zip(self.columns, self.widths, row, strict=True):
            if cell_len(text) > width > 0:
                text = set_cell_size(text, width - 1).rstrip() + "…"
            padding = width - cell_len(text)
            if text and width:
                yield Segment(" " * (indent + padding if column.right else indent))
                yield Segment(text, Style.parse(style) if style else None)
                indent = GAP if column.right else GAP + padding
            elif width:
                indent += width + GAP
        yield Segment.line()


def show_table(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> None:
    Table(columns).add(rows)


def split(cell: Cell) -> tuple[str, str]:
    return (one_line(cell), "") if isinstance(cell, str) else (one_line(cell[0]), cell[1])


def natural_widths(columns: Sequence[Column], cells: list[list[tuple[str, str]]]) -> list[int]:
    widest = (max((cell_len(row[n][0]) for row in cells), default=0) for n in range(len(columns)))
    return [
        width and max(width, len(each.heading)) for each, width in zip(columns, widest, strict=True)
    ]


def total(widths: list[int]) -> int:
    return sum(width + GAP for width in widths if width) - 1
