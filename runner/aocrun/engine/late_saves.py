"""Makes up for a save that comes while a build runs.

The compiler may have read the old text, and yet its output is the newer file, so `make` would never
compile it again. That output is therefore dated back to before the save.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.paths import lies_in_cache
from aocrun.common.programs import Command
from aocrun.common.stamps import stamp
from aocrun.core.model import Solution
from aocrun.worker.adopted.built_files import PROGRAM_ENDINGS, TRANSLATED_ENDINGS, is_executable
from aocrun.worker.adopted.includes import headers_of
from aocrun.worker.adopted.own_folders import OwnFolders

BUILT_ENDINGS = (*PROGRAM_ENDINGS, ".o", ".obj", ".a", ".so", ".class", ".jar")
HEADER_ENDINGS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp")
MODULE_ENDINGS = (*COMPILED_ENDINGS, *TRANSLATED_ENDINGS, *HEADER_ENDINGS)
CLOCK_STEP_NS = 2 * 10**9  # the coarsest step of a file system's dates


class LateSaves:
    """Surrounds each run of a build, even a stopped one, for the solutions that wait for it."""

    def __init__(self, solutions: list[Solution]) -> None:
        self.sources = {
            source: str(solution.root)
            for solution in solutions
            if isinstance(solution.program, Command)
            for source in solution.program.sources.values()
        }
        self.code: dict[str, set[str]] = {}  # by the source, the files that it may be built from
        self.stamps: dict[str, str] = {}
        self.saved: set[str] = set()  # during the last run

    def __enter__(self) -> Self:
        for source, root in self.sources.items():
            folders = OwnFolders(root, source)
            # A module that changed in the last run too would be the build's own work.
            modules = set(modules_in(folders)) - self.saved
            self.code[source] = modules.union([source], *headers_of(source, folders))
        self.stamps = {path: stamp(path) for path in set().union(*self.code.values())}
        return self

    def __exit__(self, *_: object) -> None:
        self.saved = {
            path
            for path, then in self.stamps.items()
            if stamp(path) != then and os.path.isfile(path)
        }
        for source, code in self.code.items():
            if saves := dates_of(code & self.saved):
                date_back(OwnFolders(self.sources[source], source), min(saves), dates_of(code))


def modules_in(folders: OwnFolders) -> Iterator[str]:
    """Yield the files of code that a compiler may read, but for other days'."""
    for path in folders.files():
        stem, ending = os.path.splitext(os.path.basename(path))
        is_code = ending in MODULE_ENDINGS and not folders.is_another_days(stem)
        if is_code and not lies_in_cache(path, folders.root):
            yield path


def dates_of(paths: set[str]) -> list[int]:
    dates = []
    for path in paths:
        with suppress(OSError):
            dates.append(os.stat(path).st_mtime_ns)
    return dates


def date_back(folders: OwnFolders, saved_at: int, code_dates: list[int]) -> None:
    """Make each file that was built since that moment older than it, but not than earlier code."""
    before = max([saved_at - CLOCK_STEP_NS, *(date for date in code_dates if date < saved_at)])
    for path in folders.files():
        with suppress(OSError):
            if os.stat(path).st_mtime_ns >= saved_at and is_built(path, folders.root):
                os.utime(path, ns=(before, before))


def is_built(path: str, root: str) -> bool:
    if lies_in_cache(path, root):  # a tool such as cargo notes when it began, and needs no help
        return False
    return path.endswith(BUILT_ENDINGS) or is_executable(path)
