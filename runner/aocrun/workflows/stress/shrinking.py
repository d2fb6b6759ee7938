"""Makes a failing input smaller. Pure: the caller says which texts still fail."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

Fails = Callable[[str], bool]
Piece = TypeVar("Piece")
NUMBER = re.compile(r"(?<![0-9])[1-9][0-9]{0,17}(?![0-9])")


def shrink(text: str, fails: Fails) -> str:
    """Every text that `fails` accepts is simpler than the last, so the caller can stop early."""
    while True:
        before = text
        for simplify in (fewer_blocks, fewer_lines, fewer_items, fewer_columns, lower_numbers):
            text = simplify(text, fails)
        if text == before:
            return text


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


def fewer_joined(text: str, separator: str, fails: Fails) -> str:
    return separator.join(fewest(text.split(separator), lambda rest: fails(separator.join(rest))))


def fewer_blocks(text: str, fails: Fails) -> str:
    return fewer_joined(text, "\n\n", fails)


def fewer_lines(text: str, fails: Fails) -> str:
    return fewer_joined(text, "\n", fails)


def fewer_items(text: str, fails: Fails) -> str:
    lines = text.split("\n")
    for number in range(len(lines)):

        def line_fails(line: str, number: int = number) -> bool:
            return fails("\n".join([*lines[:number], line, *lines[number + 1 :]]))

        for separator in ";, ":
            lines[number] = fewer_joined(lines[number], separator, line_fails)
    return "\n".join(lines)


def fewer_columns(text: str, fails: Fails) -> str:
    """A grid stays a rectangle. A single word is a grid of one row."""
    rows = text.split("\n")
    if len(set(map(len, rows))) > 1 or re.search(r"[;, ]", text):
        return text

    def with_only(columns: list[int]) -> str:
        return "\n".join("".join(row[column] for column in columns) for row in rows)

    return with_only(fewest(range(len(rows[0])), lambda columns: fails(with_only(columns))))


def lower_numbers(text: str, fails: Fails) -> str:
    # From the end, so that a shorter number does not move those still to come.
    for match in reversed(list(NUMBER.finditer(text))):
        head, tail = text[: match.start()], text[match.end() :]
        passing, failing = -1, int(match[0])
        while failing - passing > 1:
            middle = passing + 1 if passing < 1 else (passing + failing) // 2
            if fails(f"{head}{middle}{tail}"):
                failing = middle
            else:
                passing = middle
        text = f"{head}{failing}{tail}"
    return text
