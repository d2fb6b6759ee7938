"""Reads and writes times, sizes, counts and the words of a command."""

import math
import re
import shlex
import sys

from aocrun.core.errors import AocError

SIZE_UNITS = {"k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
SMALLEST_CAP = 16 * 2**20


def three_digits(value: float) -> str:
    return f"{value:.{2 if value < 9.995 else 1 if value < 99.95 else 0}f}"


def format_seconds(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, size in (("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{three_digits(seconds / size)} {unit}"
    return f"{three_digits(seconds)} s"


def format_wait(seconds: float) -> str:
    """A countdown's two largest units, as in `4m 32s`."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d {hours}h"
    if hours:
        return f"{hours}h {minutes}m"
    return f"{minutes}m {rest}s" if minutes else f"{rest}s"


def format_bound(seconds: float, *, is_lower_bound: bool) -> str:
    return f"≥ {format_seconds(seconds)}" if is_lower_bound else format_seconds(seconds)


def format_size(size: int) -> str:
    unit, scale = ("MB", 2**20) if size < 2**30 else ("GB", 2**30)
    return f"{three_digits(size / scale)} {unit}"


def parse_size(text: str, place: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])i?)?b?", text.strip().lower())
    size = int(float(match[1]) * SIZE_UNITS.get(match[2], 1)) if match else 0
    if not SMALLEST_CAP <= size < 2**62:
        raise AocError(f"{place} must be a size of 16M or more, such as 512M or 4G, not {text!r}.")
    return size


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def shell_word(word: str) -> str:
    if sys.platform == "win32":  # cmd knows only double quotes
        return word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"'
    return shlex.quote(word)
