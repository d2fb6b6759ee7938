"""Tells apart the kinds of line in a file that git has merged."""

import re
from typing import Any

Table = dict[str, Any]
KeyPath = tuple[str, ...]  # the keys that lead from the top of the file to a value
TOP: KeyPath = ()

# A conflict is `<<<` ours, perhaps `|||` the ancestor, `===` theirs, and `>>>`.
MARKER = r"(?m)^(?:<+|\|+|=+|>+)(?: .*)?$"
OURS = "<"
ANCESTOR = "|"
THEIRS = "="
END = ">"

KEY = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
VERSION_LINE = r"format *="
ANSWER_LINE = rf"{KEY}\.{KEY}\.part\d *= *+[^{{]"  # id.input.part1 = "7"
TIME_LINE = rf"{KEY}(?:\.users\.{KEY})?\.part\d *= *{{"  # id.part1 = { seconds = 2 }
LONE_LINE = rf" *(?:{VERSION_LINE}|{ANSWER_LINE}|{TIME_LINE})"


def marker_of(line: str) -> str | None:
    """Return the character that git's marker is made of, or None for any other line."""
    return line[0] if re.match(MARKER, line) else None


def stands_alone(line: str) -> bool:
    """Say whether the line means the same under any table's header, as `part1 = 7` does not."""
    return re.match(LONE_LINE, line) is not None


def is_record(keys: KeyPath) -> bool:
    """Say whether the keys lead to one part's answer or time."""
    return len(keys) > 1 and re.fullmatch(r"part\d", keys[-1]) is not None
