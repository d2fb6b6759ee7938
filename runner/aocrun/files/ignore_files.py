"""Spells the rules for a private file, and reads and writes `.gitignore` and its like."""

import contextlib
import os
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aocrun.common.utf16 import is_utf16
from aocrun.core.errors import AocError
from aocrun.files.storage import write_file
from aocrun.files.text import read_bytes, shown

HEADING = "# Added by aoc. To share one of these files, use `git add -f FILE`."
LOCAL_HEADING = (
    b"# Made by aoc for this folder alone. To commit this file, delete its first two lines.\n"
    b"/.gitignore\n"
)
LOCAL_FOOTER = "# Add your own rules below. The next time that aoc runs, git takes this file."
# What editors and people name their copies of `.env`.
ENV_COPIES = (".env~", ".env.*", "[#].env#")
EDITORS_COPIES = (".{}.sw?", "{}~", "[#]{}#", "{}.bak")  # of a file with any name
EVERYTHING = ("**",)  # the layout of a folder that is private as a whole
DRAFT_ENDING = ".*.tmp"  # of what `write_file` leaves if it is killed

Lock = Callable[[], contextlib.AbstractContextManager[None]]


class IgnoreFile:
    """The rules of one file. It may have one for each input, so no question goes through all."""

    def __init__(self, lines: list[str]) -> None:
        self.positions = {rule: number for number, rule in enumerate(lines, start=1)}
        self.exceptions = [rule for rule in lines if rule.startswith("!")]
        self.is_local = lines[:2] == lines_of(LOCAL_HEADING)

    def has_users_lines(self) -> bool:
        """Say whether a local file has a line below aoc's own, or one that aoc would not write."""
        end = self.positions.get(LOCAL_FOOTER)
        for line, number in self.positions.items():
            is_below = end is not None and number > end
            if line and (is_below or not line.startswith(("/", "!/", "#"))):
                return True
        return False

    def has_all(self, rules: list[str]) -> bool:
        return all(rule in self.positions for rule in rules)

    def last_position(self, rules: list[str]) -> int:
        """Return the number of the last line that is one of these rules, or 0 if none is."""
        return max((self.positions.get(rule, 0) for rule in rules), default=0)

    def was_added_by_aoc(self, rule: str) -> bool:
        """Say whether the rule stands below aoc's heading."""
        return 0 < self.last_position([HEADING]) < self.last_position([rule])

    def taking_back(self, path: Path, folder: Path) -> list[str]:
        """Return the exceptions that may apply to the file. These rules are the folder's."""
        return [rule for rule in self.exceptions if may_match(rule[1:], path, folder)]


def may_match(rule: str, path: Path, folder: Path) -> bool:
    """Say whether git might apply the rule to the file. Only a no is certain."""
    if not fnmatchcase(path.name, rule.rpartition("/")[2]):
        return False
    if not rule.startswith("/") or "\\" in rule:
        return True
    return fnmatchcase(f"/{path.relative_to(folder).as_posix()}", rule.replace("**/", "*"))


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
        before = b"".join(without_line(before, LOCAL_FOOTER).splitlines(keepends=True)[2:])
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
    present = IgnoreFile(lines_of(before))
    if present.is_local and not present.has_users_lines():
        before = without_line(before, LOCAL_FOOTER)
        lines.insert(-1, LOCAL_FOOTER)
    if before and not before.endswith(b"\n"):
        lines.insert(0, "")
    newline = "\r\n" if b"\r\n" in before else "\n"
    write_file(path, before + newline.join(lines).encode(errors="replace"))
    rules_in.cache_clear()


def remove_line(path: Path, rule: str) -> None:
    """Take a rule out of a `.gitignore`. Every other byte stays."""
    write_file(path, without_line(read_bytes(path), rule))
    rules_in.cache_clear()


def without_line(data: bytes, unwanted: str) -> bytes:
    lines = data.splitlines(keepends=True)
    return b"".join(line for line in lines if lines_of(line) != [unwanted])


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


class Private(NamedTuple):
    """A private file, with what lets its rules cover the others of its kind."""

    path: Path
    folder: Path | None = None
    pattern: str = ""  # of the names, anywhere under `folder`
    layout: tuple[str, ...] = ()  # the patterns of whole paths, from `folder`
    spared: tuple[str, ...] = ()  # the patterns of what `layout` matches, and is no input

    def exact_rule(self, base: Path) -> str:
        return rule_for(self.path, base)

    def rule(self, base: Path) -> str:
        if not self.pattern:
            return self.exact_rule(base)
        if self.folder and base in self.folder.parents and self.folder in self.path.parents:
            return f"{rule_for(self.folder, base)}/**/{self.pattern}"
        return self.exact_rule(base)

    def layout_rules(self, base: Path) -> list[str]:
        """Return the rules for every day's input of the file's layout, if it has one."""
        if not self.layout or self.folder is None:
            return []
        if not self.path.is_relative_to(self.folder) or not self.folder.is_relative_to(base):
            return []
        start = rule_for(self.folder, base).rstrip("/")
        rules = [f"{start}/{pattern}" for pattern in self.layout]
        return rules + [f"!{start}/{pattern}" for pattern in self.spared]

    def rules(self, base: Path) -> list[str]:
        """Return the rules for the file and the others of its kind, as seen from `base`."""
        return self.layout_rules(base) or [self.rule(base)]


def rules_for_copies(file: Private, top: Path, to_be_written: bool) -> list[str]:
    """Return the rules for the copies of `.env`, or for the drafts of what is to be written."""
    if file.path.name == ".env":
        folder = rule_for(file.path.parent, top).rstrip("/")
        return [*(f"{folder}/{copy}" for copy in ENV_COPIES), f"!{folder}/.env.example"]
    if to_be_written:
        return [rule + DRAFT_ENDING for rule in file.rules(top) if not rule.startswith("!")]
    return []


def rules_for_editors_copies(file: Private, top: Path) -> list[str]:
    """Return the rules for the swap and backup files of all inputs of the file's kind."""
    if file.folder is None or file.layout == EVERYTHING:
        return []
    rules = []
    for rule in file.rules(top):
        if not rule.startswith("!"):
            folder, _, name = rule.rpartition("/")
            rules += [f"{folder}/{copy.format(name)}" for copy in EDITORS_COPIES]
    return rules
