"""Gathers the files that jobs load, read and write, and has those with a secret kept from git."""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry, Job, Outcome
from aocrun.engine.held_inputs import input_paths
from aocrun.workspace.root import Workspace, find_workspace


class Use:
    """What one solution's jobs have used."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.paths = {entry.examples_path}
        self.real_texts: set[str] = set()


class UsedFiles:
    """Reviews each version of a file once, and only after the results are out."""

    def __init__(self) -> None:
        self.uses: dict[tuple[str, Path], Use] = {}  # by the puzzle and its solution
        self.reviewed: dict[tuple[str, Path], tuple[int, ...]] = {}  # by the puzzle and the file
        self.workspaces: dict[Path, Workspace] = {}

    def add(self, job: Job, outcome: Outcome) -> None:
        if job.solution.bundled:
            return
        entry = job.solution.entry
        use = self.uses.setdefault((entry.id, entry.path), Use(entry))
        use.paths.update(job.solution.files)
        use.paths.update(map(Path, [*outcome.observed.data_files, *outcome.observed.code_files]))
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
        sizes = self.changed_among(entry, use.paths.difference(places))
        if not sizes:
            return
        if entry.root not in self.workspaces:
            self.workspaces[entry.root] = find_workspace(entry.root)
        workspace = self.workspaces[entry.root]
        if entry.puzzle.site:
            known = KnownInputs(workspace, places, use.real_texts, only=entry.id)
        else:
            known = KnownInputs(workspace, [], only=entry.id)
        review_files(sizes, known, listener)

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
