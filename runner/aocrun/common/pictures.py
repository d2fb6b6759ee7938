"""Draws rows, points and arrays as the block letters that they may spell."""

from __future__ import annotations

import math
from typing import Any

LETTER_HEIGHTS = (6, 10, 12, 20)  # of the two fonts, and with doubled cells
LARGEST_PICTURE = 8000  # cells
DARK = frozenset(". _-0\u00a0\u00b7\u2591\u2b1b\u3000")


def drawn(value: Any) -> str | None:
    """Return rows, points or an array as a picture, if that has the size of block letters."""
    is_array = getattr(value, "ndim", None) in (1, 2) and hasattr(value, "tolist")
    if is_array:
        if math.prod(value.shape) > LARGEST_PICTURE:
            return None
        value = value.tolist()
    if not isinstance(value, (list, tuple, set, frozenset, dict)):
        return None
    if not 0 < len(value) <= LARGEST_PICTURE:
        return None
    try:
        lines = lines_of_points(value) or lines_of_rows(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return "\n".join(lines) if has_letter_height(lines) else None


def has_letter_height(lines: list[str]) -> bool:
    """Return whether the picture is as high as a letter, or its lit part as high or as wide."""
    if len(lines) in LETTER_HEIGHTS:
        return True
    lit_rows = set()
    lit_columns = set()
    for y, line in enumerate(lines):
        for x, cell in enumerate(line):
            if cell not in DARK:
                lit_rows.add(y)
                lit_columns.add(x)
    if not lit_rows:
        return False
    # Its width counts too, since the letters may lie on their side.
    return len(span(lit_rows)) in LETTER_HEIGHTS or len(span(lit_columns)) in LETTER_HEIGHTS


def lines_of_points(points: Any) -> list[str]:
    """Plot pairs or complex numbers, or a dict from those to cells. Others give no lines."""
    if not all(map(is_point, points)):
        return []
    cells = {}
    for point in points:
        x, y = (point.real, point.imag) if isinstance(point, complex) else point
        if x != int(x) or y != int(y):
            return []
        cells[int(x), int(y)] = symbol(points[point]) if isinstance(points, dict) else "#"
    columns = span({x for x, _ in cells})
    rows = span({y for _, y in cells})
    if len(columns) * len(rows) > LARGEST_PICTURE:
        return []
    lines = []
    for y in rows:
        lines.append("".join(cells.get((x, y), ".") for x in columns))
    return lines


def lines_of_rows(rows: Any) -> list[str]:
    """Join rows that are strings or sequences of cells. Others give no lines."""
    if not isinstance(rows, (list, tuple)) or sum(map(len, rows)) > LARGEST_PICTURE:
        return []
    lines = []
    for row in rows:
        if isinstance(row, str):
            lines.append(row.rstrip("\n"))
        else:
            lines.append("".join(map(symbol, row)))
    return lines


def is_point(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return len(value) == 2
    return isinstance(value, complex)


def span(numbers: set[int]) -> range:
    return range(min(numbers), max(numbers) + 1)


def symbol(cell: Any) -> str:
    """Return how a cell is drawn. Raise ValueError if it is neither text nor on or off."""
    if isinstance(cell, str):
        return cell
    if cell not in (0, 1):
        raise ValueError(cell)
    return "#" if cell else "."
