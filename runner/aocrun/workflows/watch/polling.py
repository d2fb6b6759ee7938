"""Finds changed files by looking at them again and again, which works on every system.

The system's own file events are not used: they get lost on some file systems, take standard input
away on macOS, and keep folders from being renamed on Windows.
"""

import contextlib
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from aocrun.workspace.discovery import folders_under

GLANCE_SECONDS = 0.1  # between two looks at the sources and folders, in a small workspace
WALK_SECONDS = 0.25  # between two looks at every file, in a small workspace
GLANCE_SHARE = 0.002  # of one core, which a larger workspace keeps to by looking less often
WALK_SHARE = 0.001

Version = tuple[int, int, int]  # a file's time of last writing, its inode and its size


def version(path: str | Path) -> Version | None:
    """Return a value that changes when the file is saved, or None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ino, status.st_size


class Pace:
    """Spaces out a piece of work, so that it takes no more than its share of a core."""

    def __init__(self, least_seconds: float, share: float) -> None:
        self.least_seconds = least_seconds
        self.share = share
        self.costs: deque[float] = deque(maxlen=3)
        self.due_at = 0.0

    def is_due(self) -> bool:
        """Say whether it is time to do the work again."""
        return time.monotonic() >= self.due_at

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """Time the work, and set when it is due next."""
        began = time.perf_counter()
        yield
        self.costs.append(time.perf_counter() - began)
        cost = min(self.costs)  # the others may include a wait for a busy machine
        self.due_at = time.monotonic() + max(self.least_seconds, cost / self.share)


class FileTree:
    """Tells which files under some folders have changed, appeared or gone.

    A *glance* looks only at the source files and the folders, and lists a folder that has changed.
    A *walk* looks at every file, so it comes less often.
    """

    def __init__(self, top: Path) -> None:
        self.tops = [top]
        self.files: dict[str, Version | None] = {}
        self.folders: dict[str, Version | None] = {}
        self.endings: tuple[str, ...] = ()
        self.sources: list[str] = []  # the files that have one of those endings
        self.glances = Pace(GLANCE_SECONDS, GLANCE_SHARE)
        self.walks = Pace(WALK_SECONDS, WALK_SHARE)
        self.came_or_went = False  # some file did; whoever acts on that sets it back
        self.walk()
        self.came_or_went = False

    def add_top(self, top: Path) -> None:
        """Look under this folder too, from now on."""
        if top not in self.tops:
            self.tops.append(top)
            self.walk()

    def set_source_endings(self, endings: tuple[str, ...]) -> None:
        """Take the files with these endings for the source files."""
        self.endings = endings
        self.sources = [path for path in self.files if path.endswith(endings)]

    def changes(self) -> set[Path]:
        """Return the files that have changed, by a glance, and by a walk too if one is due."""
        changed = self.glance()
        if self.walks.is_due():
            changed.update(self.walk())
        return changed

    def glance(self) -> set[Path]:
        """Return the sources that have changed, and what is new in a folder that has changed."""
        with self.glances.working():
            changed = self.update(self.sources)
            for folder in list(self.folders):
                now = version(folder)
                if now != self.folders[folder]:
                    self.folders[folder] = now
                    changed.update(self.update(self.list_files(Path(folder))))
            if changed:
                self.set_source_endings(self.endings)
        return changed

    def walk(self) -> set[Path]:
        """List every folder anew, and return every file that has changed."""
        with self.walks.working():
            self.folders = {}
            listed = []
            for top in self.tops:
                listed += self.list_files(top)
            changed = self.update({*self.files, *listed})
            self.files = {path: self.files.get(path) for path in listed}
            self.set_source_endings(self.endings)
        return changed

    def list_files(self, top: Path) -> list[str]:
        """Return the files under the folder, and record the version of each folder on the way."""
        listed = []
        for folder, names in folders_under(top):
            self.folders[str(folder)] = version(folder)
            listed += [os.path.join(folder, name) for name in names]
        return listed

    def update(self, paths: Iterable[str]) -> set[Path]:
        """Record the version of each of these files, and return those that have a new one."""
        changed = set()
        for path in paths:
            now = version(path)
            if now != self.files.get(path):
                if now is None or self.files.get(path) is None:
                    self.came_or_went = True
                self.files[path] = now
                changed.add(Path(path))
        return changed
