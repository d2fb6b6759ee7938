"""Notices the saves that bear on one solution, and which solution the user has turned to.

A new file that `aoc new` did not make counts only when it is saved again, since it may be a copy
that an editor's checker will remove in a moment.
"""

import contextlib
import os
import re
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

import watchfiles

from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.snapshot import UNRELATED, Snapshot, changed_at
from aocrun.workspace.caches import last_started
from aocrun.workspace.discovery import folders_under, source_of
from aocrun.workspace.root import Workspace

POLL_SECONDS = 0.25
RENAME_SECONDS = 0.2
RETRY_SECONDS = 2.0
IMPORTABLE = (".py", ".so", ".pyd")
PATIENCE = 50  # times as long as the last scan took, so that a large repo costs little


class FileEvents:
    """The paths that the system says have changed. They make `aoc watch` quick, not right."""

    def __init__(self, root: Path, report: Callable[[Path], None]) -> None:
        self.root, self.report = root, report
        self.watching, self.closing = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.watch, daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        self.watching.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.thread.join()

    def watch(self) -> None:
        while not self.closing.is_set():
            try:
                self.watch_until_a_folder_appears()
            except FileNotFoundError:  # a folder has just gone
                continue
            except (OSError, RuntimeError):  # no events here, or a name that is not UTF-8
                self.watching.set()
                self.closing.wait(RETRY_SECONDS)  # polling finds the saves meanwhile

    def watch_until_a_folder_appears(self) -> None:
        # Named one by one, since watching the root whole would take in its environments.
        folders = [folder for folder, _ in folders_under(self.root)]
        for changes in watchfiles.watch(
            *folders or [self.root],
            watch_filter=None,
            recursive=False,
            step=10,
            debounce=100,
            rust_timeout=30,
            yield_on_timeout=True,
            stop_event=self.closing,
            ignore_permission_denied=True,
        ):
            self.watching.set()
            for _, name in changes:
                self.report(Path(name))
            if any(kind == kind.added and Path(name).is_dir() for kind, name in changes):
                return


class Saves:
    """Says when the last run is out of date, by its snapshot."""

    def __init__(self, root: Path) -> None:
        self.begin_run(Snapshot(root, (), ()))
        self.restless: set[str] = set()  # the files that changed during the run before
        self.polled = 0.0

    def begin_run(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.versions = {path: version(Path(path)) for path in snapshot.own}
        self.missing_since: float | None = None

    def end_run(self) -> bool:
        """Whether to run again. What changes in two runs in a row is taken for their own work."""
        before, self.restless = self.restless, self.snapshot.unsteady
        return bool(self.restless - before)

    def known_file_changed(self) -> bool:
        """A save counts even if it changes nothing."""
        self.polled, snapshot = time.monotonic(), self.snapshot
        saved = (path for path, then in self.versions.items() if version(Path(path)) != then)
        changed = [*snapshot.changed(), *(path for path in saved if path not in snapshot.written)]
        if not changed or any(map(os.path.exists, changed)):
            self.missing_since = None
            return bool(changed)
        # An editor that renames leaves a moment with no file, which is no save.
        self.missing_since = self.missing_since or self.polled
        return self.polled - self.missing_since > RENAME_SECONDS

    @property
    def in_use(self) -> set[str]:
        return {*self.snapshot.stamps, *self.snapshot.written}

    @property
    def poll_is_due(self) -> bool:
        return time.monotonic() - self.polled > POLL_SECONDS

    def may_matter(self, path: Path) -> bool:
        """For a file that no job has read. During a run, that run may have made it."""
        snapshot = self.snapshot
        is_new = snapshot.ended is not None and changed_at(path) >= snapshot.ended
        return is_new and not UNRELATED.fullmatch(path.name) and is_named(path, snapshot)


def is_named(path: Path, snapshot: Snapshot) -> bool:
    """Say whether the run's code names the file. This saves pressing r, and guards nothing."""
    endings = {os.path.splitext(program)[1] for program in snapshot.programs}
    if path.suffix in endings - {".py"}:
        return True  # another language's source
    sources = snapshot.programs.union(name for name in snapshot.stamps if name.endswith(".py"))
    code = "\n".join(source_of(Path(name)) for name in sources)
    if path.suffix in IMPORTABLE:
        module = path.parent.name if path.stem == "__init__" else path.name.partition(".")[0]
        if re.search(rf"\b(import|from)\b.*\b{re.escape(module)}\b", code):
            return True
    return bool(re.search(rf"""["'/\\ ]{re.escape(path.name)}["' ]""", code))


def version(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino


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
