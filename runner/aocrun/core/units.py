"""Reads and writes times, sizes, counts and the words of a command."""

import math
import re
import shlex
import sys

from aocrun.core.errors import AocError

SIZE_UNITS = {"k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
SMALLEST_CAP = 16 * 2**20
LARGEST_CAP = 2**62
SIZE = (
    r"(?P<amount>\d{1,15}(?:\.\d+)?) ?"
    r"(?:(?P<unit>[kmgt])i?)?b?"  # as in 4g, 4gb or 4gib
)


def three_digits(value: float) -> str:
    if value < 9.995:
        return f"{value:.2f}"
    if value < 99.95:
        return f"{value:.1f}"
    return f"{value:.0f}"


def format_seconds(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, size in (("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{three_digits(seconds / size)} {unit}"
    return f"{three_digits(seconds)} s"


def format_wait(seconds: float) -> str:
    """Return a countdown's two largest units, as in `4m 32s`."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d {hours}h"
    if hours:
        return f"{hours}h {minutes}m"
    if minutes:
        return f"{minutes}m {rest}s"
    return f"{rest}s"


def format_bound(seconds: float, *, is_lower_bound: bool) -> str:
    return f"≥ {format_seconds(seconds)}" if is_lower_bound else format_seconds(seconds)


def format_size(size: int) -> str:
    if size < 2**30:
        return f"{three_digits(size / 2**20)} MB"
    return f"{three_digits(size / 2**30)} GB"


def parse_size(text: str, place: str) -> int:
    """Return the bytes in a size such as 512M. `place` names the option or key, for an error."""
    if match := re.fullmatch(SIZE, text.strip().lower()):
        size = int(float(match["amount"]) * SIZE_UNITS.get(match["unit"], 1))
        if SMALLEST_CAP <= size < LARGEST_CAP:
            return size
    raise AocError(f"{place} must be a size of 16M or more, such as 512M or 4G, not {text!r}.")


def count(number: int, noun: str) -> str:
    """Return the number with its noun, as in `1 line` or `1,200 lines`."""
    plural = "" if number == 1 else "s"
    return f"{number:,} {noun}{plural}"


def some(names: list[str], most: int = 5) -> str:
    """Return the first few names, and how many more there are."""
    listed = ", ".join(names[:most])
    if len(names) > most:
        return f"{listed} and {len(names) - most:,} more"
    return listed


def shell_word(word: str) -> str:
    """Return the word as it must be typed, in quotes if the shell needs them."""
    if sys.platform == "win32":  # cmd knows only double quotes
        return word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"'
    return shlex.quote(word)
