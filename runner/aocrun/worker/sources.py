"""Tells the runner which files a job reads and writes, so that it knows when an answer is stale."""

from __future__ import annotations

import io
import os
import stat
import zlib

from aocrun.worker import opening
from aocrun.worker.failure import FOREIGN_FOLDERS, PACKAGE
from aocrun.worker.protocol import Send

ABSENT = "absent"
LARGEST_SUMMED = 2**20
MOST_FILES = 1000
NOT_THE_USERS = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), PACKAGE, "/proc", "/sys", "/dev")
)


def stamp(path: str) -> str:
    """It goes by the contents, since some file systems give two saves the same time."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return "no file"
        if status.st_size > LARGEST_SUMMED:
            return f"{status.st_size} at {status.st_mtime_ns}"
        with io.FileIO(path) as file:  # not `open`, which may be listened to
            return f"{status.st_size} sum {zlib.crc32(file.readall())}"
    except (OSError, ValueError):
        return ABSENT


def is_editable(path: str) -> bool:
    """Whatever is not installed: wider than the workspace, which `users_path` stands for."""
    return not (path.startswith(NOT_THE_USERS) or any(name in path for name in FOREIGN_FOLDERS))


def trace(send: Send) -> None:
    told: set[tuple[str, bool]] = set()

    def notice(name: str, writes: bool) -> None:
        if not is_editable(name) or len(told) > MOST_FILES:
            return
        path = os.path.abspath(name)
        if (path, writes) not in told:
            told.add((path, writes))
            send({"touched": (path, None if writes else stamp(path))})

    opening.listen(notice)
