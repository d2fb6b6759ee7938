"""Tells which solution the user has turned to: the one just saved, or the one `aoc new` made.

A new file that `aoc new` did not make counts only when it is saved again, since it may be a copy
that an editor's checker will remove in a moment.
"""

import contextlib
import os
import time
from collections.abc import Iterable
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.puzzles.catalog import Catalog
from aocrun.workflows.watch.saves import POLL_SECONDS, version
from aocrun.workspace.caches import last_started
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.root import Workspace

PATIENCE = 50  # times as long as the last scan took, so that a large repo costs little


class Days:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.entries = {entry.path: entry for entry in Catalog(workspace).entries}
        self.lasting = set(self.entries)  # these may vanish for a moment, as an editor saves them
        self.versions: dict[Path, object] = {}
        self.started = last_started(workspace)
        self.next_scan = 0.0
        self.changed(self.scan())

    def scan(self) -> set[Path]:
        """Every file that may be a solution, since events can be missed."""
        root, began = self.workspace.root, time.monotonic()
        endings = (".py", *{path.suffix for path in self.entries})
        folders = folders_under(root if self.workspace.settings.adopted else root / "solutions")
        found = {top / name for top, names in folders for name in names if name.endswith(endings)}
        self.next_scan = began + max(POLL_SECONDS, PATIENCE * (time.monotonic() - began))
        return found | self.versions.keys()

    def changed(self, paths: Iterable[Path]) -> dict[Path, bool]:
        """Those that have, and whether each was there before."""
        found = {}
        for path in paths:
            now = None
            with contextlib.suppress(OSError):  # a file that is being made is empty at first
                now = version(path) if os.path.getsize(path) else None
            before = self.versions.pop(path, None)
            if now is not None:
                self.versions[path] = now
                if now != before:
                    found[path] = before is not None or path in self.lasting
        return found

    def turned_to(self, paths: set[Path], in_use: set[str]) -> Entry | None:
        """`paths` have had an event. A file that the last run used belongs to that run."""
        if not paths and time.monotonic() < self.next_scan:
            return None
        endings = {".py", *(path.suffix for path in self.entries)}
        files = {path for path in paths if path.suffix in endings} if paths else self.scan()
        changed = self.changed(files)
        started, before = last_started(self.workspace), self.started
        self.started = started
        others = [path for path in changed if str(path) not in in_use]
        if not others and started == before:
            return None
        was_empty = not any(map(os.path.exists, self.entries))
        with contextlib.suppress(AocError):  # the next run reports a broken aoc.toml
            self.workspace = self.workspace.reread()
            self.entries = {entry.path: entry for entry in Catalog(self.workspace).entries}
        saved: list[Path] = []
        if started and started != before:
            saved = [started[0]]
        elif changed:
            newest = max(map(saved_at, changed))  # a formatter may have been through them all
            saved = [p for p in others if (changed[p] or was_empty) and saved_at(p) == newest]
        self.lasting.update(saved)
        return next(filter(None, map(self.entries.get, saved)), None)


def saved_at(path: Path) -> int:
    return (version(path) or (0,))[0]
