"""Reads the block letters that some puzzles draw, 6 or 10 rows high."""

FONTS = {6: (6, 4), 10: (10, 6)}  # by height
DARK = frozenset(". _-0\u00a0\u00b7\u2591\u2b1b\u3000")
LONGEST_PICTURE = 4000


def read_letters(picture: str) -> str | None:
    """The letters, or None unless every lit cell belongs to one."""
    if len(picture) > LONGEST_PICTURE:
        return None
    lit = set(picture) - DARK - {"\n", "\r"}
    rows = ["".join("#" if cell in lit else "." for cell in row) for row in picture.splitlines()]
    drawn = [number for number, row in enumerate(rows) if "#" in row]
    if len(lit) != 1 or not drawn or drawn[-1] - drawn[0] + 1 not in FONTS:
        return None
    from aococr import aococr
    from aococr.resources import read_resource

    width = max(map(len, rows)) + 1
    grid = [list(row.ljust(width, ".")) for row in rows[drawn[0] : drawn[-1] + 1]]
    letters: str = aococr(grid)
    # The library passes over what it cannot read, which would give a shorter, wrong answer.
    glyphs = dict(read_resource(FONTS[len(grid)]))
    explained = sum(row.count("#") for letter in letters for row in glyphs[letter])
    return letters if explained == sum(row.count("#") for row in grid) else None
