"""Compares answers, and reads the block letters that some puzzles draw, 6 or 10 rows high."""

import contextlib
import json
import math
import re
from collections.abc import Iterator
from itertools import repeat, zip_longest
from typing import Any

from aocrun.common.pictures import DARK, LARGEST_PICTURE, drawn
from aocrun.core.model import Answer, Example, Expected

TOLERANCE = 1e-9
NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
FONTS = {6: (6, 4), 10: (10, 6)}  # by height
LONGEST_PICTURE = 2 * LARGEST_PICTURE  # characters

Cells = list[list[bool]]


def read_answer(answer: Answer) -> Answer:
    """The answer with its block letters read, if it has any."""
    picture = answer.picture or answer.text
    for upright in turns(picture) if "\n" in picture else ():
        if letters := read_letters(upright):
            return Answer(letters, "text", picture=upright, warnings=answer.warnings)
    return answer._replace(picture=None)


def as_text(expected: Expected) -> str:
    if isinstance(expected, list):
        return json.dumps(expected, ensure_ascii=False)
    return str(expected)


def as_value(answer: Answer) -> Expected:
    """The answer as an example file would hold it."""
    read = {"text": str, "float": float}.get(answer.kind, json.loads)
    value: Expected = read(answer.text)
    return value


def as_expected(answer: str) -> Expected:
    """A number where nothing is lost by it: `012` stays text, as does one too long to convert."""
    return int(answer) if re.fullmatch(r"0|-?[1-9][0-9]{0,3999}", answer) else str(answer)


def passes(answer: Answer, expected: Expected, example: Example | None) -> bool:
    if example is None:  # the site ignores spaces around an answer
        return matches(answer._replace(text=answer.text.strip()), expected)
    if isinstance(expected, str) and example.is_compared_by_words:
        differs = first_difference(answer.text, expected, example.tolerance)
        if not differs and answer.kind != "list":
            return True
        expected = value_in(expected, answer) if example.answer_file else expected
    return matches(answer, expected, example.tolerance)


def value_in(text: str, answer: Answer) -> Expected:
    """A file's answer may be an array or a quoted string, as gettc writes them."""
    from aocrun.topcoder import read_arguments

    value: Expected = text
    with contextlib.suppress(ValueError):
        if text.startswith(("[", "{") if answer.kind == "list" else ('"', "'")):
            [value] = read_arguments(text)
    return value


def first_difference(
    got: str, expected: str, tolerance: float | None, word: str = r"\S+"
) -> tuple[int, int] | None:
    """Where, in each text, the first word that differs begins."""
    for ours, theirs in zip_longest(re.finditer(word, got), re.finditer(word, expected)):
        if not (ours and theirs and same_word(ours[0], theirs[0], tolerance)):
            return ours.start() if ours else len(got), theirs.start() if theirs else len(expected)
    return None


def same_word(got: str, expected: str, tolerance: float | None) -> bool:
    """With no tolerance of the user's, a whole number must be exact."""
    if got == expected or not (tolerance or "." in expected):
        return got == expected
    numbers = all(re.fullmatch(NUMBER, each) for each in (got, expected))
    return numbers and math.isfinite(float(expected)) and same(got, float(expected), tolerance)


def matches(answer: Answer, expected: Expected, tolerance: float | None = None) -> bool:
    if isinstance(expected, list):
        if answer.picture and (picture := drawn(expected)):
            return answer.text == read_answer(Answer(picture)).text
        return answer.kind == "list" and same(json.loads(answer.text), expected, tolerance)
    if isinstance(expected, str) and "\n" in expected:
        picture = (answer.picture or answer.text).strip("\n")
        return picture == expected.strip("\n") or answer.text == read_answer(Answer(expected)).text
    return same(answer.text, expected, tolerance)


def same(item: Any, expected: Expected, tolerance: float | None) -> bool:
    if isinstance(item, list) and isinstance(expected, list):
        return len(item) == len(expected) and all(map(same, item, expected, repeat(tolerance)))
    if isinstance(item, list) or isinstance(expected, list):
        return False
    if isinstance(expected, float) or (tolerance and isinstance(expected, int)):
        margin = TOLERANCE if tolerance is None else tolerance
        with contextlib.suppress(ValueError, OverflowError):
            return math.isclose(float(item), expected, rel_tol=margin, abs_tol=margin)
    return str(item) == str(expected)


def agree(first: Answer, second: Answer) -> bool:
    """Whether two functions gave the same answer, floats within the tolerance."""
    near = (matches(one, as_value(other)) for one, other in [(first, second), (second, first)])
    return first.text == second.text or any(near)


def differ(first: Answer | None, second: Answer | None) -> bool:
    """Whether two runs disagree, or only one of them has an answer."""
    if first and second:
        return not agree(read_answer(first), read_answer(second))
    return bool(first or second)


def turns(picture: str) -> Iterator[str]:
    """Points may be rows and columns, and y may point up."""
    rows = picture.splitlines()
    width = max(map(len, rows))
    if width * len(rows) < LONGEST_PICTURE:
        yield picture
        columns = list(map("".join, zip(*(row.ljust(width) for row in rows), strict=True)))
        yield from map("\n".join, (columns, rows[::-1], columns[::-1]))


def read_letters(picture: str) -> str | None:
    """The letters, or None unless every lit cell belongs to one."""
    symbols = set(picture) - {"\n", "\r"}
    for ink in sorted(symbols if len(symbols) == 2 else symbols - DARK):
        if len(symbols) == 2 or symbols - DARK == {ink}:
            rows = [[cell == ink for cell in row] for row in picture.splitlines()]
            if letters := spelled(trimmed(rows)) or spelled(halved(trimmed(rows))):
                return letters
    return None


def trimmed(rows: Cells) -> Cells:
    ys = [y for y, row in enumerate(rows) if any(row)]
    xs = [x for row in rows for x, lit in enumerate(row) if lit]
    left, right = min(xs), max(xs) + 1
    return [(row + [False] * right)[left:right] for row in rows[ys[0] : ys[-1] + 1]]


def halved(rows: Cells) -> Cells:
    """Undo cells that were drawn twice, or with a space after each."""
    if rows[::2] == rows[1::2]:
        rows = rows[::2]
    doubled = all(row[::2] == row[1::2] for row in rows)
    spaced = not any(any(row[1::2]) for row in rows)
    return [row[::2] for row in rows] if doubled or spaced else []


def spelled(rows: Cells) -> str | None:
    if len(rows) not in FONTS:
        return None
    from aococr import aococr
    from aococr.resources import read_resource

    # A letter may leave its outer columns dark.
    grid = [["#" if lit else "." for lit in (False, *row, False)] for row in rows]
    letters: str = aococr(grid)
    # The library passes over what it cannot read, which would give a shorter, wrong answer.
    glyphs = dict(read_resource(FONTS[len(grid)]))
    explained = sum(row.count("#") for letter in letters for row in glyphs[letter])
    return letters if explained == sum(map(sum, rows)) else None
