"""Reads, spells and writes the rules of `.gitignore` and its like."""

import os
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from aocrun.common.utf16 import is_utf16
from aocrun.core.errors import AocError
from aocrun.files.storage import write_file
from aocrun.files.text import read_bytes, shown

HEADING = "# Added by aoc. To share one of these files, use `git add -f FILE`."
LOCAL_HEADING = (
    b"# Made by aoc for this folder alone. To commit this file, delete its first two lines.\n"
    b"/.gitignore\n"
)


class IgnoreFile:
    """The rules of one file. It may have one for each input, so no question goes through all."""

    def __init__(self, lines: list[str]) -> None:
        self.positions = {rule: number for number, rule in enumerate(lines, start=1)}
        self.exceptions = [rule for rule in lines if rule.startswith("!")]
        self.is_local = lines[:2] == lines_of(LOCAL_HEADING)

    def has_all(self, rules: list[str]) -> bool:
        return all(rule in self.positions for rule in rules)

    def last_position(self, rules: list[str]) -> int:
        """Return the number of the last line that is one of these rules, or 0 if none is."""
        return max((self.positions.get(rule, 0) for rule in rules), default=0)

    def taking_back(self, name: str) -> list[str]:
        """Return the exceptions that may apply to a file of this name."""
        return [rule for rule in self.exceptions if fnmatchcase(name, rule[1:].rpartition("/")[2])]


@cache
def rules_in(path: Path) -> IgnoreFile:
    if os.path.islink(path) or not os.path.isfile(path):
        return IgnoreFile([])
    return IgnoreFile(lines_of(read_bytes(path)))


def lines_of(data: bytes) -> list[str]:
    # To git, the spaces before a rule are part of it.
    return [line.rstrip(b" ").decode(errors="replace") for line in data.splitlines()]


def append_rules(path: Path, rules: list[str], *, unless_present: bool = False) -> bool:
    """Add lines to a `.gitignore` that is to be shared, and say whether it has changed.

    A local one becomes an ordinary one. Every other byte stays.
    """
    before = read_bytes(path) if path.exists() else b""
    was_local = IgnoreFile(lines_of(before)).is_local
    if was_local:
        before = b"".join(before.splitlines(keepends=True)[2:])
    if unless_present or was_local:
        present = {line.removeprefix("/") for line in lines_of(before)}
        rules = [rule for rule in rules if rule.removeprefix("/") not in present]
    if not rules and not was_local:
        return False
    write_rules(path, before, rules)
    return True


def write_rules(path: Path, before: bytes, rules: list[str]) -> None:
    """Write a `.gitignore` that has these bytes, and then the rules."""
    if is_utf16(before):
        raise AocError(utf16_advice(path))
    heading = [] if HEADING in lines_of(before) else [HEADING]
    lines = [*heading, *dict.fromkeys(rules), ""]
    if before and not before.endswith(b"\n"):
        lines.insert(0, "")
    newline = "\r\n" if b"\r\n" in before else "\n"
    write_file(path, before + newline.join(lines).encode(errors="replace"))
    rules_in.cache_clear()


def remove_line(path: Path, rule: str) -> None:
    """Take a rule out of a `.gitignore`. Every other byte stays."""
    lines = read_bytes(path).splitlines(keepends=True)
    write_file(path, b"".join(line for line in lines if lines_of(line) != [rule]))
    rules_in.cache_clear()


def is_saved_as_utf16(path: Path) -> bool:
    return os.path.isfile(path) and is_utf16(read_bytes(path))


def utf16_advice(path: Path) -> str:
    return (
        f"{shown(path)} is saved as UTF-16, which git cannot read, so none of its rules hold.\n"
        "Save it as UTF-8, and run this command again."
    )


def rule_for(path: Path, base: Path) -> str:
    return "/" + as_literal_rule("/".join(path.parts[len(base.parts) :]))


def as_literal_rule(name: str) -> str:
    literal = re.sub(r"[\\*?\[]|^[#!]", r"\\\g<0>", name)
    return re.sub(r"[\r\n]| $", "?", literal)
