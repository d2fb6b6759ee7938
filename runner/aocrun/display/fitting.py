"""Makes text fit for a terminal: harmless, and no wider than the screen."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from aocrun.common.pictures import DARK
from aocrun.display.streams import escaped
from aocrun.files.secrets import without_secrets
from aocrun.files.text import SPACED_PATHS

if TYPE_CHECKING:
    from rich.console import Console


CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def literal(text: str) -> str:
    """The text with its control characters spelled out, but for newlines and tabs."""
    text = without_secrets(text)  # before a table cuts one short, or wraps it
    if text.isprintable():
        return text
    return re.sub(CONTROLS, lambda match: escaped(match[0]), text)


def one_line(text: str) -> str:
    return text and literal(text).replace("\n", "\\n").replace("\t", " ")


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def wrapped(text: str, *, stderr: bool = False, indent: int = 0) -> str:
    """For a terminal, broken between words, and never inside a `command` or a path.

    A line that starts with a space is code, unless the text is one that is indented.
    """
    if not (sys.stderr if stderr else sys.stdout).isatty():
        return text
    from rich.cells import cell_len

    width, lines = console(stderr=stderr).width, literal(text).split("\n")
    paths = sorted((path for path in SPACED_PATHS if path in text), key=len, reverse=True)
    word = "(?:" + "|".join([*map(re.escape, paths), "`[^`]*`", "[^ ]"]) + ")+"
    for number, line in enumerate(lines):
        if cell_len(line) > width and (indent or not line.startswith(" ")):
            words = [each.removeprefix(" ") for each in re.findall(f" *{word}", f" {line}")]
            lines[number] = filled(words, width, indent)
    return "\n".join(lines)


def filled(words: Iterable[str], width: int, indent: int = 0) -> str:
    """As many whole words on each line as fit."""
    from rich.cells import cell_len

    lines: list[str] = []
    for word in words:
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(" " * indent + word.lstrip() if lines else word)
    return "\n".join(lines)


def clipped(text: str, width: int) -> str:
    from rich.cells import cell_len, set_cell_size

    text = one_line(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def in_blocks(picture: str, *, stderr: bool = False) -> str:
    """Block letters as a terminal shows them best. A pipe gets them as they were drawn."""
    stream, ink = sys.stderr if stderr else sys.stdout, set(picture) - DARK - {"\n"}
    if len(ink) != 1 or not stream.isatty() or not "█".encode(stream.encoding, "ignore"):
        return picture
    return "".join("█" if cell in ink else " " if cell in DARK else cell for cell in picture)
