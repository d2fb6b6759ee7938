"""Gathers the files that jobs load, read and write, and has those with a secret kept from git."""

import contextlib
import os
import stat
import time
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.paths import MOST_DATA_FILES
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry, Job, Outcome
from aocrun.engine.held_inputs import input_paths
from aocrun.workspace.root import Workspace, find_workspace

CLOCK_SLACK = 2.0  # seconds by which a file system may round a time down

# By a file into which a secret was written, the solution's stamp then. All engines share it.
warned: dict[Path, str] = {}


class Use:
    """What one solution's jobs have used."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.paths = {entry.examples_path}
        self.written: set[Path] = set()
        self.may_lack_files = False  # a job has reported as many as it can
        self.real_texts: set[str] = set()


class UsedFiles:
    """Reviews each version of a file once, and only after the results are out."""

    def __init__(self) -> None:
        self.uses: dict[tuple[str, Path], Use] = {}  # by the puzzle and its solution
        self.reviewed: dict[tuple[str, Path], tuple[int, ...]] = {}  # by the puzzle and the file
        self.workspaces: dict[Path, Workspace] = {}
        self.began = time.time() - CLOCK_SLACK

    def add(self, job: Job, outcome: Outcome) -> None:
        if job.solution.bundled:
            return
        entry = job.solution.entry
        use = self.uses.setdefault((entry.id, entry.path), Use(entry))
        use.paths.update(job.solution.files)
        use.paths.update(map(Path, [*outcome.observed.data_files, *outcome.observed.code_files]))
        use.written.update(map(Path, outcome.observed.written_files))
        if len(outcome.observed.data_files) >= MOST_DATA_FILES:
            use.may_lack_files = True
        if job.is_real and job.text:
            use.real_texts.add(job.text)

    def review(self, listener: Listener) -> None:
        while self.uses:
            _, use = self.uses.popitem()
            with contextlib.suppress(AocError):  # whatever needs a broken aoc.toml reports it
                self.review_use(use, listener)

    def review_use(self, use: Use, listener: Listener) -> None:
        # These are loaded only now, since the workers start first.
        from aocrun.workspace.holders import review_files
        from aocrun.workspace.known_inputs import KnownInputs

        entry = use.entry
        places = input_paths(entry)
        if use.may_lack_files:
            unreported = set(written_since(self.began, entry.root)) - use.paths
            use.written.update(unreported)
        sizes = self.changed_among(entry, (use.paths | use.written).difference(places))
        if not sizes:
            return
        if entry.root not in self.workspaces:
            self.workspaces[entry.root] = find_workspace(entry.root)
        workspace = self.workspaces[entry.root]
        if entry.puzzle.site:
            known = KnownInputs(workspace, places, use.real_texts, only=entry.id)
        else:
            known = KnownInputs(workspace, [], only=entry.id)

        # A command may run a solution many times, and warns once for each version of it.
        version = stamp(str(entry.path)) if use.written else ""
        written = {path for path in use.written if warned.get(path) != version}
        holders = review_files(sizes, known, listener, written=written)
        warned.update(dict.fromkeys(written.intersection(holders), version))

    def changed_among(self, entry: Entry, paths: Iterable[Path]) -> dict[Path, int]:
        """Return the size of each plain file that has changed since its last review."""
        sizes = {}
        for path in paths:
            try:
                status = os.stat(path)
            except (OSError, ValueError):  # a job may try to open any name
                continue
            version = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if stat.S_ISREG(status.st_mode) and self.reviewed.get((entry.id, path)) != version:
                self.reviewed[entry.id, path] = version
                sizes[path] = status.st_size
        return sizes


def written_since(moment: float, root: Path) -> list[Path]:
    """Sweep for the files that jobs may have written: those that git would take, and are recent."""
    from aocrun.files.git import new_or_changed, repository_of

    if repository_of(root) is None:
        return []
    paths = []
    for path in new_or_changed(root):
        with contextlib.suppress(OSError):  # git lists a deleted file too
            status = os.lstat(path)
            if max(status.st_mtime, status.st_ctime) >= moment:
                paths.append(path)
    return paths
