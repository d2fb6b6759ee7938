"""Tells listeners of the files of `sqlite3` and `dbm`, which C code opens without `open`."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec
from typing import Any, Callable

from aocrun.worker.process.import_hooks import after_import
from aocrun.worker.solution import opening

SHARED_INDEX = "-shm"  # even a reader changes it, and all who have the database open must share it

# By module: its function that opens a database, and the endings of that database's files.
SQLITE = ("connect", ("", "-journal", "-wal", SHARED_INDEX))
OPENERS = {
    "sqlite3": SQLITE,
    "sqlite3.dbapi2": SQLITE,
    "dbm.gnu": ("open", ("",)),
    "dbm.ndbm": ("open", (".db", ".dir", ".pag")),
}
LISTENERS: list[Callable[[str], None]] = []


def listen(listener: Callable[[str], None]) -> None:
    """Have the listener called with each file of a database that is about to be opened."""
    if not LISTENERS:
        sys.meta_path.insert(0, DatabaseFinder())
        for name in OPENERS.keys() & sys.modules.keys():
            watch(sys.modules[name])
    LISTENERS.append(listener)


class DatabaseFinder:
    """Acts as an import hook, so that a solution with no database pays nothing."""

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, watch, path) if name in OPENERS else None


def watch(module: Any) -> None:
    name, endings = OPENERS[module.__name__]
    opener = getattr(module, name, None)  # a user's own file of that name has none
    if opener and not isinstance(opener, opening.Announced):
        setattr(module, name, opening.Announced(opener, Announcer(endings)))


class Announcer:
    """Takes the arguments that a database is opened with, and tells the listeners of its files."""

    def __init__(self, endings: tuple[str, ...]) -> None:
        self.endings = endings

    def __call__(self, database: Any = "", *_: Any, **__: Any) -> None:
        name = os.fsdecode(database)
        if name.startswith("file:"):
            from urllib.parse import unquote, urlsplit

            name = unquote(urlsplit(name).path)
            if sys.platform == "win32":
                name = name.removeprefix("/")  # from before the drive
        if name in ("", ":memory:"):
            return
        for ending in self.endings:
            if ending == SHARED_INDEX and os.path.exists(name + ending):
                continue
            for listener in LISTENERS:
                listener(name + ending)
