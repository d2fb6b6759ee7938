"""The files that an attempt's answers rest on, and whether they are still as they were.

It holds what the runner read, all the code that the jobs loaded, and each file that they read.

- Such a file has *changed* if it is code, or if it differs from how the run left it.
- A file is the run's own work if a job opened it for writing, or if it is a build's product.
- Any other change in the workspace is a *suspect*, since a job can read a file unseen.
"""

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from aocrun.common.paths import ON_PYTHONPATH, is_editable
from aocrun.common.stamps import LOADED, stamp
from aocrun.workspace.discovery import folders_under

LISTING_SECONDS = 0.1  # a shorter run would be slowed by listing the workspace
BINARY_PROBE_BYTES = 8000
HEADERS = frozenset({".h", ".hpp"})
# The scratch files of editors and of the desktop, and the files that aoc itself keeps.
UNRELATED = re.compile(
    r"\..*\.sw[a-z]|\.?#.*|.*~|4913|\.DS_Store|\.env|\.gitignore|(answers|timings)\.toml"
)


class Snapshot:
    def __init__(self, root: Path, programs: Iterable[Path], others: Iterable[Path]) -> None:
        """It is made before anything is read, so that no save can slip in between."""
        self.root = root
        self.began = time.time_ns()
        self.ended: int | None = None
        self.programs = set(map(str, programs))
        self.own = self.programs.union(map(str, others))
        self.stamps = {path: stamp(path) for path in self.own}
        self.written: set[str] = set()
        self.loaded: set[str] = set()  # code of which only the time of its last change can tell
        self.unsteady: set[str] = set()  # read, and changed during the run
        self.outputs: dict[str, str] = {}  # how the run left what it wrote, and may have read first
        self.listing: dict[str, int] | None = None  # of the workspace, early in the run
        self.built: dict[str, str] = {}  # the stamp of each file that changed during a build
        self.rebuilt: dict[str, int] = {}  # when a second build changed it too, as it would a log
        self.products: dict[str, int] = {}  # when a build made each of its files

    def learn(self, touched: Mapping[str, str | None]) -> None:
        if self.listing is None and time.time_ns() - self.began > LISTING_SECONDS * 1e9:
            self.listing = self.list_files()
        for path, then in touched.items():
            if then is None:
                self.written.add(path)
            elif then == LOADED:
                self.loaded.add(path)
            elif self.stamps.setdefault(path, then) != then and path not in self.written:
                self.unsteady.add(path)  # two jobs saw two versions
                if path not in self.own:
                    self.stamps[path] = then

    def note_build(self, before: Mapping[str, int]) -> None:
        """Tell a build's products from the user's saves, given the listing from before it.

        Nobody types a binary file, and a text that two builds both wrote alike is no edit.
        """
        earlier = dict(self.built)
        after = self.list_files()
        for path, moment in after.items():
            if moment == before.get(path):
                continue
            self.built[path] = stamp(path)
            if is_binary(path) or earlier.get(path) == self.built[path]:
                self.products[path] = moment
            elif path in earlier:
                self.rebuilt[path] = moment
        if self.built == earlier and any(map(is_binary, earlier)):
            self.accept_by_products(before)
        for path in self.built.keys() - after.keys():  # a build may clear away what it made
            self.products[path] = 0

    def accept_by_products(self, before: Mapping[str, int]) -> None:
        """Take in the notes that make or cargo wrote, once a second build gave the same program.

        Sources stay in doubt, since such a tool misses a save that comes while it compiles.
        """
        sources = HEADERS.union(os.path.splitext(program)[1] for program in self.programs)
        for path in self.built:
            if os.path.splitext(path)[1] not in sources and stamp(path) == self.built[path]:
                self.products.setdefault(path, before.get(path, 0))

    def is_settled(self, path: str) -> bool:
        """Say whether a change to the file now is surely not the run's doing."""
        is_code = path in self.own or path.endswith(".py")
        return self.ended is not None or (is_code and path not in self.written)

    def begin_run(self) -> None:
        self.unsteady.update(self.changed_outputs())
        self.ended = None

    def end_run(self) -> None:
        for path, then in self.stamps.items():
            if not self.is_settled(path):
                self.stamps[path] = stamp(path)
                if self.stamps[path] != then and path not in self.written:
                    self.unsteady.add(path)
        self.loaded -= {*self.stamps, *self.written}
        self.stamps |= {path: stamp(path) for path in filter(is_editable, self.loaded)}
        self.outputs = {path: stamp(path) for path in self.written}
        self.ended = time.time_ns()

    def changed(self) -> list[str]:
        settled = filter(self.is_settled, self.stamps)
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
        before = now if self.listing is None else self.listing
        found = {path for path in now if now[path] >= self.began}
        # A deletion, or a folder or link that was moved, leaves no new time on a file.
        found.update(path for path in {*before, *now} if before.get(path) != now.get(path))
        found -= {*self.stamps, *self.written}  # these are compared by their contents
        found.update(path for path in self.loaded if changed_at(path) >= self.began)
        found -= {path for path, made in self.products.items() if changed_at(path) == made}
        found.update(self.unsteady, self.changed_outputs())
        return sorted(found.difference(own_output(found)))


def is_binary(path: str) -> bool:
    if not os.path.isfile(path):  # to open a named pipe would wait for ever
        return False
    with contextlib.suppress(OSError), open(path, "rb") as file:
        return b"\0" in file.read(BINARY_PROBE_BYTES)
    return False


def changed_at(path: str | Path) -> int:
    """A copy or a move may keep the time of the last write, but not this one."""
    with contextlib.suppress(OSError, ValueError):
        status = os.stat(path)
        if not os.path.isdir(path):
            return max(status.st_ctime_ns, status.st_mtime_ns if sys.platform == "win32" else 0)
    return 0


def own_output(paths: Iterable[str]) -> list[str]:
    """Pick the files that aoc itself prints to, as after `aoc submit > log.txt`."""
    streams = [os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr)]
    files = (path for path in paths if os.path.isfile(path))
    return [path for path in files if any(os.path.samestat(os.stat(path), s) for s in streams)]
