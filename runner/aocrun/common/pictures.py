"""Draws rows, points and arrays as the block letters that they may spell."""

from __future__ import annotations

import math
from typing import Any

LETTER_HEIGHTS = (6, 10, 12, 20)  # of the two fonts, and with doubled cells
LARGEST_PICTURE = 8000  # cells
DARK = frozenset(". _-0\u00a0\u00b7\u2591\u2b1b\u3000")


def drawn(value: Any) -> str | None:
    """Rows, points or an array as a picture, if that has the size of a line of block letters."""
    if getattr(value, "ndim", None) in (1, 2) and hasattr(value, "tolist"):
        value = value.tolist() if math.prod(value.shape) <= LARGEST_PICTURE else None
    if not isinstance(value, (list, tuple, set, frozenset, dict)):
        return None
    if not 0 < len(value) <= LARGEST_PICTURE:
        return None
    try:
        lines = plotted(value) or printed(value)
    except (TypeError, ValueError, OverflowError):
        return None
    lit = [
        (y, x) for y, line in enumerate(lines) for x, cell in enumerate(line) if cell not in DARK
    ]
    extents = {max(axis) - min(axis) + 1 for axis in zip(*lit)}
    extents |= {len(lines)}
    return "\n".join(lines) if extents & set(LETTER_HEIGHTS) else None


def plotted(points: Any) -> list[str]:
    """Pairs or complex numbers, or a dict from those to cells. Anything else gives no lines."""
    if not all(
        isinstance(point, complex) or (isinstance(point, (list, tuple)) and len(point) == 2)
        for point in points
    ):
        return []
    cells = {}
    for point in points:
        x, y = (point.real, point.imag) if isinstance(point, complex) else point
        if x != int(x) or y != int(y):
            return []
        cells[int(x), int(y)] = symbol(points[point]) if isinstance(points, dict) else "#"
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells))
    if len(xs) * len(ys) > LARGEST_PICTURE:
        return []
    return ["".join(cells.get((x, y), ".") for x in xs) for y in ys]


def printed(rows: Any) -> list[str]:
    if not isinstance(rows, (list, tuple)) or sum(map(len, rows)) > LARGEST_PICTURE:
        return []
    return [row.rstrip("\n") if isinstance(row, str) else "".join(map(symbol, row)) for row in rows]


def symbol(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell not in (0, 1):
        raise ValueError(cell)
    return "#" if cell else "."
