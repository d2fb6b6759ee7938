"""Compares answers."""

import json
import math
from typing import Any

from aocrun.letters import read_letters
from aocrun.model import Answer, Expected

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
