"""Compares an answer with the expected one (`passes`), or with another answer (`differ`).

- Text and integers must match exactly, apart from a final newline.
- A float may be off by the tolerance.
- Lists match item by item.
- On an example, a bool also matches its name, such as `True` or `true`.
- Block letters match by what they spell.
- An example with an answer file or a tolerance is compared word by word.
"""

import json
import math
import re
from itertools import zip_longest
from typing import Any

from aocrun.common.pictures import drawn
from aocrun.core.model import Answer, Example, Expected

TOLERANCE = 1e-9
BOOL_NAMES = {"1": "true", "0": "false"}
INTEGER = r"[+-]?[0-9]+"
NUMBER = (
    r"[+-]?"
    r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"  # 7, 7., 7.5 or .5
    r"(?:[eE][+-]?[0-9]+)?"
)
# What sets a float apart from a hash such as 00123e45, which is a NUMBER too.
FLOAT = (
    r".*\..*"  # a point
    r"|.*[eE][+-].*"  # a signed exponent
    r"|[+-]?[1-9][eE].*"  # one leading digit
)
PLAIN_INTEGER = r"0|-?[1-9][0-9]{0,3999}"  # Python refuses to convert many more digits


# Comparing


def passes(answer: Answer, expected: Expected, example: Example | None) -> bool:
    """Say whether the answer is the expected one, for an example or else for a real input."""
    if example is None:  # the site ignores spaces around an answer
        return matches(answer._replace(text=answer.text.strip()), expected)
    if answer.kind == "bool" and str(expected).strip().lower() == BOOL_NAMES[answer.text]:
        return True
    if not isinstance(expected, str) or not example.is_compared_by_words:
        return matches(answer, expected, example.tolerance)

    if answer.kind != "list" and same_words(answer, expected, example.tolerance):
        return True
    if not example.answer_file:
        return False
    value = value_in(expected, answer)
    return value != expected and matches(answer, value, example.tolerance)


def differ(first: Answer | None, second: Answer | None) -> bool:
    """Say whether two runs disagree, or only one of them has an answer."""
    if first and second:
        return not agree(read_answer(first), read_answer(second))
    return bool(first or second)


def agree(first: Answer, second: Answer) -> bool:
    """Say whether two functions gave the same answer, or two floats within the tolerance."""
    if first.text == second.text:
        return True
    return matches(first, as_value(second)) or matches(second, as_value(first))


def matches(answer: Answer, expected: Expected, tolerance: float | None = None) -> bool:
    """Compare the answer, as one value, with a list, a text of several lines or a single value."""
    if isinstance(expected, list):
        return matches_list(answer, expected, tolerance)
    if isinstance(expected, str) and "\n" in expected:
        picture = answer.picture or answer.text
        if picture.strip("\n") == expected.strip("\n"):
            return True
        return answer.text == read_answer(Answer(expected)).text
    return same_item(answer.text, answer.with_floats or answer.text, expected, tolerance)


def matches_list(answer: Answer, expected: list[Any], tolerance: float | None) -> bool:
    if answer.picture:
        expected_picture = drawn(expected)
        if expected_picture:
            return answer.text == read_answer(Answer(expected_picture)).text
    if answer.kind != "list":
        return False
    items = json.loads(answer.text)
    with_floats = json.loads(answer.with_floats) if answer.with_floats else items
    return same_item(items, with_floats, expected, tolerance)


def same_item(item: Any, with_floats: Any, expected: Expected, tolerance: float | None) -> bool:
    """Compare a value or a list. `with_floats` is the item again, with 7.0 where it had that."""
    if isinstance(item, list) and isinstance(expected, list):
        if len(item) != len(expected):
            return False
        return all(
            same_item(inner, inner_with_floats, wanted, tolerance)
            for inner, inner_with_floats, wanted in zip(item, with_floats, expected, strict=False)
        )
    if isinstance(item, list) or isinstance(expected, list):
        return False
    if isinstance(expected, float):
        return same_word(str(with_floats).strip(), repr(expected), tolerance)
    if isinstance(expected, int) and tolerance:
        return same_word(str(item).strip(), str(expected), tolerance)
    return str(item) == str(expected)


# Comparing word by word


def same_words(answer: Answer, expected: str, tolerance: float | None) -> bool:
    spellings = [answer.text]
    if answer.with_floats:
        spellings.append(answer.with_floats)
    return any(first_difference(text, expected, tolerance) is None for text in spellings)


def first_difference(
    got: str, expected: str, tolerance: float | None, word: str = r"\S+"
) -> tuple[int, int] | None:
    """Return where, in each text, the first word that differs begins, or None if none does."""
    for ours, theirs in zip_longest(re.finditer(word, got), re.finditer(word, expected)):
        if ours is None:
            return len(got), theirs.start()
        if theirs is None:
            return ours.start(), len(expected)
        if not same_word(ours[0], theirs[0], tolerance):
            return ours.start(), theirs.start()
    return None


def same_word(got: str, expected: str, tolerance: float | None) -> bool:
    """Compare two words, numbers within the user's tolerance. With none, only floats may differ."""
    if got == expected:
        return True
    if not re.fullmatch(NUMBER, got) or not re.fullmatch(NUMBER, expected):
        return False
    if not tolerance:
        if not re.fullmatch(FLOAT, expected):
            return False
        if re.fullmatch(INTEGER, got):
            return exactly_equal(got, expected)
    margin = TOLERANCE if tolerance is None else tolerance
    is_near = math.isclose(float(got), float(expected), rel_tol=margin, abs_tol=margin)
    return is_near and math.isfinite(float(expected))


def exactly_equal(got: str, expected: str) -> bool:
    """Compare two numbers with more digits than a float holds."""
    from decimal import Decimal, InvalidOperation

    try:
        return Decimal(got) == Decimal(expected)
    except InvalidOperation:  # an absurd exponent
        return False


# Converting


def read_answer(answer: Answer) -> Answer:
    """Return the answer with its block letters read, if it has any, and a lone line's end cut."""
    picture = answer.picture or answer.text
    if "\n" in picture:
        from aocrun.core.letters import read_picture

        if reading := read_picture(picture):
            letters, upright = reading
            return Answer(letters, "text", picture=upright, warnings=answer.warnings)
    line = answer.text.rstrip("\r\n")
    return answer._replace(text=answer.text if "\n" in line else line, picture=None)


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
    """Return the answer as an example file would hold it."""
    if answer.kind == "text":
        return str(answer.text)
    if answer.kind == "float":
        return float(answer.text)
    value: Expected = json.loads(answer.text)
    return value


def as_expected(answer: str) -> Expected:
    """Return the text as a number where nothing is lost by that: `012` stays text."""
    return int(answer) if re.fullmatch(PLAIN_INTEGER, answer) else str(answer)


def value_in(text: str, answer: Answer) -> Expected:
    """Return the array or quoted string in an answer file, as gettc writes them, or its text."""
    from aocrun.topcoder import read_arguments

    openers = ("[", "{") if answer.kind == "list" else ('"', "'")
    if not text.startswith(openers):
        return text
    try:
        values: list[Expected] = read_arguments(text)
        [value] = values
    except ValueError:
        return text
    return value
