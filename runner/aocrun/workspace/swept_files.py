"""Remembers which version of each file a sweep has read, so that none is read twice."""

import contextlib
import os
import time
from pathlib import Path

from aocrun.common.stamps import CLOCK_SLACK
from aocrun.core.errors import AocError
from aocrun.files.formats import read_record, write_record
from aocrun.workspace.root import Workspace

MEMO = "swept.json"

Statuses = dict[Path, os.stat_result]


class Swept:
    """The memo holds only while the same things are `sought`. A damaged one is begun afresh."""

    def __init__(self, workspace: Workspace, sought: str) -> None:
        self.workspace = workspace
        self.sought = sought
        self.began = time.time()
        try:
            record = read_record(workspace.state / MEMO)
        except AocError:
            record = {}
        self.is_current = record.get("sought") == sought and isinstance(record.get("files"), dict)
        self.stamps = record["files"] if self.is_current else {}

    def has(self, path: Path, status: os.stat_result) -> bool:
        return bool(self.stamps.get(str(path)) == stamp_of(status))

    def save(self, files: Statuses) -> None:
        # A file that was only just written may change again, and keep its stamp.
        stamps = {
            str(path): stamp_of(status)
            for path, status in files.items()
            if abs(self.began - status.st_mtime) > CLOCK_SLACK
        }
        if self.is_current and stamps == self.stamps:
            return
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            record = {"sought": self.sought, "files": stamps}
            write_record(self.workspace.make_state_folder() / MEMO, record)


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
