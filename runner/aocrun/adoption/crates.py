"""Gives a new Rust day a Cargo.toml, where each day is a crate of its own.

Cargo builds no member of a workspace while one of them lacks it.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from aocrun.core.model import Entry
from aocrun.workspace.discovery import source_of

MANIFEST = "Cargo.toml"
BEFORE_A_TABLE = re.compile(r"(?m)^(?=\[)")
TARGET = re.compile(r"\[+\s*(lib|bin|test|bench|example)\s*\]")
OWN_TABLE = re.compile(r"\[+\s*(package|lib|bin)\s*\]")
KEY_FOR_A_FILE = re.compile(r"(?m)^(default-run|build|readme)\s*=.*\n?")
NAME = re.compile(r"""(?m)^(name\s*=\s*["'])([^"']*)""")
PATH = re.compile(r"""(?m)^(path\s*=\s*["'])([^"']*)""")


def missing_manifest(new: Entry, entries: Iterable[Entry]) -> tuple[Path, str] | None:
    """Return the path and the text of the manifest that the new day needs, after the latest's."""
    days = [each for each in entries if each.path.suffix == ".rs" and each.path != new.path]
    for old in sorted(days, key=lambda each: (each.puzzle.event, each.puzzle.number), reverse=True):
        old_crate = crate_of(old)
        if old_crate is None:
            continue
        if new.path.is_relative_to(old_crate):
            return None
        inner = Path(renumbered(old.path.relative_to(old_crate).as_posix(), old, new))
        if not new.path.match(inner.as_posix()):
            continue
        crate = new.path.parents[len(inner.parts) - 1]
        if crate == new.root or (crate / MANIFEST).exists():
            return None
        tables = BEFORE_A_TABLE.split(source_of(old_crate / MANIFEST))
        return crate / MANIFEST, "".join(adapted(table, old, new, crate) for table in tables)
    return None


def crate_of(entry: Entry) -> Path | None:
    folders = [folder for folder in entry.path.parents if folder.is_relative_to(entry.root)]
    return next((folder for folder in folders if (folder / MANIFEST).is_file()), None)


def adapted(table: str, old: Entry, new: Entry, crate: Path) -> str:
    """Return a table for the new crate, less what needs a file that only the old one has."""
    name = NAME.search(table)
    if table.startswith("[package]") and name and renumbered(name[2], old, new) == name[2]:
        return KEY_FOR_A_FILE.sub("", NAME.sub(rf"\g<1>{own_name(name[2], new)}", table))
    if OWN_TABLE.match(table):
        for key in (NAME, PATH):
            table = key.sub(lambda match: match[1] + renumbered(match[2], old, new), table)
        table = KEY_FOR_A_FILE.sub("", table)
    if not TARGET.match(table):
        return table
    path = PATH.search(table)
    return table if path and crate / path[2] == new.path else ""


def own_name(name: str, new: Entry) -> str:
    """Return the name for a package whose model has no number. A workspace's must all differ."""
    folders = [folder for folder in new.path.parents if folder.is_relative_to(new.root)]
    is_member = any("[workspace]" in source_of(folder / MANIFEST) for folder in folders)
    return new.id if is_member else name


def renumbered(name: str, old: Entry, new: Entry) -> str:
    """Return the name with the new day's number and year in place of the old day's."""
    numbers = {old.puzzle.event: new.puzzle.event, old.puzzle.number: new.puzzle.number}
    is_padded = f"{new.puzzle.number:02}" in re.findall(r"\d+", new.path.as_posix())

    def replace(match: re.Match[str]) -> str:
        if int(match[0]) not in numbers:
            return match[0]
        return str(numbers[int(match[0])]).zfill(len(match[0]) if is_padded else 0)

    return re.sub(r"(?<!part)(?<!part_)(?<!\d)\d+", replace, name)
