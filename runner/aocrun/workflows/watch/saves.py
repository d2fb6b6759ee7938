"""Notices the saves that bear on one solution."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

import watchfiles

from aocrun.puzzles.snapshot import UNRELATED, Snapshot, changed_at
from aocrun.workspace.discovery import folders_under

POLL_SECONDS = 0.25
RENAME_SECONDS = 0.2
RETRY_SECONDS = 2.0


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
        return is_new and not UNRELATED.fullmatch(path.name) and snapshot.may_mean(path)


def version(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino
