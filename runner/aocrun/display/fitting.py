"""Makes text fit for a terminal: harmless, and no wider than the screen.

rich is imported on first use, so that the workers can start before it has loaded.
"""

import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from aocrun.common.pictures import DARK
from aocrun.display.streams import backslashed
from aocrun.files.secrets import without_secrets
from aocrun.files.text import SPACED_PATHS

if TYPE_CHECKING:
    from rich.console import Console

CONTROL_CHARACTER = (
    "["
    "\x00-\x08\x0b-\x1f\x7f-\x9f"  # control codes, but for tab and newline
    "\u2028\u2029"  # line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # changes in the direction of writing
    "\ud800-\udfff"  # surrogates, which cannot be encoded
    "]"
)


@cache
def console(*, stderr: bool = False) -> "Console":
    """Return rich's console for a stream, set to find no markup in what it prints."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def literal(text: str) -> str:
    """Return the text with its secrets hidden, and its control characters spelled out."""
    text = without_secrets(text)  # before a table cuts one short, or wraps it
    if text.isprintable():
        return text
    return re.sub(CONTROL_CHARACTER, lambda match: backslashed(match[0]), text)


def one_line(text: str) -> str:
    """Return the text as `literal` does, and with no newline or tab either."""
    if not text:
        return text
    return literal(text).replace("\n", "\\n").replace("\t", " ")


def clipped(text: str, width: int) -> str:
    """Return the text on one line, cut to the width if it is longer."""
    from rich.cells import cell_len, set_cell_size

    text = one_line(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 0)) + "…"


def wrapped(text: str, *, stderr: bool = False, indent: int = 0) -> str:
    """Return the text wrapped to the terminal's width, or unchanged for a pipe.

    A line that starts with a space is code and stays whole, unless `indent` is given.
    """
    stream = sys.stderr if stderr else sys.stdout
    if not stream.isatty():
        return text
    from rich.cells import cell_len

    width = console(stderr=stderr).width
    paths = [path for path in SPACED_PATHS if path in text]
    lines = []
    for line in literal(text).split("\n"):
        is_code = line.startswith(" ") and not indent
        if is_code or cell_len(line) <= width:
            lines.append(line)
        else:
            lines.append(fill_lines(unbreakable_words(line, paths), width, indent))
    return "\n".join(lines)


def unbreakable_words(line: str, paths: list[str]) -> list[str]:
    """Split a line at its spaces, but never inside a `command` or one of the paths.

    Where several spaces stand together, the next word keeps all but one of them.
    """
    longest_first = sorted(paths, key=len, reverse=True)
    pieces = [*map(re.escape, longest_first), "`[^`]*`", "[^ ]"]
    spaces_and_word = f" *(?:{'|'.join(pieces)})+"
    return [word.removeprefix(" ") for word in re.findall(spaces_and_word, f" {line}")]


def fill_lines(words: Iterable[str], width: int, indent: int = 0) -> str:
    """Join the words, with as many on each line as fit. Lines after the first are indented."""
    from rich.cells import cell_len

    lines: list[str] = []
    for word in words:
        if not lines:
            lines.append(word)
        elif cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(" " * indent + word.lstrip())
    return "\n".join(lines)


def in_blocks(picture: str, *, stderr: bool = False) -> str:
    """Return a picture in solid blocks for a terminal, or as it was drawn for a pipe."""
    stream = sys.stderr if stderr else sys.stdout
    inks = set(picture) - DARK - {"\n"}
    if len(inks) != 1 or not stream.isatty():
        return picture
    can_encode_blocks = bool("█".encode(stream.encoding, "ignore"))
    if not can_encode_blocks:
        return picture
    replacements = dict.fromkeys(DARK, " ") | dict.fromkeys(inks, "█")
    return "".join(replacements.get(character, character) for character in picture)
