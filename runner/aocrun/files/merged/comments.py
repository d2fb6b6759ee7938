"""Carries a user's comments over from the old text of a file of records to its new one."""

import contextlib
import re

from aocrun.files.formats import STRING_OR_COMMENT, parse_toml
from aocrun.files.merged.lines import TOP, KeyPath, marker_of, stands_alone

# A line's code runs up to the first `#` that is outside a string.
CODE = rf"(?>(?:(?!#)(?:{STRING_OR_COMMENT}|.))*)"
LINE = rf"(?P<code>{CODE})(?P<comment>#.*)?"

Attached = list[tuple[KeyPath, list[str]]]


class Comments:
    """A file's comments, each attached to the key or the table that it stood by."""

    def __init__(self) -> None:
        self.above: Attached = []
        self.beside: Attached = []
        self.at_end: list[str] = []

    @classmethod
    def read(cls, text: str) -> "Comments":
        """Collect the comments. Those before the first line of code belong to the whole file."""
        comments = cls()
        if "#" not in text:
            return comments
        table = TOP
        is_first = True
        waiting: list[str] = []  # for the next line of code
        for line in re.finditer(LINE, text):
            code = line["code"].strip()
            comment = line["comment"]
            if not code:
                if comment:
                    waiting.append(comment)
                continue
            if marker_of(code):
                continue

            keys = keys_of_line(code, table)
            if code.startswith("["):
                table = keys
            if waiting:
                comments.above.append((TOP if is_first else keys, waiting))
            if comment:
                comments.beside.append((keys, [comment]))
            waiting = []
            is_first = False

        if is_first:
            comments.above.append((TOP, waiting))
        else:
            comments.at_end = waiting
        return comments

    def put_around(self, keys: KeyPath, line: str) -> list[str]:
        """Return the line with its comments above and beside it. Each is given out only once."""
        above = take_comments(self.above, keys)
        beside = take_comments(self.beside, keys)
        return [*above, " ".join([line, *beside])]

    def take_rest(self) -> list[str]:
        """Return the comments whose key is gone, and those that ended the file."""
        return [*take_comments(self.above, TOP), *take_comments(self.beside, TOP), *self.at_end]


def take_comments(attached: Attached, keys: KeyPath) -> list[str]:
    """Remove and return the comments of a key, of the tables around it, and of the keys inside."""
    taken: Attached = []
    for other_keys, lines in list(attached):
        shared = min(len(keys), len(other_keys))
        if keys[:shared] == other_keys[:shared]:
            attached.remove((other_keys, lines))
            # Both sides of a conflict may have a key's comment.
            present = [line for owner, earlier in taken if owner == other_keys for line in earlier]
            taken.append((other_keys, [line for line in lines if line not in present]))
    return [line for _, lines in taken for line in lines]


def keys_of_line(code: str, table: KeyPath) -> KeyPath:
    """Return the keys that a header names, or that an assignment under `table` sets."""
    if code.startswith("["):
        return first_keys(code)
    dotted_key = code.partition("=")[0]
    keys = first_keys(f"{dotted_key}= 0")
    return keys if stands_alone(code) else table + keys


def first_keys(line: str) -> KeyPath:
    """Let the TOML parser take a dotted key apart."""
    value: object = None
    with contextlib.suppress(ValueError):  # a line in the middle of an array has no key
        value = parse_toml(line)
    keys = TOP
    while isinstance(value, dict) and value:
        key = next(iter(value))
        keys = (*keys, key)
        value = value[key]
    return keys
