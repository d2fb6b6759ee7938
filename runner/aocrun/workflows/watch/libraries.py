"""Notices that a run would now get another Python, or other libraries."""

import os
from collections.abc import Iterable

from aocrun.common.paths import is_editable
from aocrun.core.errors import AocError
from aocrun.runs.snapshot import Snapshot, changed_at
from aocrun.workflows.watch.polling import Pace
from aocrun.workspace.root import Workspace

LOOK_SECONDS = 0.2  # between two looks at the libraries' files, if they are few
LOOK_SHARE = 0.002  # of one core


class Libraries:
    """It is asked only while the watch is idle, so that it delays no run."""

    def __init__(self) -> None:
        self.python: str | None = None  # that the workspace had at the last look
        self.snapshot: Snapshot | None = None
        self.files: list[str] = []  # the installed code that the snapshot's run has loaded
        self.acted_on: dict[str, int] = {}  # the changes that the last new run was for
        self.pace = Pace(LOOK_SECONDS, LOOK_SHARE)

    def has_new_python(self, workspace: Workspace, in_use: str) -> bool:
        """Say whether solutions now run in another Python, as after a `.venv` was made."""
        before = self.python
        try:
            self.python = workspace.python()
        except AocError:  # it may be in the making, and the next run says what is wrong
            self.python = None
        return self.python not in (None, before, in_use)

    def take_change(self, snapshot: Snapshot) -> bool:
        """Say whether a library that the run loaded was edited, or any was installed or removed."""
        if snapshot.ended is None:
            return False
        if snapshot is not self.snapshot:
            self.snapshot = snapshot
            self.files = [path for path in snapshot.loaded if not is_editable(path)]

        changes = dict(installations(snapshot))
        if self.pace.is_due():
            with self.pace.working():
                changes |= {path: changed_at(path) for path in self.files}
        changes = {path: moment for path, moment in changes.items() if moment >= snapshot.began}
        for path, moment in changes.items():
            # What changes during two runs in a row may be their own work.
            is_between_runs = moment >= snapshot.ended and moment != self.acted_on.get(path)
            if is_between_runs or path not in self.acted_on:
                self.acted_on = changes
                return True
        return False


def installations(snapshot: Snapshot) -> Iterable[tuple[str, int]]:
    """Yield each folder of libraries, with when something last came or went there."""
    for folder in snapshot.library_folders:
        moment = folder_changed_at(folder)
        is_during_run = snapshot.began <= moment <= (snapshot.ended or moment)
        # Python itself makes that folder, as it first imports a module.
        if not is_during_run or folder_changed_at(os.path.join(folder, "__pycache__")) < moment:
            yield folder, moment


def folder_changed_at(folder: str) -> int:
    try:
        return os.stat(folder).st_mtime_ns
    except OSError:
        return 0
