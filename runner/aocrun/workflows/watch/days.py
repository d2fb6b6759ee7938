"""Tells which solution the user has turned to, by the saves of any of its files of code.

The rules, in order:
1. It is the one that `aoc new` has just been run for, or the one that the watch left only because
   its file was gone, once that is back.
2. Otherwise it is the one changed last, since a formatter may have been through them all. A save
   that changes no byte is no turn, since an editor may save all that is open.
3. A file that the last run used belongs to that run, so saving it is no turn.
4. A new file counts only when it is saved again, since it may be a copy that an editor's checker
   will remove in a moment. The first solution of a workspace counts at once, and so does one
   that comes back when none was left.
5. What git writes, as in a pull or a checkout, is no turn.
"""

import contextlib
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files import checkouts
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.builds import HEADERS
from aocrun.workflows.watch.polling import FileTree, Version, version
from aocrun.workflows.watch.saves import has_contents
from aocrun.workspace.caches import last_started
from aocrun.workspace.root import Workspace

STARTING_SECONDS = 10  # how long `aoc new` is waited for, since it may have been killed


class Days:
    """Knows the workspace's solutions, and the version in which it last saw each."""

    def __init__(self, workspace: Workspace, tree: FileTree) -> None:
        self.workspace = workspace
        self.tree = tree
        self.entries: dict[Path, Entry] = {}  # by each of their files of code
        self.own_files: set[Path] | None = None  # listed once they are asked for
        self.read_catalog()
        self.lasting = set(self.entries)  # these may vanish for a moment, as an editor saves them
        self.started = last_started(workspace)
        self.awaited: Path | None = None  # the file that was gone, by rule 1
        self.undecided: dict[Path, bool] = {}  # saves that git may have made, while it is at work

        # Of the files that may be solutions, as each was last saved.
        self.versions: dict[Path, Version | None] = {
            Path(source): version(source) for source in tree.sources if has_contents(source)
        }
        self.stamps = {path: stamp(str(path)) for path in self.entries}

    def is_being_started(self) -> bool:
        """Say whether `aoc new` is still writing a puzzle's files."""
        start = last_started(self.workspace)
        if start is None or not start.is_busy:
            return False
        return abs(time.time() - start.at) < STARTING_SECONDS

    def turned_to(self, changed: set[Path], in_use: set[str]) -> Entry | None:
        """Return the solution that the user has turned to, given the files that have changed."""
        was_known = self.undecided | self.record_saves(changed)
        self.undecided = {}
        others = [path for path in was_known if str(path) not in in_use]
        newly_started = self.take_newly_started() or self.take_returned(changed)
        if not others and newly_started is None:
            return None
        if newly_started is None and checkouts.is_at_work(self.workspace.root):
            self.undecided = was_known
            return None

        had_no_solution = not any(path.exists() for path in self.entries)
        with contextlib.suppress(AocError):  # the next run reports a broken aoc.toml
            self.workspace = self.workspace.reread()
            self.read_catalog()

        if newly_started:
            turns = [newly_started]
        else:
            turns = self.turns_among(others, was_known, had_no_solution=had_no_solution)
        self.lasting.update(turns)
        for path in turns:
            if path in self.entries:
                return self.entries[path]
        return None

    def turns_among(
        self, paths: list[Path], was_known: dict[Path, bool], *, had_no_solution: bool
    ) -> list[Path]:
        """Pick those that are turns by rules 2, 4 and 5. `was_known` has every saved file."""
        saved = list(was_known)
        by_git = {} if had_no_solution else checkouts.written_by_git(self.workspace.root, saved)
        newest = max((saved_at(path) for path in saved if path not in by_git), default=None)
        edited = [path for path in paths if path not in by_git]
        saved_last = [path for path in edited if saved_at(path) == newest]
        return [path for path in saved_last if was_known[path] or had_no_solution]

    def owns(self, path: Path) -> bool:
        """Say whether the file is some day's code, input or examples."""
        if self.own_files is None:
            self.own_files = set(files_of_days(self.catalog))
        return path in self.own_files

    def forget_contents(self) -> None:
        """Have a solution that comes back count as saved, even if no byte of it has changed."""
        self.stamps.clear()

    def read_catalog(self) -> None:
        """List the solutions anew, and tell the tree what kinds of file they are."""
        self.catalog = Catalog(self.workspace)
        listed = self.catalog.entries
        self.entries = {path: entry for entry in listed for path in entry.other_files}
        self.entries |= {entry.path: entry for entry in listed}
        self.own_files = None
        self.endings = {".py", *(path.suffix for path in self.entries)}
        self.tree.set_source_endings((*self.endings, *HEADERS))

    def record_saves(self, paths: Iterable[Path]) -> dict[Path, bool]:
        """Return those that may be solutions and have changed, and whether each was known."""
        was_known = {}
        for path in paths:
            if path.suffix not in self.endings:
                continue
            before = self.versions.pop(path, None)
            if not has_contents(path):  # a file that is being made is empty at first
                continue
            self.versions[path] = version(path)
            if self.versions[path] == before:
                continue
            contents_before = self.stamps.get(path)
            self.stamps[path] = stamp(str(path))
            is_known = before is not None or path in self.lasting
            if not is_known or self.stamps[path] != contents_before:
                was_known[path] = is_known
        return was_known

    def take_newly_started(self) -> Path | None:
        """Return the solution that `aoc new` was run for since the last call, if any."""
        before = self.started
        self.started = last_started(self.workspace)
        if self.started is None or self.started == before or self.started.is_busy:
            return None
        return self.started.solution

    def take_returned(self, changed: set[Path]) -> Path | None:
        """Return the awaited file, if it has just come back."""
        awaited = self.awaited
        if awaited is None or awaited not in changed or not has_contents(awaited):
            return None
        self.awaited = None
        return awaited


def files_of_days(catalog: Catalog) -> Iterator[Path]:
    """Yield each day's inputs and examples, and the code of its later parts and its variants."""
    for entry in catalog.entries:
        yield from (entry.input_path, entry.examples_path, *entry.part_inputs.values())
    if repo := catalog.repo:
        for place in [*repo.places.values(), *repo.variant_places]:
            yield from (repo.root / path for path in place.all_paths(repo.root))


def saved_at(path: Path) -> int:
    """Return when the file was last written, or 0 if it is gone."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
