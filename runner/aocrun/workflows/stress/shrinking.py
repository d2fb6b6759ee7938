"""Takes the finer steps, for an input that deletion has left too large to read. They are pure.

They may give an input that the puzzle would not. They are repeated until nothing changes:

1. Drop whole blocks, which blank lines divide.
2. In a block that is a grid, drop rows and columns, and then lower its numbers.
3. In any other block, drop lines, then items, then letters, and then lower its numbers.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from aocrun.workflows.stress.grids import (
    SEPARATORS,
    Cells,
    Grid,
    cells_of,
    grid_of,
    is_rectangle,
    subsquare,
    transposed,
)

Fails = Callable[[str], bool]
CellsFail = Callable[[Cells], bool]
Piece = TypeVar("Piece")
POSITIVE_NUMBER = re.compile(r"(?<![0-9])[1-9][0-9]{0,17}(?![0-9])")


class FineBlock(NamedTuple):
    text: str
    grid: Grid | None


def shrink(text: str, fails: Fails, samples: Sequence[str] = ()) -> str:
    """Return the simplest text found that still fails.

    Every text that `fails` accepts is simpler than the last, so the caller can stop early.
    `samples` are other valid inputs, which tell a grid from lines that match by chance.
    """
    blocks = blocks_of(text, samples)
    while True:
        before = text_of(blocks)
        blocks = fewest(blocks, lambda rest: fails(text_of(rest)))
        for index, block in enumerate(blocks):
            texts = [block.text for block in blocks]
            block_fails = fails_in_place_of(index, texts, "\n\n", fails)
            blocks[index] = block._replace(text=simpler_block(block, block_fails))
        if text_of(blocks) == before:
            return before


def blocks_of(text: str, samples: Sequence[str]) -> list[FineBlock]:
    """Split the text into blocks, and find which of them are grids."""
    blocks = text.split("\n\n")
    sample_blocks = [sample.split("\n\n") for sample in samples]

    # If every input has as many blocks, each place has a form of its own.
    if all(len(sample) == len(blocks) for sample in sample_blocks):
        places = zip(blocks, *sample_blocks, strict=True)
        return [FineBlock(at_place[0], grid_of(at_place)) for at_place in places]

    all_blocks = list(blocks)
    for sample in sample_blocks:
        all_blocks += sample
    shared_grid = grid_of(all_blocks)
    return [FineBlock(block, shared_grid or grid_of([block])) for block in blocks]


def text_of(blocks: list[FineBlock]) -> str:
    return "\n\n".join(block.text for block in blocks)


def fails_in_place_of(index: int, pieces: list[str], separator: str, fails: Fails) -> Fails:
    """Return a test for one piece, which puts it among the others and tests the whole."""
    before = pieces[:index]
    after = pieces[index + 1 :]
    return lambda piece: fails(separator.join([*before, piece, *after]))


def simpler_block(block: FineBlock, fails: Fails) -> str:
    text, grid = block
    if grid is None:
        text = fewer_pieces(text, "\n", fails)
        text = fewer_items(text, fails)
        text = fewer_letters(text, fails)
        return lower_numbers(text, fails)

    def cells_fail(cells: Cells) -> bool:
        return fails(grid.text(cells))

    if grid.square:
        cells = smaller_square(grid.cells(text), cells_fail)
    else:
        cells = smaller_rectangle(grid.cells(text), cells_fail)
    lower_cells(cells, grid.numbers, cells_fail)
    return grid.text(cells)


# The two searches that every step is made of.


def fewest(pieces: Sequence[Piece], fails: Callable[[list[Piece]], bool]) -> list[Piece]:
    """Drop halves, then quarters, and so on down to single pieces. One always stays."""
    kept = list(pieces)
    size = len(kept) // 2
    while size:
        start = 0
        while start < len(kept):
            rest = kept[:start] + kept[start + size :]
            if rest and fails(rest):
                kept = rest
            else:
                start += size
        size //= 2
    return kept


def least(failing: int, fails: Callable[[int], bool]) -> int:
    """Return the least number found that fails. It tries 0 and 1, and then halves the range."""
    passing = -1
    while failing - passing > 1:
        middle = passing + 1 if passing < 1 else (passing + failing) // 2
        if fails(middle):
            failing = middle
        else:
            passing = middle
    return failing


# The steps for a grid.


def smaller_rectangle(cells: Cells, fails: CellsFail) -> Cells:
    rows = fewest(cells, fails)
    columns = fewest(transposed(rows), lambda columns: fails(transposed(columns)))
    return transposed(columns)


def smaller_square(cells: Cells, fails: CellsFail) -> Cells:
    """Drop rows with as many columns: first those of the same numbers, then the mirrored ones."""
    cells = fewest_rows_and_columns(cells, fails)
    upside_down = fewest_rows_and_columns(cells[::-1], lambda rows: fails(rows[::-1]))
    return upside_down[::-1]


def fewest_rows_and_columns(cells: Cells, fails: CellsFail) -> Cells:
    kept = fewest(range(len(cells)), lambda indices: fails(subsquare(cells, indices)))
    return subsquare(cells, kept)


def lower_cells(cells: Cells, numbers: list[str], fails: CellsFail) -> None:
    """Change each number in the grid to the least of `numbers` with which it still fails."""
    ranks = {number: rank for rank, number in enumerate(numbers)}

    def fails_with(row: list[str], column: int, rank: int) -> bool:
        row[column] = numbers[rank]
        return fails(cells)

    for row in cells:
        for column, cell in enumerate(row):
            if cell in ranks:
                lowest_rank = least(ranks[cell], partial(fails_with, row, column))
                row[column] = numbers[lowest_rank]


# The steps for any other block.


def fewer_pieces(text: str, separator: str, fails: Fails) -> str:
    pieces = fewest(text.split(separator), lambda rest: fails(separator.join(rest)))
    return separator.join(pieces)


def fewer_items(text: str, fails: Fails) -> str:
    lines = text.split("\n")
    for index in range(len(lines)):
        line_fails = fails_in_place_of(index, lines, "\n", fails)
        for separator in SEPARATORS:
            lines[index] = fewer_pieces(lines[index], separator, line_fails)
    return "\n".join(lines)


def fewer_letters(text: str, fails: Fails) -> str:
    """Drop letters, if the text is one word, or has one word of the same length on each line."""
    if not text.strip() or any(separator in text for separator in SEPARATORS):
        return text
    letters = cells_of(text, "")
    if not is_rectangle(letters):
        return text
    words = Grid(separator="", square=False, numbers=[])
    return words.text(smaller_rectangle(letters, lambda cells: fails(words.text(cells))))


def lower_numbers(text: str, fails: Fails) -> str:
    def fails_with(head: str, tail: str, number: int) -> bool:
        return fails(f"{head}{number}{tail}")

    # From the end, so that a shorter number does not move those still to come.
    for match in reversed(list(POSITIVE_NUMBER.finditer(text))):
        head = text[: match.start()]
        tail = text[match.end() :]
        lowest = least(int(match[0]), partial(fails_with, head, tail))
        text = f"{head}{lowest}{tail}"
    return text


def with_a_lower_number(text: str) -> Iterator[str]:
    """Yield the text with each of its numbers in turn a tenth lower, and never down to 0."""
    for match in POSITIVE_NUMBER.finditer(text):
        lower = int(match[0]) * 9 // 10
        if lower:
            yield f"{text[: match.start()]}{lower}{text[match.end() :]}"
