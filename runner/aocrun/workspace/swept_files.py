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
    """The memo holds only for the same `tokens`. A damaged one is begun afresh.

    It lists the inputs that were sought, and `sources` is a key that changes whenever those may.
    """

    def __init__(self, workspace: Workspace, tokens: str, sources: str) -> None:
        self.workspace = workspace
        self.began = time.time()
        try:
            record = read_record(workspace.state / MEMO)
        except AocError:
            record = {}
        is_whole = isinstance(record.get("files"), dict) and isinstance(record.get("inputs"), list)
        if not is_whole or record.get("tokens") != tokens:
            record = {"files": {}, "inputs": []}
        self.keys = {"tokens": tokens, "sources": sources}
        self.is_current = record.get("sources") == sources
        self.stamps = record["files"]
        self.inputs = set(map(str, record["inputs"]))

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
            record = {**self.keys, "inputs": sorted(self.inputs), "files": stamps}
            write_record(self.workspace.make_state_folder() / MEMO, record)


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
