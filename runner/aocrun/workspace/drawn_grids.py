"""Finds a grid in a drawing of it: with a path on it, in other symbols, or as a table of numbers.

A drawing's symbols tell the grid's. What each stands for is learnt from half of the cells and tried
on the others, so a table in which every cell differs tells nothing.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from aocrun.common.failure_words import COLOUR

SHORTEST_SIDE = 12  # cells; a smaller grid may be an example
FEWEST_TELLING = 25  # cells that are not the commonest kind
LEAD = 5  # a drawing errs so many times less often than a blind guess; another maze, half as often
MOST_READ = 2**20  # bytes
MOST_TRIED = 3  # blocks of one width, as an animation has thousands
SEPARATORS = re.compile(r"""[\s,'"()\[\]]+""")

Row = Sequence[str]


def inputs_drawn_in(data: bytes, inputs: Sequence[str]) -> Iterator[str]:
    """Yield each input of whose grid the text draws the first third or more."""
    grids = {text: grid for text in inputs if (grid := grid_in(text))}
    if not grids:
        return
    blocks = blocks_in(COLOUR.sub("", data[:MOST_READ].decode(errors="replace")).splitlines())
    for text, grid in grids.items():
        if any(tells(drawing, grid) for drawing in drawings_of_width(blocks, len(grid[0]))):
            yield text


@cache
def grid_in(text: str) -> list[str]:
    """Return the input's first block of lines that are of one length, and have no spaces."""
    for width, block in groupby(text.splitlines(), len):
        rows = list(block)
        if min(width, len(rows)) >= SHORTEST_SIDE and " " not in "".join(rows):
            return rows
    return []


def blocks_in(lines: list[str]) -> dict[int, list[list[Row]]]:
    """Return the runs of rows that have one width, by that width. A cell is a letter or a word."""
    blocks: dict[int, list[list[Row]]] = {}
    readings: list[Callable[[str], Row]] = [str, words_in]
    for cells_in in readings:
        for width, block in groupby(map(cells_in, lines), len):
            rows = list(block)
            if min(width, len(rows)) >= SHORTEST_SIDE:
                blocks.setdefault(width, []).append(rows)
    return blocks


def words_in(line: str) -> list[str]:
    return SEPARATORS.sub(" ", line).split()


def drawings_of_width(blocks: dict[int, list[list[Row]]], width: int) -> Iterator[list[Row]]:
    """Yield the blocks that have the width, as they are or without a border."""
    yield from blocks.get(width, [])[:MOST_TRIED]
    for block in blocks.get(width + 2, [])[:MOST_TRIED]:
        inner = [row[1:-1] for row in block]
        yield inner
        yield inner[1:]


def tells(drawing: list[Row], grid: list[str]) -> bool:
    if 3 * len(drawing) < len(grid):
        return False
    rows = [list(zip(*pair, strict=True)) for pair in zip(drawing, grid, strict=False)]
    # A maze's odd and even rows differ, so each half gets both.
    learnt = Counter(pair for row in rows[0::4] + rows[1::4] for pair in row)
    tried = [pair for row in rows[2::4] + rows[3::4] for pair in row]

    meanings = dict(pair for pair, _ in reversed(learnt.most_common()))
    [(commonest, uses)] = Counter(cell for _, cell in tried).most_common(1)
    blind_errors = len(tried) - uses
    errors = sum(meanings.get(symbol, commonest) != cell for symbol, cell in tried)
    return blind_errors >= FEWEST_TELLING and LEAD * errors <= blind_errors
