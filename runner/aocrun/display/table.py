"""The one style of table. Its layout is settled before the first row, and it cuts nothing.

A cell that is too long for its column runs on, and the rest of its row goes on the next line.
`rich.table.Table` needs all its rows first, and takes longer over one than the engine over a job.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from aocrun.display.fitting import console, one_line
from aocrun.display.terminal import Line, show_lines

Cell = str | tuple[str, str]  # text, or text and style
Row = Sequence[Cell]

MARGIN = 1
GAP = 2  # between two columns
HIDDEN = -GAP  # the width of a column that is left out, which takes back its gap too


class Column(NamedTuple):
    heading: str
    right: bool = False  # whether it is aligned to the right
    least: int | None = None  # on a narrow screen it gives way down to this, leftmost first


def show_table(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    """Show a table whose rows are all known."""
    cells_by_column = []
    for index in range(len(columns)):
        cells_by_column.append([row[index] for row in rows])
    table = Table(columns, cells_by_column)
    table.show([table.header, *rows])


class Table:
    """A layout of columns, in which rows can be shown as they come."""

    def __init__(self, columns: Sequence[Column], expected: Sequence[Sequence[Cell]]) -> None:
        """Size each column for the cells `expected` in it. One that expects no text is left out."""
        self.columns = columns
        self.widths = column_widths(columns, expected)
        self.starts = list(accumulate((width + GAP for width in self.widths), initial=MARGIN))

    @property
    def header(self) -> Row:
        """The row of headings, without those that are wider than their columns."""
        return [
            (column.heading if len(column.heading) <= width else "", "dim")
            for column, width in zip(self.columns, self.widths, strict=True)
        ]

    def show(self, rows: Iterable[Row]) -> None:
        show_lines(self.lines(rows))

    def lines(self, rows: Iterable[Row]) -> list[Line]:
        return [line for row in rows for line in self.lines_of_row(row)]

    def lines_of_row(self, row: Row) -> list[Line]:
        """Return the row's line, and one more after each cell that runs into the next."""
        lines: list[Line] = []
        end = 0  # of the last cell on the last line
        places = zip(self.columns, self.starts, self.widths, row, strict=False)
        for column, start, width, cell in places:
            text, style = text_and_style(cell)
            if not text:
                continue
            if column.right:
                start += max(width - cell_len(text), 0)
            if not lines or start < end + GAP:
                lines.append([])
                end = 0
            padding = " " * (start - end)
            lines[-1] += [(padding, ""), (text, style)]
            end = start + cell_len(text)
        return lines


def column_widths(columns: Sequence[Column], expected: Sequence[Sequence[Cell]]) -> list[int]:
    """Return each column's full width, or less where the screen is narrow and it may give way."""
    lengths_by_column = [sorted_lengths(cells) for cells in expected]
    widths = [
        max(len(column.heading), lengths[-1]) if lengths else HIDDEN
        for column, lengths in zip(columns, lengths_by_column, strict=True)
    ]
    for index, column in enumerate(columns):
        lengths = lengths_by_column[index]
        if column.least is None or not lengths:
            continue
        table_width = MARGIN + sum(widths) + GAP * (len(widths) - 1)
        excess = table_width - console().width
        if excess <= 0:
            break
        narrowed = max(widths[index] - excess, column.least)
        upper_quartile = lengths[len(lengths) * 3 // 4]
        if narrowed < upper_quartile:
            # Where many would run on, it is neater if all do: they then head their rows.
            narrowed = column.least
        widths[index] = min(narrowed, widths[index])
    return widths


def sorted_lengths(cells: Sequence[Cell]) -> list[int]:
    """Return the lengths of one column's cells, leaving out the empty ones."""
    texts = [text_and_style(cell)[0] for cell in cells]
    return sorted(cell_len(text) for text in texts if text)


def text_and_style(cell: Cell) -> tuple[str, str]:
    if isinstance(cell, str):
        return one_line(cell), ""
    text, style = cell
    return one_line(text), style
