"""Reads the block letters that some puzzles draw, 6 or 10 rows high.

Each of these is tried within the one before, and the first reading that explains every lit cell
is taken:

1. The picture as it is, with rows and columns swapped, upside down, and both.
2. Each symbol that could be the ink.
3. The cells as they are, and with every second one dropped.
"""

from collections.abc import Iterator

from aocrun.common.pictures import DARK, LARGEST_PICTURE

FONTS = {6: (6, 4), 10: (10, 6)}  # by height
LONGEST_PICTURE = 2 * LARGEST_PICTURE  # characters

Pixels = list[list[bool]]  # True is lit


def read_picture(picture: str) -> tuple[str, str] | None:
    """Return the letters and the picture turned upright, or None if it spells nothing."""
    for upright in orientations(picture):
        if letters := read_upright(upright):
            return letters, upright
    return None


def orientations(picture: str) -> Iterator[str]:
    """Yield the ways up that it may have been meant: points may be (row, column), or y point up."""
    rows = picture.splitlines()
    width = max(len(row) for row in rows)
    if width * len(rows) >= LONGEST_PICTURE:
        return
    yield picture
    padded = [row.ljust(width) for row in rows]
    columns = ["".join(column) for column in zip(*padded, strict=True)]
    yield "\n".join(columns)
    yield "\n".join(reversed(rows))
    yield "\n".join(reversed(columns))


def read_upright(picture: str) -> str | None:
    for ink in possible_inks(picture):
        pixels = trimmed([lit_cells(row, ink) for row in picture.splitlines()])
        if letters := spelled(pixels) or spelled(halved(pixels)):
            return letters
    return None


def possible_inks(picture: str) -> list[str]:
    """Return both symbols if there are two, or else the only one that is not known to be dark."""
    symbols = set(picture) - {"\n", "\r"}
    if len(symbols) == 2:
        return sorted(symbols)
    bright = symbols - DARK
    return list(bright) if len(bright) == 1 else []


def lit_cells(row: str, ink: str) -> list[bool]:
    return [cell == ink for cell in row]


def trimmed(pixels: Pixels) -> Pixels:
    """Return the smallest rectangle that holds every lit cell."""
    lit_rows = [y for y, row in enumerate(pixels) if any(row)]
    lit_columns = []
    for row in pixels:
        lit_columns += [x for x, lit in enumerate(row) if lit]
    top = lit_rows[0]
    bottom = lit_rows[-1] + 1
    left = min(lit_columns)
    right = max(lit_columns) + 1
    padding = [False] * right  # for rows that end early
    return [(row + padding)[left:right] for row in pixels[top:bottom]]


def halved(pixels: Pixels) -> Pixels:
    """Undo cells that were drawn twice, or with a space after each. Return none if neither was."""
    if pixels[::2] == pixels[1::2]:
        pixels = pixels[::2]
    doubled = all(row[::2] == row[1::2] for row in pixels)
    spaced = not any(any(row[1::2]) for row in pixels)
    if doubled or spaced:
        return [row[::2] for row in pixels]
    return []


def spelled(pixels: Pixels) -> str | None:
    """Return the letters, or None unless every lit cell belongs to one."""
    font = FONTS.get(len(pixels))
    if font is None:
        return None
    from aococr import aococr
    from aococr.resources import read_resource

    # A letter may leave its outer columns dark.
    letters: str = aococr([as_symbols([False, *row, False]) for row in pixels])

    # The library passes over what it cannot read, which would give a shorter, wrong answer.
    glyphs = dict(read_resource(font))
    explained = 0
    for letter in letters:
        explained += sum(row.count("#") for row in glyphs[letter])
    lit = sum(sum(row) for row in pixels)
    return letters if explained == lit else None


def as_symbols(row: list[bool]) -> list[str]:
    return ["#" if lit else "." for lit in row]
