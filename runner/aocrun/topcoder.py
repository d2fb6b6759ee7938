"""Read arguments written as TopCoder's statements write them.

Solutions import this in the user's own Python, once for each part. So it keeps to Python 3.9,
and scans by hand: importing `re` would take longer than reading most inputs.
"""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` is slow too
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["read_arguments"]

_MAX_DEPTH = 32
_MAX_NUMBER_LENGTH = 1000
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_ESCAPES = ("\\\\", '\\"', "\\'")
_DIGITS = "0123456789"


def read_arguments(text: str) -> list[Any]:
    """Return the value of each literal in `text`.

    >>> read_arguments('{1, 2}  "black"  .5')
    [[1, 2], 'black', 0.5]

    Whitespace or a comma separates the literals. Arrays, in any brackets, become lists, and chars
    become strings. A backslash escapes a backslash or a quote, and is otherwise itself.
    Arrays nest at most 32 deep, and a number has at most 1,000 characters.

    Raises ValueError, with the line and column, for anything else.
    """
    arguments = []
    at = _skip_space(text, 0)
    try:
        while at < len(text):
            value, at = _read_literal(text, at)
            arguments.append(value)
            at = _skip_separator(text, at)
    except _LiteralError as error:
        line = text.count("\n", 0, error.at) + 1
        column = error.at - text.rfind("\n", 0, error.at)
        raise ValueError(f"line {line}, column {column}: {error}") from None
    return arguments


class _LiteralError(Exception):
    def __init__(self, problem: str, at: int, reached: int = 0) -> None:
        super().__init__(problem)
        self.at = at
        self.reached = max(at, reached)  # how far the reading got


def _read_literal(text: str, at: int, depth: int = 0) -> tuple[Any, int]:
    """Return the value of the literal that starts at `at`, and where it ends."""
    first = text[at : at + 1]
    if first in _CLOSERS:
        return _read_array(text, at, depth + 1)
    if first == '"':
        return _read_string(text, at)
    if first == "'":
        return _read_char(text, at)
    return _read_number(text, at)


def _read_array(text: str, start: int, depth: int) -> tuple[list[Any], int]:
    if depth > _MAX_DEPTH:
        raise _LiteralError(f"arrays nest at most {_MAX_DEPTH} deep", start)
    closer = _CLOSERS[text[start]]
    items = []
    at = _skip_space(text, start + 1)
    while not text.startswith(closer, at):
        if at == len(text):
            raise _LiteralError(f"this array has no closing {closer!r}", start, at)
        item, at = _read_literal(text, at, depth)
        items.append(item)
        at = _skip_space(text, at)
        if text.startswith(",", at):
            at = _skip_space(text, at + 1)
        elif at < len(text) and text[at] != closer:
            raise _unexpected(f"',' or {closer!r}", text, at)
    return items, at + 1


def _read_string(text: str, start: int) -> tuple[str, int]:
    """Read a string, which may be written in pieces: "a long " + "one"."""
    characters: list[str] = []
    at = start + 1
    while at < len(text) and text[at] != "\n":
        if text[at] == '"':
            plus = _skip_space(text, at + 1)
            piece = _skip_space(text, plus + 1)
            if not (text.startswith("+", plus) and text.startswith('"', piece)):
                return "".join(characters), at + 1
            start, at = piece, piece + 1
            continue
        if text.startswith(_ESCAPES, at):
            at += 1
        characters.append(text[at])
        at += 1
    raise _LiteralError("this string has no closing quote on its line", start, at)


def _read_char(text: str, start: int) -> tuple[str, int]:
    if text.startswith(_ESCAPES, start + 1) and text.startswith("'", start + 3):
        return text[start + 2], start + 4
    if text.startswith("'", start + 2) and text[start + 1] != "\n":
        return text[start + 1], start + 3
    raise _LiteralError("single quotes hold one character; a string needs double quotes", start)


def _read_number(text: str, start: int) -> tuple[int | float, int]:
    end = start
    while end < len(text) and (text[end].isalnum() or text[end] in "+-."):
        end += 1
    word = text[start:end]
    if len(word) > _MAX_NUMBER_LENGTH:
        raise _LiteralError(f"a number has at most {_MAX_NUMBER_LENGTH:,} characters", start)
    whole = word.removesuffix("L").removesuffix("L")  # a long, as Java and C++ write it
    try:
        if not whole.strip(_DIGITS + "+-"):
            return int(whole), end
        if not word.strip(_DIGITS + "+-.eE"):
            if abs(float(word)) == float("inf"):
                raise _LiteralError("this number is too large for a double", start)
            return float(word), end
    except ValueError:
        pass
    raise _unexpected("a number, a quoted string or an array", text, start)


def _skip_space(text: str, at: int) -> int:
    while at < len(text) and text[at].isspace():
        at += 1
    return at


def _skip_separator(text: str, end: int) -> int:
    """Return where the next argument starts, given where the last one ended."""
    at = _skip_space(text, end)
    if text.startswith(",", at):
        return _skip_space(text, at + 1)
    if at == end < len(text):
        raise _unexpected("a space or a new line after the argument", text, at)
    return at


def _unexpected(wanted: str, text: str, at: int) -> _LiteralError:
    found = text[at : at + 20].partition("\n")[0]
    return _LiteralError(f"expected {wanted}, found {repr(found) if found else 'nothing'}", at)
