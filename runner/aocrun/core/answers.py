"""Compares answers, and reads the block letters that some puzzles draw, 6 or 10 rows high."""

import json
import math
import re
from typing import Any

from aocrun.core.model import Answer, Expected

TOLERANCE = 1e-9


def read_answer(answer: Answer) -> Answer:
    """The answer with its block letters read, if it has any."""
    letters = read_letters(answer.text) if "\n" in answer.text else None
    return Answer(letters, "text", picture=answer.text) if letters else answer


def as_text(expected: Expected) -> str:
    if isinstance(expected, list):
        return json.dumps(expected, ensure_ascii=False)
    return str(expected)


def as_value(answer: Answer) -> Expected:
    """The answer as an example file would hold it."""
    readers: dict[str, Any] = {"whole": int, "float": float, "list": json.loads, "text": str}
    value: Expected = readers[answer.kind](answer.text)
    return value


def as_expected(answer: str) -> Expected:
    """A number where nothing is lost by it: `012` stays text, as does one too long to convert."""
    return int(answer) if re.fullmatch(r"0|-?[1-9][0-9]{0,3999}", answer) else str(answer)


def matches(answer: Answer, expected: Expected) -> bool:
    if isinstance(expected, list):
        return answer.kind == "list" and same(json.loads(answer.text), expected)
    if isinstance(expected, str) and "\n" in expected:
        drawn = (answer.picture or answer.text).strip("\n")
        return drawn == expected.strip("\n") or answer.text == read_letters(expected)
    return same(answer.text, expected)


def same(item: Any, expected: Expected) -> bool:
    if isinstance(expected, list) or isinstance(item, list):
        return (
            isinstance(expected, list)
            and isinstance(item, list)
            and len(item) == len(expected)
            and all(map(same, item, expected))
        )
    if isinstance(expected, float):
        try:
            return math.isclose(float(item), expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        except (ValueError, OverflowError):
            return False
    return str(item) == str(expected)


def agree(first: Answer, second: Answer) -> bool:
    """Whether two functions gave the same answer, floats within the tolerance."""
    return (
        first.text == second.text
        or matches(first, as_value(second))
        or matches(second, as_value(first))
    )


def differ(first: Answer | None, second: Answer | None) -> bool:
    """Whether two runs disagree, or only one of them has an answer."""
    if first and second:
        return not agree(read_answer(first), read_answer(second))
    return bool(first or second)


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
