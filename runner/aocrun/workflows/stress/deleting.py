"""Makes a failing input smaller by deletion alone. Pure: the caller says which texts still fail.

These steps are repeated until none of them changes anything. `forms` says what must stay.

1. Drop whole blocks, which blank lines divide.
2. Crop a block that is a grid.
3. In any other block, drop lines, and then the items of lists.

Each step cuts the end off first, since the beginning of a valid input is most often valid too.
"""

from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import NamedTuple

from aocrun.workflows.stress.forms import (
    BlockForm,
    block_forms,
    items_of,
    renumbered,
    split_heading,
)
from aocrun.workflows.stress.grids import Grid
from aocrun.workflows.stress.shrinking import Fails, Piece, fails_in_place_of, fewest

FEW_PIECES = 40  # up to this many, it is cheap to try every short run of them
SHORT_LINE = 40  # characters; it is read at a glance, and a piece of it may be no valid line
SHORT_RUNS = (4, 3, 2)


class Block(NamedTuple):
    text: str
    form: BlockForm


def shrink_by_deletion(text: str, fails: Fails, samples: Sequence[str] = ()) -> str:
    """Return the smallest text found that still fails. `samples` are valid inputs."""
    texts = text.split("\n\n")
    blocks = list(map(Block, texts, block_forms(texts, samples)))
    while True:
        before = text_of(blocks)
        blocks = fewer_blocks(blocks, fails)
        for index, block in enumerate(blocks):
            texts = [block.text for block in blocks]
            block_fails = fails_in_place_of(index, texts, "\n\n", fails)
            blocks[index] = block._replace(text=smaller_block(block, block_fails))
        if text_of(blocks) == before:
            return before


def text_of(blocks: list[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def fewer_blocks(blocks: list[Block], fails: Fails) -> list[Block]:
    def count_needed(some_blocks: list[Block]) -> int:
        return sum(block.form.is_needed for block in some_blocks)

    needed = count_needed(blocks)
    return without_most(blocks, lambda rest: count_needed(rest) == needed and fails(text_of(rest)))


def smaller_block(block: Block, fails: Fails) -> str:
    text, form = block
    if form.grid is not None:
        return cropped(text, form.grid, fails, wall=int(form.is_walled))

    lines = text.split("\n")
    if not form.keeps_lines:
        lines = fewer_lines(lines, form, fails)
    if len(lines) <= FEW_PIECES:  # else it stays too long to read, whatever its lines lose
        for index, line in enumerate(lines):
            lines[index] = shorter_line(line, form, fails_in_place_of(index, lines, "\n", fails))
    return "\n".join(lines)


def fewer_lines(lines: list[str], form: BlockForm, fails: Fails) -> list[str]:
    def as_input(rest: list[str]) -> list[str]:
        return renumbered(rest) if form.is_numbered else rest

    def lines_fail(rest: list[str]) -> bool:
        if form.keeps_first_line and rest[0] != lines[0]:
            return False
        return form.order.allows(rest) and fails("\n".join(as_input(rest)))

    kept = without_most(lines, lines_fail)
    return as_input(kept) if len(kept) < len(lines) else lines


def shorter_line(line: str, form: BlockForm, fails: Fails) -> str:
    """Drop items from the line's list. A heading, such as `Game 7: `, stays."""
    if not form.is_one_line and len(line) <= SHORT_LINE:
        return line
    heading, body = split_heading(line)
    for separator in form.fewest_items:
        body = shorter_list(body, separator, form, lambda rest: fails(heading + rest))
    return heading + body


def shorter_list(text: str, separator: str, form: BlockForm, fails: Fails) -> str:
    if separator in (";", ",") and f"{separator} " in text:
        return text  # the separator with its space has had its turn
    items = items_of(text, separator)
    size = 2 if form.is_in_pairs else 1
    groups = [items[start : start + size] for start in range(0, len(items), size)]

    def groups_fail(rest: list[list[str]]) -> bool:
        kept = list(chain(*rest))
        if len(kept) < form.fewest_items[separator] or len(kept) % size != len(items) % size:
            return False
        return fails(separator.join(kept))

    return separator.join(chain(*without_most(groups, groups_fail)))


def without_most(pieces: list[Piece], fails: Callable[[list[Piece]], bool]) -> list[Piece]:
    """Cut the end off, then drop pieces anywhere, and then short runs that only go together."""
    pieces = fewest(short_beginning(pieces, fails), fails)
    if len(pieces) > FEW_PIECES:
        return pieces

    for size in SHORT_RUNS:
        for start in reversed(range(len(pieces) - size + 1)):
            rest = pieces[:start] + pieces[start + size :]
            if rest and len(rest) == len(pieces) - size and fails(rest):
                pieces = rest
    return pieces


def short_beginning(pieces: list[Piece], fails: Callable[[list[Piece]], bool]) -> list[Piece]:
    """Return a beginning that fails, or all. The short ones come first, as they run quickest."""
    for halvings in reversed(range(1, len(pieces).bit_length())):
        beginning = pieces[: len(pieces) >> halvings]
        if fails(beginning):
            return beginning
    return pieces


def cropped(text: str, grid: Grid, fails: Fails, wall: int) -> str:
    """Cut ever thinner strips off the grid's sides, inside a wall that is `wall` cells thick."""
    if grid.square:
        cuts = list(product(("end", "start"), repeat=2))
    else:
        cuts = [("end", ""), ("start", ""), ("", "end"), ("", "start")]

    cells = grid.cells(text)
    strip = max(len(cells), len(cells[0])) // 2
    while strip:
        for row_side, column_side in cuts:
            rows = cut_off(cells, row_side, strip, wall)
            smaller = [cut_off(row, column_side, strip, wall) for row in rows]
            if smaller and smaller[0] and fails(grid.text(smaller)):
                cells = smaller
                break
        else:
            strip //= 2
    return grid.text(cells)


def cut_off(pieces: list[Piece], side: str, strip: int, wall: int) -> list[Piece]:
    """Return the pieces without a strip at that side, or none if only the wall would be left."""
    if not side:
        return pieces
    if len(pieces) - strip <= 2 * wall:
        return []
    start = wall if side == "start" else len(pieces) - wall - strip
    return pieces[:start] + pieces[start + strip :]
