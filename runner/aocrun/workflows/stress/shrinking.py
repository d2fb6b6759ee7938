"""Makes a failing input smaller. Pure: the caller says which texts still fail."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

Fails = Callable[[str], bool]
Piece = TypeVar("Piece")
Cells = list[list[str]]
NUMBER = re.compile(r"(?<![0-9])[1-9][0-9]{0,17}(?![0-9])")
SEPARATORS = ";, "


class Grid(NamedTuple):
    """What every sample of a block has in common, and shrinking must keep."""

    separator: str  # between cells; empty where each is one character
    square: bool
    numbers: list[str]  # the cells that are whole numbers, least first

    def cells(self, text: str) -> Cells:
        return cells_of(text, self.separator)

    def text(self, cells: Cells) -> str:
        return "\n".join(map(self.separator.join, cells))


class Block(NamedTuple):
    text: str
    grid: Grid | None


def shrink(text: str, fails: Fails, samples: Sequence[str] = ()) -> str:
    """Every text that `fails` accepts is simpler than the last, so the caller can stop early.

    `samples` are other valid inputs, which tell a grid from lines that match by chance.
    """

    def whole(blocks: list[Block]) -> str:
        return "\n\n".join(block.text for block in blocks)

    blocks = blocks_of(text, samples)
    while True:
        before = whole(blocks)
        blocks = fewest(blocks, lambda rest: fails(whole(rest)))
        for place, block in enumerate(blocks):
            head, tail = blocks[:place], blocks[place + 1 :]

            def block_fails(text: str, head: list[Block] = head, tail: list[Block] = tail) -> bool:
                return fails(whole([*head, Block(text, None), *tail]))

            blocks[place] = block._replace(text=simpler(block, block_fails))
        if whole(blocks) == before:
            return before


def simpler(block: Block, fails: Fails) -> str:
    text, grid = block
    if grid is None:
        for simplify in (fewer_lines, fewer_items, fewer_letters, lower_numbers):
            text = simplify(text, fails)
        return text

    def cells_fail(cells: Cells) -> bool:
        return fails(grid.text(cells))

    smaller = smaller_square if grid.square else smaller_rectangle
    return grid.text(lower_cells(smaller(grid.cells(text), cells_fail), grid.numbers, cells_fail))


def blocks_of(text: str, samples: Sequence[str]) -> list[Block]:
    """A block is compared with those at its place, or with all if their number varies."""
    inputs = [each.split("\n\n") for each in (text, *samples)]
    if len(set(map(len, inputs))) == 1:
        return [Block(alike[0], grid_of(alike)) for alike in zip(*inputs, strict=True)]
    grid = grid_of([block for blocks in inputs for block in blocks])
    return [Block(block, grid or grid_of([block])) for block in inputs[0]]


def grid_of(texts: Sequence[str]) -> Grid | None:
    separator = next((mark for mark in SEPARATORS if any(mark in text for text in texts)), "")
    grids = [cells_of(text, separator) for text in texts]
    if any(len(set(map(len, cells))) > 1 for cells in grids):
        return None
    sizes = {(len(cells), len(cells[0])) for cells in grids}
    square = all(height == width for height, width in sizes)
    # Lines that always have the same number of items are records, such as `x,y,z`.
    records = separator and len({width for _, width in sizes}) == 1 and not (square and texts[1:])
    if records or all(min(size) < 2 for size in sizes):
        return None
    alphabet = {cell for cells in grids for row in cells for cell in row}
    numbers = [cell for cell in alphabet if re.fullmatch("[0-9]{1,18}", cell)]
    return Grid(separator, square, sorted(numbers, key=lambda cell: (int(cell), cell)))


def cells_of(text: str, separator: str) -> Cells:
    return [line.split(separator) if separator else list(line) for line in text.split("\n")]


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


def smaller_rectangle(cells: Cells, fails: Callable[[Cells], bool]) -> Cells:
    rows = fewest(cells, fails)
    return turned(fewest(turned(rows), lambda columns: fails(turned(columns))))


def turned(cells: Cells) -> Cells:
    return [list(column) for column in zip(*cells, strict=True)]


def smaller_square(cells: Cells, fails: Callable[[Cells], bool]) -> Cells:
    """Rows go with as many columns: those of the same numbers, or of the mirrored ones."""

    def cut(cells: Cells, fails: Callable[[Cells], bool]) -> Cells:
        def only(kept: list[int]) -> Cells:
            return [[cells[row][column] for column in kept] for row in kept]

        return only(fewest(range(len(cells)), lambda kept: fails(only(kept))))

    return cut(cut(cells, fails)[::-1], lambda upturned: fails(upturned[::-1]))[::-1]


def lower_cells(cells: Cells, numbers: list[str], fails: Callable[[Cells], bool]) -> Cells:
    ranks = {number: rank for rank, number in enumerate(numbers)}
    for row in cells:
        for column, cell in enumerate(row):

            def fails_with(rank: int, row: list[str] = row, column: int = column) -> bool:
                row[column] = numbers[rank]
                return fails(cells)

            if cell in ranks:
                row[column] = numbers[least(ranks[cell], fails_with)]
    return cells


def least(failing: int, fails: Callable[[int], bool]) -> int:
    """Tries 0 and 1, and then halves the range."""
    passing = -1
    while failing - passing > 1:
        middle = passing + 1 if passing < 1 else (passing + failing) // 2
        if fails(middle):
            failing = middle
        else:
            passing = middle
    return failing


def fewer_joined(text: str, separator: str, fails: Fails) -> str:
    return separator.join(fewest(text.split(separator), lambda rest: fails(separator.join(rest))))


def fewer_lines(text: str, fails: Fails) -> str:
    return fewer_joined(text, "\n", fails)


def fewer_items(text: str, fails: Fails) -> str:
    lines = text.split("\n")
    for number in range(len(lines)):

        def line_fails(line: str, number: int = number) -> bool:
            return fails("\n".join([*lines[:number], line, *lines[number + 1 :]]))

        for separator in SEPARATORS:
            lines[number] = fewer_joined(lines[number], separator, line_fails)
    return "\n".join(lines)


def fewer_letters(text: str, fails: Fails) -> str:
    """For one word, or words of one length."""
    rows = cells_of(text, "")
    if not text.strip() or len(set(map(len, rows))) > 1 or re.search(f"[{SEPARATORS}]", text):
        return text
    words = Grid("", square=False, numbers=[])
    return words.text(smaller_rectangle(rows, lambda cells: fails(words.text(cells))))


def lower_numbers(text: str, fails: Fails) -> str:
    # From the end, so that a shorter number does not move those still to come.
    for match in reversed(list(NUMBER.finditer(text))):
        head, tail = text[: match.start()], text[match.end() :]

        def fails_with(number: int, head: str = head, tail: str = tail) -> bool:
            return fails(f"{head}{number}{tail}")

        text = f"{head}{least(int(match[0]), fails_with)}{tail}"
    return text
