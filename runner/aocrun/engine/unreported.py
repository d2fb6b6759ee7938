"""Finds the files that a job has written without a word, as by a child process or a C library.

Only their times tell of them, and the user may have saved a file in that time too.
"""

import contextlib
import os
from collections.abc import Container, Iterable
from pathlib import Path
from typing import NamedTuple

from aocrun.common.binaries import contents, is_binary
from aocrun.common.names import has_name
from aocrun.common.paths import folders_up, lies_in_cache
from aocrun.common.programs import Command
from aocrun.common.stamps import UNRELATED
from aocrun.core.model import Solution
from aocrun.engine.builds import may_compile
from aocrun.files.git import recently_written

TICK = 0.02  # seconds by which a file's time may lag behind the clock
COARSE_TICK = 2.0  # where a file system keeps only whole seconds
TOOLS_FOLDERS = (".git", ".aoc", "__pycache__")

Times = dict[Path, float]  # by file, when it was last written


class Span(NamedTuple):
    """The time in which a job ran."""

    start: float
    end: float

    def has(self, moment: float) -> bool:
        tick = COARSE_TICK if moment.is_integer() else TICK
        return self.start - tick <= moment <= self.end


class Search:
    """Serves all the jobs that have ended. It lists each folder once, and asks git once."""

    def __init__(self, began: float) -> None:
        self.began = began - COARSE_TICK  # before the first job
        self.in_folder: dict[str, Times] = {}
        self.for_git: dict[Path, Times] = {}

    def recent(self, root: Path) -> Times:
        """Return the files that git would take, and that have changed since the first job."""
        if root not in self.for_git:
            files = recently_written(root, self.began)
            self.for_git[root] = {path: status.st_mtime for path, status in files.items()}
        return self.for_git[root]

    def written_in(self, spans: list[Span], solution: Solution) -> set[Path]:
        """Return those of the recent files that are of these times. Most runs start no git."""
        root = solution.root
        folders = folders_up(solution.path, root)
        if spans and (root in self.for_git or self.shows_a_write(spans, folders)):
            return within(spans, self.recent(root))
        return set()

    def shows_a_write(self, spans: list[Span], folders: list[str]) -> bool:
        """Say whether one of the folders has a changed file, or a subfolder with a new one."""
        for folder in folders:
            if folder not in self.in_folder:
                self.in_folder[folder] = times_of_entries(folder, since=self.began)
        return any(within(spans, self.in_folder[folder]) for folder in folders)


def within(spans: list[Span], times: Times) -> set[Path]:
    earliest = min(span.start for span in spans) - COARSE_TICK
    recent = [path for path, moment in times.items() if moment >= earliest]
    return {path for path in recent if is_during(spans, times[path])}


def is_during(spans: list[Span], moment: float) -> bool:
    """Say whether one of the jobs was running then."""
    return any(span.has(moment) for span in spans)


def times_of_entries(folder: str, since: float) -> Times:
    times = {}
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(OSError):  # it has gone since
                moment = entry.stat(follow_symlinks=False).st_mtime
                if moment >= since and entry.name not in TOOLS_FOLDERS:
                    times[Path(entry.path)] = moment
    return times


def products_among(paths: Iterable[Path], solution: Solution, read: Container[Path]) -> set[Path]:
    """Return the files that are surely the job's: logs, binaries, and those that its code names."""
    paths = [path for path in paths if not lies_in_cache(str(path), solution.root)]
    paths = [path for path in paths if not UNRELATED.fullmatch(path.name)]  # an editor's, say
    if not paths:
        return set()
    code = code_of(solution)
    own = {path for path in paths if path.suffix == ".log"}
    # One that it was seen to read may be a list of words, which the user has just saved.
    own.update(path for path in paths if path not in read and has_name(code, path.name))
    if not may_compile(solution):  # a compiler's binaries are searched by `built_copies.py`
        own.update(path for path in paths if is_binary(str(path)))
    return own


def code_of(solution: Solution) -> bytes:
    """Return all the text in which it may name a file: its sources, and its command."""
    code = b"\n".join(contents(str(path)) for path in solution.files)
    if isinstance(solution.program, Command):
        code += os.fsencode(" ".join(solution.program.words))
    return code
