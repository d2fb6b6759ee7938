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
INTEGER = r"[+-]?[0-9]+"
# A point, a signed exponent or one leading digit sets a float apart from a hash such as 00123e45.
FLOAT = r".*\..*|.*[eE][+-].*|[+-]?[1-9][eE].*"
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


def as_compared(answer: Answer, expected: Expected | None, example: Example | None) -> Answer:
    """Read the answer's block letters, unless it is the grid itself that is asked for."""
    if isinstance(expected, list) and answer.kind == "list":
        return answer._replace(picture=None)
    if isinstance(expected, str) and example and example.is_compared_by_words:
        if answer.kind == "list" and expected.startswith(("[", "{")):
            return answer._replace(picture=None)
        if "\n" in expected.strip():
            return Answer(answer.picture, warnings=answer.warnings) if answer.picture else answer
    return read_answer(answer)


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
        if answer.kind != "list" and same_words(answer, expected, example.tolerance):
            return True
        value = value_in(expected, answer) if example.answer_file else expected
        return value != expected and matches(answer, value, example.tolerance)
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


def same_words(answer: Answer, expected: str, tolerance: float | None) -> bool:
    spellings = [answer.text, answer.with_floats] if answer.with_floats else [answer.text]
    return any(first_difference(text, expected, tolerance) is None for text in spellings)


def same_word(got: str, expected: str, tolerance: float | None) -> bool:
    """Numbers match within the user's tolerance. With none, only two floats may differ at all."""
    if got == expected:
        return True
    if not (re.fullmatch(NUMBER, got) and re.fullmatch(NUMBER, expected)):
        return False
    if not tolerance:
        if not re.fullmatch(FLOAT, expected):
            return False
        if re.fullmatch(INTEGER, got):
            return same_value(got, expected)
    margin = TOLERANCE if tolerance is None else tolerance
    is_near = math.isclose(float(got), float(expected), rel_tol=margin, abs_tol=margin)
    return is_near and math.isfinite(float(expected))


def same_value(got: str, expected: str) -> bool:
    """Compare two numbers exactly, with more digits than a float holds."""
    from decimal import Decimal, InvalidOperation

    try:
        return Decimal(got) == Decimal(expected)
    except InvalidOperation:  # an absurd exponent
        return False


def matches(answer: Answer, expected: Expected, tolerance: float | None = None) -> bool:
    if isinstance(expected, list):
        if answer.picture and (picture := drawn(expected)):
            return answer.text == read_answer(Answer(picture)).text
        if answer.kind != "list":
            return False
        items = json.loads(answer.text)
        with_floats = json.loads(answer.with_floats) if answer.with_floats else items
        return same(items, with_floats, expected, tolerance)
    if isinstance(expected, str) and "\n" in expected:
        picture = (answer.picture or answer.text).strip("\n")
        return picture == expected.strip("\n") or answer.text == read_answer(Answer(expected)).text
    return same(answer.text, answer.with_floats or answer.text, expected, tolerance)


def same(item: Any, with_floats: Any, expected: Expected, tolerance: float | None) -> bool:
    """Compare a value or a list. `with_floats` is the item again, with 7.0 where it had that."""
    if isinstance(item, list) and isinstance(expected, list):
        if len(item) != len(expected):
            return False
        return all(map(same, item, with_floats, expected, repeat(tolerance)))
    if isinstance(item, list) or isinstance(expected, list):
        return False
    if isinstance(expected, float):
        return same_word(str(with_floats).strip(), repr(expected), tolerance)
    if isinstance(expected, int) and tolerance:
        return same_word(str(item).strip(), str(expected), tolerance)
    return str(item) == str(expected)


def agree(first: Answer, second: Answer) -> bool:
    """Whether two functions gave the same answer, two floats within the tolerance."""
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
