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
MARGIN, GAP = 1, 2


class Column(NamedTuple):
    heading: str
    right: bool = False
    least: int | None = None  # on a narrow screen it gives way down to this, leftmost first


class Table:
    def __init__(self, columns: Sequence[Column], expected: Sequence[Row]) -> None:
        """A column that is empty in all the `expected` rows is left out."""
        self.columns = columns
        lengths = [
            sorted(cell_len(text) for row in expected if (text := split(row[number])[0]))
            for number in range(len(columns))
        ]
        self.widths = [
            max([len(column.heading), *each]) if each else -GAP
            for column, each in zip(columns, lengths, strict=True)
        ]
        for number, column in enumerate(columns):
            if column.least is not None and lengths[number] and self.spare < 0:
                width = max(self.widths[number] + self.spare, column.least)
                usual = lengths[number][len(lengths[number]) * 3 // 4]
                # Where many would run on, it is neater if all do: they then head their rows.
                width = column.least if width < usual else width
                self.widths[number] = min(width, self.widths[number])
        self.starts = list(accumulate((width + GAP for width in self.widths), initial=MARGIN))

    @property
    def spare(self) -> int:
        return console().width - MARGIN - sum(width + GAP for width in self.widths) + GAP

    @property
    def header(self) -> Row:
        return [
            (column.heading if len(column.heading) <= width else "", "dim")
            for column, width in zip(self.columns, self.widths, strict=True)
        ]

    def lines(self, rows: Iterable[Row]) -> list[Line]:
        lines: list[Line] = []
        for row in rows:
            end = None  # of the row's latest cell
            places = zip(self.columns, self.starts, self.widths, map(split, row), strict=False)
            for column, start, width, (text, style) in places:
                if text:
                    start += max(width - cell_len(text), 0) if column.right else 0
                    if end is None or start < end + GAP:
                        lines.append([])
                        end = 0
                    lines[-1] += [(" " * (start - end), ""), (text, style)]
                    end = start + cell_len(text)
        return lines

    def show(self, rows: Iterable[Row]) -> None:
        show_lines(self.lines(rows))


def show_table(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    table = Table(columns, rows)
    table.show([table.header, *rows])


def split(cell: Cell) -> tuple[str, str]:
    return (one_line(cell), "") if isinstance(cell, str) else (one_line(cell[0]), cell[1])
