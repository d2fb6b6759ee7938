"""Notices the saves that bear on one solution."""

import contextlib
import os
import queue
import threading
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

import watchfiles

from aocrun.worker.sources import ABSENT, stamp
from aocrun.workspace.discovery import folders_under

POLL_SECONDS = 0.25


class Events:
    """The paths that the system says have changed. They make `aoc watch` quick, not right."""

    def __init__(self, root: Path, arrived: "queue.SimpleQueue[Path | tuple[str, float]]") -> None:
        self.root, self.arrived = root, arrived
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
        # Where the system gives no events, polling the known files is still there.
        with contextlib.suppress(OSError, RuntimeError):
            while not self.closing.is_set():
                with contextlib.suppress(FileNotFoundError):  # a folder has just gone
                    self.watch_until_a_folder_appears()
        self.watching.set()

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
                self.arrived.put(Path(name))
            if any(kind == kind.added and Path(name).is_dir() for kind, name in changes):
                return


class Saves:
    """Knows the files of the last run, and how they were."""

    def __init__(self, touched: Mapping[str, str | None]) -> None:
        self.touched = touched  # by the run's jobs, as they go
        self.own: dict[str, tuple[str, object]] = {}
        self.read: dict[str, str] = {}
        self.written: set[str] = set()
        self.suffixes: set[str] = set()
        self.began = 0
        self.ended: int | None = 0  # None during a run
        self.idle_since: float | None = None
        self.polled = 0.0

    def begin_run(self, own: Iterable[Path], sources: Iterable[Path]) -> None:
        self.own = {str(path): (stamp(str(path)), version(path)) for path in own}
        self.suffixes = {path.suffix for path in sources} - {".py"}
        self.read, self.began, self.ended = {}, time.time_ns(), None
        self.idle_since = None

    def end_run(self) -> None:
        """A data file counts only from here on: the job's children may have written it."""
        self.learn()
        self.read |= {
            path: stamp(path)
            for path, then in self.touched.items()
            if then and path not in self.read
        }
        self.ended, self.idle_since = time.time_ns(), time.monotonic()

    def learn(self) -> None:
        self.written |= {path for path, then in self.touched.items() if then is None}
        for path, then in self.touched.items():
            if then and path.endswith(".py"):
                self.read.setdefault(path, then)

    def known_file_changed(self) -> bool:
        """An editor that renames leaves a moment with no file, which is no save."""
        self.polled = time.monotonic()
        self.learn()
        for path, then in self.own.items():
            if (now := stamp(path)) != ABSENT and (now, version(Path(path))) != then:
                return True
        others = (item for item in self.read.items() if item[0] not in self.written)
        return any(stamp(path) not in (ABSENT, then) for path, then in others)

    def knows(self, path: Path) -> bool:
        return str(path) in self.own or str(path) in self.touched

    @property
    def poll_is_due(self) -> bool:
        return time.monotonic() - self.polled > POLL_SECONDS

    def may_matter(self, path: Path) -> bool:
        """For a file that no job has read: a helper that was missing, or another language's."""
        since = self.began if path.suffix in self.suffixes else self.ended
        is_code = path.suffix in (".py", *self.suffixes) and not path.name.startswith(".")
        now = version(path) if is_code and str(path) not in self.written else None
        return now is not None and since is not None and now[0] > since


def version(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino
