"""Learns from valid inputs what a smaller one must keep, to be one that the puzzle could give.

The samples are the examples and the real input. One sample alone proves nothing. With more:

1. If all have as many blocks, so has a smaller input. Else each kind of block that all have stays.
2. A block that always has as many lines keeps them. So does a list that always has as many items.
3. One of many lines stays whole if it is short. Else its list gets no shorter than any seen.
   A lone list of numbers whose length is always even, or always odd, loses them in pairs.
4. A first line that all share stays, and so does a mark that each has once, such as `S`.
5. Where the order of the lines follows a rule, only kinds of line that were seen in a row meet.
6. Lines that count up, such as `Game 1` and `Game 2`, are numbered afresh.
7. A grid stays a rectangle or a square, and a wall around it stays.
8. If no number is 0 or begins with it, none does.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from aocrun.workflows.stress.grids import Cells, Grid, grid_of

LIST_SEPARATORS = ("; ", ";", ", ", ",", "\t", " ")  # the outermost first
HEADING = re.compile(r"[^:,;]*: +")  # as in `Game 7: `
LINE_NUMBER = re.compile(r"^([^0-9]+)[0-9]+")  # the first number, after a word or a sign
LEADING_ZERO = re.compile(r"(?<![0-9])0")
TALLEST_GRID = 3  # times its width
WORDS_OF_A_KIND = 3  # a line's kind shows in its first words
TELLING_ABSENCE = 8  # a pair that chance would give this often is absent for a reason

LineKind = tuple[str, ...]


class LineOrder:
    """Knows which kinds of line never follow each other, as `$ ls` never follows `$ ls`."""

    def __init__(self, blocks: Sequence[str]) -> None:
        vocabularies = [set(block.split()) for block in blocks]
        shared = set.intersection(*vocabularies) if len(blocks) > 1 else set()
        self.keywords = {word for word in shared if not re.search("[0-9]", word)}

        counts: Counter[LineKind] = Counter()
        self.seen: set[tuple[LineKind, LineKind]] = set()
        for block in blocks:
            kinds = [self.kind_of(line) for line in block.split("\n")]
            counts.update(kinds)
            self.seen.update(pairwise(kinds))

        self.follows_a_rule = False
        common = [kind for kind in counts if counts[kind] >= TELLING_ABSENCE]
        for first, second in product(common, repeat=2):
            by_chance = counts[first] * counts[second] / counts.total()
            if by_chance >= TELLING_ABSENCE and (first, second) not in self.seen:
                self.follows_a_rule = True

    def kind_of(self, line: str) -> LineKind:
        words = line.split()[:WORDS_OF_A_KIND]
        return tuple(word if word in self.keywords else "" for word in words)

    def allows(self, lines: list[str]) -> bool:
        if not self.follows_a_rule:
            return True
        return self.seen.issuperset(pairwise(map(self.kind_of, lines)))


class BlockForm(NamedTuple):
    """Says what may be taken from one block."""

    is_needed: bool  # it is the only one of its kind, and every input has one
    grid: Grid | None
    is_walled: bool
    keeps_lines: bool
    keeps_first_line: bool
    is_numbered: bool
    order: LineOrder
    fewest_items: dict[str, int]  # by separator, for those that divide a list; "" divides letters
    is_one_line: bool
    is_in_pairs: bool


def block_forms(blocks: list[str], samples: Sequence[str]) -> list[BlockForm]:
    """Return the form of each of an input's blocks."""
    inputs = [sample.split("\n\n") for sample in dict.fromkeys(samples)] or [blocks]
    has_several = len(inputs) > 1
    if all(len(sample) == len(blocks) for sample in inputs) and (has_several or len(blocks) == 1):
        return [form_of(peers, is_needed=True) for peers in zip(*inputs, strict=True)]

    peers_by_kind: dict[frozenset[str], list[str]] = {}
    for sample in [*inputs, blocks]:
        for block in sample:
            peers_by_kind.setdefault(kind_of_block(block), []).append(block)

    forms = {}
    for kind, peers in peers_by_kind.items():
        counts = [list(map(kind_of_block, sample)).count(kind) for sample in inputs]
        forms[kind] = form_of(peers, is_needed=has_several and set(counts) == {1})
    return [forms[kind_of_block(block)] for block in blocks]


def kind_of_block(block: str) -> frozenset[str]:
    """Return the punctuation of its first line, which tells a heading from the records below."""
    first_line = block.partition("\n")[0]
    return frozenset(re.findall(r"[^\w\s]", first_line))


def form_of(blocks: Sequence[str], *, is_needed: bool) -> BlockForm:
    """Return what the blocks, all of one kind, have in common."""
    peers = list(dict.fromkeys(blocks))
    has_several = len(peers) > 1
    heights = {peer.count("\n") for peer in peers}
    first_lines = {peer.partition("\n")[0] for peer in peers}
    is_one_line = heights == {0}
    grid = grid_to_crop(peers)
    fewest_items = fewest_items_in(peers)
    return BlockForm(
        is_needed=is_needed,
        grid=grid,
        is_walled=grid is not None and all(has_wall(grid.cells(peer)) for peer in peers),
        keeps_lines=has_several and len(heights) == 1,
        keeps_first_line=has_several and len(first_lines) == 1,
        is_numbered=max(heights) >= 2 and all(map(counts_up, peers)),
        order=LineOrder(peers),
        fewest_items=fewest_items,
        is_one_line=is_one_line,
        is_in_pairs=has_several and is_one_line and may_be_pairs(peers, list(fewest_items)),
    )


def grid_to_crop(peers: list[str]) -> Grid | None:
    """Return the blocks' form as a grid, unless their width is a part of the puzzle."""
    widths = {len(peer.partition("\n")[0]) for peer in peers}
    if len(peers) > 1 and len(widths) == 1:
        return None  # codes of a fixed length, or tiles of a fixed size
    grid = grid_of(peers)
    if grid is not None and any(is_tall(grid.cells(peer)) for peer in peers):
        return None  # a list, whose lines happen to be equally long
    return grid


def counts_up(block: str) -> bool:
    lines = block.split("\n")
    return all(map(LINE_NUMBER.match, lines)) and renumbered(lines) == lines


def renumbered(lines: list[str]) -> list[str]:
    """Return the lines with their first numbers counting up from 1."""
    return [LINE_NUMBER.sub(rf"\g<1>{number}", line) for number, line in enumerate(lines, 1)]


def is_tall(cells: Cells) -> bool:
    return len(cells) >= TALLEST_GRID * len(cells[0])


def has_wall(cells: Cells) -> bool:
    """Tell whether the edge is of one character, but for a way in and a way out."""
    if len(cells) < 3 or len(cells[0]) < 3:
        return False
    edge = [*cells[0], *cells[-1]]
    for row in cells[1:-1]:
        edge += [row[0], row[-1]]
    [(wall, length)] = Counter(edge).most_common(1)
    return wall != "." and length >= len(edge) - 2


def fewest_items_in(blocks: list[str]) -> dict[str, int]:
    """Return how few items a line may have, by each separator that divides a list."""
    lines = "\n".join(blocks).split("\n")
    bodies = [split_heading(line)[1] for line in lines]
    is_one_line = len(lines) == len(blocks)

    all_bodies = "\n".join(bodies)
    separators = [mark for mark in LIST_SEPARATORS if mark in all_bodies]
    if is_one_line and not separators:
        separators = [""]

    fewest = {}
    for separator in separators:
        lengths = {len(items_of(body, separator)) for body in bodies}
        if len(lengths) > 1 or len(lines) == 1:
            fewest[separator] = 1 if is_one_line else min(lengths)
    if " " in fewest and not all(map(is_plain_list, bodies)):
        del fewest[" "]  # the spaces of a sentence
    return fewest


def may_be_pairs(lines: list[str], separators: list[str]) -> bool:
    """Tell whether the lines are lists of numbers whose lengths are all even, or all odd."""
    if len(separators) != 1:
        return False
    parities = set()
    for line in lines:
        items = items_of(split_heading(line)[1], separators[0])
        if not all(item.isdigit() for item in items):
            return False
        parities.add(len(items) % 2)
    return len(parities) == 1


def split_heading(line: str) -> tuple[str, str]:
    """Return the line's heading, which may be empty, and the rest."""
    heading = HEADING.match(line)
    end = heading.end() if heading else 0
    return line[:end], line[end:]


def items_of(text: str, separator: str) -> list[str]:
    return text.split(separator) if separator else list(text)


def is_plain_list(text: str) -> bool:
    """Tell whether the text is only numbers, or only words, with single spaces between."""
    return bool(re.fullmatch(r"-?[0-9]+( -?[0-9]+)*|[a-zA-Z]+( [a-zA-Z]+)*", text))


class InputForm:
    """Holds the rules that are about the whole of an input. `text` is the one being shrunk."""

    def __init__(self, text: str, samples: Sequence[str]) -> None:
        self.landmarks = {mark for mark in landmarks_in(samples) if mark in text}
        self.shuns_zeros = len(samples) > 1 and not any(map(LEADING_ZERO.search, [text, *samples]))

    def allows(self, text: str) -> bool:
        if not text.strip() or text.endswith("\n"):
            return False  # no input that is read from a file is like that
        if self.shuns_zeros and LEADING_ZERO.search(text):
            return False
        return all(mark in text for mark in self.landmarks)


def landmarks_in(samples: Sequence[str]) -> set[str]:
    """Return the capitals and signs that each sample has exactly once."""
    inputs = set(samples)
    if len(inputs) < 2:
        return set()
    characters = set(re.findall(r"[^0-9a-z\s]", min(inputs, key=len)))
    for text in inputs:
        characters = {mark for mark in characters if text.count(mark) == 1}
    return characters
