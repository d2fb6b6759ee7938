"""Tells whether some texts are grids, so that a smaller one can keep their form.

They are grids if all of these hold:

1. In each text, every line has the same number of cells.
2. At least one of them has two rows and two columns.
3. They are not records, such as `x,y,z`, whose lines always have the same number of items.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

Cells = list[list[str]]
SEPARATORS = ";, "  # between the items of a line, the outermost first


class Grid(NamedTuple):
    """What every sample of a block has in common, and shrinking must keep."""

    separator: str  # between cells; empty where each is one character
    square: bool
    numbers: list[str]  # the cells that are whole numbers, least first

    def cells(self, text: str) -> Cells:
        return cells_of(text, self.separator)

    def text(self, cells: Cells) -> str:
        return "\n".join(self.separator.join(row) for row in cells)


def grid_of(texts: Sequence[str]) -> Grid | None:
    """Return the form that the texts share, or None if they are not grids."""
    separator = separator_in(texts)
    grids = [cells_of(text, separator) for text in texts]
    if not all(is_rectangle(cells) for cells in grids):
        return None

    sizes = {(len(cells), len(cells[0])) for cells in grids}
    if all(height < 2 or width < 2 for height, width in sizes):
        return None

    square = all(height == width for height, width in sizes)
    widths = {width for _, width in sizes}
    several_squares = square and len(texts) > 1  # one alone may be square by chance
    if separator and len(widths) == 1 and not several_squares:
        return None  # records
    return Grid(separator, square, numbers_in(grids))


def separator_in(texts: Sequence[str]) -> str:
    for separator in SEPARATORS:
        if any(separator in text for text in texts):
            return separator
    return ""


def numbers_in(grids: list[Cells]) -> list[str]:
    """Return the different cells that are whole numbers, least first."""
    alphabet: set[str] = set()
    for cells in grids:
        for row in cells:
            alphabet.update(row)
    numbers = [cell for cell in alphabet if re.fullmatch("[0-9]{1,18}", cell)]
    return sorted(numbers, key=lambda cell: (int(cell), cell))


def cells_of(text: str, separator: str) -> Cells:
    lines = text.split("\n")
    if separator:
        return [line.split(separator) for line in lines]
    return [list(line) for line in lines]


def is_rectangle(cells: Cells) -> bool:
    return len({len(row) for row in cells}) == 1


def transposed(cells: Cells) -> Cells:
    return [list(column) for column in zip(*cells, strict=True)]


def subsquare(cells: Cells, indices: list[int]) -> Cells:
    """Return the square that has only the rows, and the columns, with these numbers."""
    square = []
    for row in indices:
        square.append([cells[row][column] for column in indices])
    return square
