"""Makes up for a save that comes while a build runs.

The compiler may have read the old text, and yet its output is the newer file, so `make` would never
compile it again. That output is therefore dated back to before the save. No source is touched.
"""

import os
from contextlib import suppress
from itertools import chain
from typing import Self

from aocrun.common.paths import lies_in_cache
from aocrun.common.programs import Command
from aocrun.common.stamps import stamp
from aocrun.core.model import Solution
from aocrun.worker.adopted.built_files import PROGRAM_ENDINGS, is_executable
from aocrun.worker.adopted.includes import headers_of
from aocrun.worker.adopted.own_folders import OwnFolders

BUILT_ENDINGS = (*PROGRAM_ENDINGS, ".o", ".obj", ".a", ".so", ".class", ".jar")
CLOCK_SECONDS = 2  # the coarsest step of a file system's dates


class LateSaves:
    """Surrounds one run of a build, even a stopped one, for the solutions that wait for it."""

    def __init__(self, solutions: list[Solution]) -> None:
        self.sources = {
            source: str(solution.root)
            for solution in solutions
            if isinstance(solution.program, Command)
            for source in solution.program.sources.values()
        }
        self.stamps: dict[tuple[str, str], str] = {}  # by the source, and it or a header of its own
        self.saved: list[str] = []

    def __enter__(self) -> Self:
        for source, root in self.sources.items():
            headers = headers_of(source, OwnFolders(root, source))
            for path in chain([source], *headers):
                self.stamps[source, path] = stamp(path)
        return self

    def __exit__(self, *_: object) -> None:
        for (source, path), then in self.stamps.items():
            if stamp(path) != then and os.path.isfile(path):
                self.saved.append(path)
                date_back(OwnFolders(self.sources[source], source), os.path.getmtime(path))


def date_back(folders: OwnFolders, saved_at: float) -> None:
    """Make each file that was built since that moment older than it."""
    before = saved_at - CLOCK_SECONDS
    for path in folders.files():
        with suppress(OSError):
            if os.path.getmtime(path) >= saved_at and is_built(path, folders.root):
                os.utime(path, (before, before))


def is_built(path: str, root: str) -> bool:
    if lies_in_cache(path, root):  # a tool such as cargo notes when it began, and needs no help
        return False
    return path.endswith(BUILT_ENDINGS) or is_executable(path)
