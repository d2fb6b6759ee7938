"""Tells which saves bear on a `command`, a `build` or a part's child, whose reads cannot be seen.

Each save between two runs does. A file that changes during a run may be the run's own work, so it
counts only if it is a source that was there before, and that the run before did not change too.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.binaries import is_binary
from aocrun.common.paths import lies_in_cache
from aocrun.common.programs import Command
from aocrun.common.stamps import UNRELATED
from aocrun.core.model import Solution
from aocrun.runs.snapshot import Snapshot, changed_at, is_own_output

TRAILING_SECONDS = 0.2  # how long after its end a run's output may reach a file, as through `tee`


def reads_unseen(solution: Solution) -> bool:
    """Say whether a `command` or a `build` has a share in the solution's answers."""
    return solution.build is not None or isinstance(solution.program, Command)


class UnseenReads:
    """Judges the changes in the workspace, for one run of such a solution."""

    def __init__(
        self, snapshot: Snapshot, files: Iterable[str], last: "UnseenReads | None"
    ) -> None:
        """`files` are those that the workspace has as the run begins."""
        self.snapshot = snapshot
        self.files = set(files)
        self.source_endings = snapshot.builds.source_endings | {".py"}
        self.generated: set[Path] = set()  # the sources that may be written by each run
        if last:
            last_began = last.snapshot.began
            self.generated = {path for path in last.generated if changed_at(path) >= last_began}

    def is_source(self, path: str | Path) -> bool:
        """Say whether the file is of a kind that holds code."""
        return os.path.splitext(path)[1] in self.source_endings

    def take_change(self, path: Path) -> bool:
        """Take in that a file has changed or gone, and say whether somebody else did that."""
        if self.snapshot.ended is None and not self.is_source(path):
            return False  # unopened, since our look would be taken for the program's read
        if self.is_a_tools_file(path):
            return False
        is_old_source = self.is_source(path) and str(path) in self.files
        moment = changed_at(path)
        if not moment:
            return is_old_source
        if moment < self.snapshot.began:
            return False

        ended = self.snapshot.ended
        trailing = 0 if self.is_source(path) else TRAILING_SECONDS * 1e9
        if ended is not None and moment >= ended + trailing:
            self.generated.discard(path)
            return True

        is_first_time = path not in self.generated
        self.generated.add(path)
        return is_old_source and is_first_time

    def is_a_tools_file(self, path: Path) -> bool:
        """Say whether the file is of a kind that tools write, such as an editor's checker."""
        if UNRELATED.fullmatch(path.name) or path.suffix == ".log":
            return True
        if lies_in_cache(str(path), self.snapshot.root):
            return True
        return is_binary(str(path)) or is_own_output(str(path))
