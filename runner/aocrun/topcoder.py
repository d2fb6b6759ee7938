"""Read arguments written as TopCoder's statements write them.

Solutions import this in the user's own Python, so it keeps to Python 3.9.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False  # importing `typing` is slow
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["read_arguments"]

_MAX_DEPTH = 32
_MAX_NUMBER_LENGTH = 1000
_CLOSERS = {"{": "}", "(": ")", "[": "]"}

_QUOTED = r'"(?:\\.|[^"\\\n])*"'
_SCALAR = re.compile(
    rf"""
      (?P<string>  {_QUOTED} (?: \s* \+ \s* {_QUOTED} )* )  # perhaps in pieces: "a long " + "one"
    | (?P<char>    ' (?: \\[\\"'] | . ) ' )
    | (?P<integer> [+-]? [0-9]+ L?L? ) (?![\w.+-])          # Java and C++ end a long with L
    | (?P<double>  [+-]? (?: [0-9]+ (?:\.[0-9]*)? | \.[0-9]+ ) (?: [eE][+-]?[0-9]+ )? ) (?![\w.+-])
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"""\\([\\"'])""")
_SPACE = re.compile(r"\s*")
_QUOTE_PROBLEMS = {
    '"': "this string has no closing quote on its line",
    "'": "single quotes hold one character; a string needs double quotes",
}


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
    position = _skip_space(text, 0)
    while position < len(text):
        value, end = _read_value(text, position, depth=0)
        arguments.append(value)
        position = _skip_space(text, end)
        if text.startswith(",", position):
            position = _skip_space(text, position + 1)
        elif position == end and end < len(text):
            raise _unexpected("a space or a new line after the argument", text, end)
    return arguments


def _read_value(text: str, start: int, depth: int) -> tuple[Any, int]:
    """Return the value of the literal at `start`, and where it ends."""
    if text[start] in _CLOSERS:
        return _read_array(text, start, depth + 1)
    scalar = _SCALAR.match(text, start)
    if scalar:
        return _scalar_value(scalar), scalar.end()
    if text[start] in _QUOTE_PROBLEMS:
        raise _error(_QUOTE_PROBLEMS[text[start]], text, start)
    raise _unexpected("a number, a quoted string or an array", text, start)


def _read_array(text: str, start: int, depth: int) -> tuple[list[Any], int]:
    if depth > _MAX_DEPTH:
        raise _error(f"arrays nest at most {_MAX_DEPTH} deep", text, start)
    closer = _CLOSERS[text[start]]
    items: list[Any] = []
    position = _skip_space(text, start + 1)
    while position < len(text):
        if text[position] == closer:
            return items, position + 1
        item, end = _read_value(text, position, depth)
        items.append(item)
        position = _skip_space(text, end)
        if text.startswith(",", position):
            position = _skip_space(text, position + 1)
        elif position < len(text) and text[position] != closer:
            raise _unexpected(f"',' or {closer!r}", text, position)
    raise _error(f"this array has no closing {closer!r}", text, start)


def _scalar_value(scalar: re.Match[str]) -> str | int | float:
    literal = scalar[0]
    if scalar["string"]:
        return "".join(_unquoted(piece) for piece in re.findall(_QUOTED, literal))
    if scalar["char"]:
        return _unquoted(literal)
    if len(literal) > _MAX_NUMBER_LENGTH:
        problem = f"a number has at most {_MAX_NUMBER_LENGTH:,} characters"
        raise _error(problem, scalar.string, scalar.start())
    if scalar["integer"]:
        return int(literal.rstrip("L"))
    if abs(float(literal)) == float("inf"):
        raise _error("this number is too large for a double", scalar.string, scalar.start())
    return float(literal)


def _unquoted(literal: str) -> str:
    return _ESCAPE.sub(r"\1", literal[1:-1])


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _unexpected(wanted: str, text: str, position: int) -> ValueError:
    excerpt = text[position : position + 20].partition("\n")[0]
    return _error(f"expected {wanted}, found {excerpt!r}", text, position)


def _error(problem: str, text: str, position: int) -> ValueError:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return ValueError(f"line {line}, column {column}: {problem}")
