"""The files that an attempt's answers rest on, and whether they are still as they were.

It holds what the runner read, all the code that the jobs loaded, and each file that they read.

- Such a file has *changed* if it is code, or if it differs from how the run left it.
- A file is the run's own work if a job opened it for writing, or if it is a build's product.
- Any other change in the workspace is a *suspect*, since a job can read a file unseen.
  A change in a tool's cache, such as cargo's target/, is none.
"""

import os
import stat
import sys
import time
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from aocrun.common.paths import ON_PYTHONPATH, is_editable, lies_in_cache
from aocrun.common.stamps import (
    LIBRARIES,
    LOADED,
    LOOKED,
    READ_AND_WRITTEN,
    UNRELATED,
    UNSEEN,
    stamp,
)
from aocrun.runs.builds import Builds
from aocrun.workspace.discovery import folders_under

LISTING_SECONDS = 0.1  # a shorter run would be slowed by listing the workspace


class Snapshot:
    def __init__(self, root: Path, programs: Iterable[Path], others: Iterable[Path]) -> None:
        """Stamp the files. Do so before anything is read, so that no save can slip in between."""
        self.root = root
        self.began = time.time_ns()
        self.ended: int | None = None  # None until a run has ended, and while another goes on

        # What the runner knows beforehand.
        self.programs = set(map(str, programs))
        self.own = self.programs.union(map(str, others))
        self.stamps = {path: stamp(path) for path in self.own}  # files that jobs read join these

        # What the jobs report.
        self.written: set[str] = set()
        self.loaded: set[str] = set()  # code of which only the time of its last change can tell
        self.library_folders: set[str] = set()
        self.looks: dict[str, str] = {}  # what was seen of a path that was only asked about
        self.unsteady: set[str] = set()  # read, and changed during the run
        self.outputs: dict[str, str] = {}  # how the run left what it wrote, and may have read first
        self.has_unseen_reads = False  # a job has started another program

        # What listing the workspace shows.
        self.listing: dict[str, int] | None = None  # from early in the run
        self.builds = Builds(root, self.programs)

    def learn(self, touched: Mapping[str, str | None]) -> None:
        """Take in a job's files, each with its stamp as it was read, or None if written."""
        if self.listing is None and time.time_ns() - self.began > LISTING_SECONDS * 1e9:
            self.listing = self.list_files()
        for path, then in touched.items():
            if then is None:
                self.written.add(path)
            elif then == READ_AND_WRITTEN:
                self.written.add(path)
                self.stamps.setdefault(path, then)  # it gets its stamp when the run ends
            elif then == LOADED:
                self.loaded.add(path)
            elif then == LIBRARIES:
                self.library_folders.add(path)
            elif then.startswith(LOOKED):
                self.looks[path] = then
            elif then == UNSEEN:
                self.has_unseen_reads = True
            elif path not in self.stamps:
                self.stamps[path] = then
            elif self.stamps[path] != then and path not in self.written:
                self.unsteady.add(path)  # two jobs saw two versions
                if path not in self.own:
                    self.stamps[path] = then

    def note_build(self, before: Mapping[str, int]) -> None:
        """Take in what a build has just written, given the listing from before it."""
        self.builds.note(before, self.list_files())

    def is_settled(self, path: str) -> bool:
        """Say whether a change to the file now is surely not the run's doing."""
        if self.ended is not None:
            return True
        is_code = path in self.own or path.endswith(".py")
        return is_code and path not in self.written

    def begin_run(self) -> None:
        """Start another run. An output that was edited since the last one is in doubt."""
        self.unsteady.update(self.changed_outputs())
        self.ended = None

    def end_run(self) -> None:
        """Stamp the files as the run has left them. From here on, any change is another's."""
        for path, then in self.stamps.items():
            if self.is_settled(path):
                continue
            self.stamps[path] = stamp(path)
            if self.stamps[path] != then and path not in self.written:
                self.unsteady.add(path)
        self.loaded -= {*self.stamps, *self.written}
        self.stamps |= {path: stamp(path) for path in self.loaded if is_editable(path)}
        self.outputs = {path: stamp(path) for path in self.written}
        self.ended = time.time_ns()

    def changed(self, leaving: Container[str] = ()) -> list[str]:
        """List the files that the answers rest on, and that somebody has changed."""
        settled = [path for path in self.stamps if self.is_settled(path) and path not in leaving]
        return [path for path in settled if stamp(path) != self.stamps[path]]

    def changed_outputs(self) -> list[str]:
        return [path for path, then in self.outputs.items() if stamp(path) != then]

    def list_files(self) -> dict[str, int]:
        """Give the time of the last change of each file in the workspace and on PYTHONPATH."""
        listing = {}
        for top in (self.root, *map(Path, ON_PYTHONPATH)):
            for folder, names in folders_under(top):
                for name in names:
                    if not UNRELATED.fullmatch(name):
                        path = os.path.join(folder, name)
                        listing[path] = changed_at(path)
        return listing

    def suspects(self) -> list[str]:
        """List what has changed since the attempt began, and is not known to be its own work."""
        now = self.list_files()
        suspects = {path for path, moment in now.items() if moment >= self.began}
        if self.listing is not None:
            # A deletion, or a folder or link that was moved, leaves no new time on a file.
            for path in {*self.listing, *now}:
                if self.listing.get(path) != now.get(path):
                    suspects.add(path)

        suspects = {path for path in suspects if not lies_in_cache(path, self.root)}
        suspects -= {*self.stamps, *self.written}  # these are compared by their contents
        # Loaded code may lie outside the listing, and has no stamp from before it was loaded.
        suspects |= {path for path in self.loaded if changed_at(path) >= self.began}
        products = self.builds.products
        suspects -= {path for path, made in products.items() if changed_at(path) == made}
        suspects |= {*self.unsteady, *self.changed_outputs()}
        return sorted(path for path in suspects if not is_own_output(path))


def changed_at(path: str | Path) -> int:
    """Return when the file was last changed, or 0 if it is no file.

    A copy or a move may keep the time of the last write, but not this one.
    """
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return 0
    if stat.S_ISDIR(status.st_mode):
        return 0
    if sys.platform == "win32":  # where ctime is when the file was made
        return max(status.st_ctime_ns, status.st_mtime_ns)
    return status.st_ctime_ns


def is_own_output(path: str) -> bool:
    """Say whether aoc itself prints to the file, as after `aoc submit > log.txt`."""
    if not os.path.isfile(path):
        return False
    status = os.stat(path)
    streams = [os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr)]
    return any(os.path.samestat(status, stream) for stream in streams)
