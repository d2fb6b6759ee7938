"""Gathers the files that jobs load, read and write, and has those with a secret kept from git."""

import contextlib
import os
import stat
import time
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.programs import Adopted, Command
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry, Job, Outcome, Solution
from aocrun.engine.held_inputs import input_paths
from aocrun.engine.unreported import Search, Span, products_among
from aocrun.workspace.root import Workspace, find_workspace
from aocrun.workspace.saved_output import note_prints

# By a file into which a secret was written, the solution's stamp then. All engines share it.
warned: dict[Path, str] = {}


class Use:
    """What one solution's jobs have used."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.paths = {solution.entry.examples_path}
        self.written: set[Path] = set()
        self.real_texts: set[str] = set()
        self.caches: set[Path] = set()  # that a job on a real input has sought and then written
        self.sought: set[Path] = set()  # that such a job has sought, and found
        # Of the jobs on a site's real input:
        self.spans: list[Span] = []
        self.products: set[Path] = set()  # the files that they have written

    def add_unreported(self, search: Search) -> None:
        """Take in the files of which only their times tell."""
        changed = search.written_in(self.spans, self.solution)
        own = products_among(changed, self.solution, read=self.paths)
        self.products.update(own)
        self.written.update(own)
        self.paths.update(changed)


def caches_written(job: Job, outcome: Outcome) -> set[str]:
    """Return the files that stay, and that the job wrote after it had sought them."""
    observed = outcome.observed
    if job.is_undone:
        return set()
    if isinstance(job.solution.program, Command):  # whose looks are unseen
        return observed.written_files.intersection(observed.found_files)
    return observed.written_files.difference(observed.outputs)


def self_contained_files(solution: Solution, places: Iterable[Path]) -> list[Path]:
    """Return the files that read no input, if their day has none that could be searched for."""
    from aocrun.workspace.inputs import text_if_input

    program = solution.program
    if not (solution.puzzle.site and solution.entry.holds_input and isinstance(program, Adopted)):
        return []
    if any(map(text_if_input, places)):
        return []
    return [Path(file["path"]) for file in program.files if file["input"]["reads_nothing"]]


class UsedFiles:
    """Reviews each version of a file once, and only after the results are out."""

    def __init__(self) -> None:
        self.uses: dict[tuple[str, Path], Use] = {}  # by the puzzle and its solution
        self.reviewed: dict[tuple[str, Path], tuple[int, ...]] = {}  # by the puzzle and the file
        self.workspaces: dict[Path, Workspace] = {}
        self.began = time.time()

    def add(self, job: Job, outcome: Outcome, started: float) -> None:
        """Take in a job that has just ended. `started` is by the clock that files go by."""
        if job.solution.bundled:
            return
        entry = job.solution.entry
        use = self.uses.setdefault((entry.id, entry.path), Use(job.solution))
        use.paths.update(job.solution.files)
        use.paths.update(map(Path, [*outcome.observed.data_files, *outcome.observed.code_files]))
        use.written.update(map(Path, outcome.observed.written_files))
        if job.is_real and job.text:
            use.real_texts.add(job.text)
            use.caches.update(map(Path, caches_written(job, outcome)))
            use.sought.update(map(Path, outcome.observed.sought_files))
        if job.is_real and job.text and entry.puzzle.site:
            use.spans.append(Span(started, time.time()))
            use.products.update(map(Path, outcome.observed.written_files))
            note_prints(entry, input_paths(entry), job.text, outcome)

    def review(self, listener: Listener) -> None:
        search = Search(self.began)
        while self.uses:
            _, use = self.uses.popitem()
            with contextlib.suppress(AocError):  # whatever needs a broken aoc.toml reports it
                self.review_use(use, search, listener)

    def review_use(self, use: Use, search: Search, listener: Listener) -> None:
        # These are loaded only now, since the workers start first.
        from aocrun.workspace.holders import review_files
        from aocrun.workspace.known_inputs import KnownInputs

        entry = use.solution.entry
        places = input_paths(entry)
        use.add_unreported(search)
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
        pasted = self_contained_files(use.solution, places)
        holders = review_files(sizes, known, listener, written=written, self_contained=pasted)
        warned.update(dict.fromkeys(written.intersection(holders), version))
        if products := (use.products | use.caches).intersection(sizes).difference(holders):
            from aocrun.workspace.products import keep_products_private

            text = min(use.real_texts, key=len)
            keep_products_private(workspace, products, text, listener, use.caches)
        if sought := (use.sought - use.written).intersection(sizes).difference(holders):
            from aocrun.workspace.products import keep_found_caches_private

            keep_found_caches_private(workspace, sought, listener)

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
