"""Tells the runner which files a job reads and writes, so that it knows when an answer is stale."""

from __future__ import annotations

import atexit
import os
import sys
import time

from aocrun.common.paths import is_editable
from aocrun.common.protocol import Send
from aocrun.common.stamps import ABSENT, stamp
from aocrun.worker import opening, system

MOST_FILES = 1000
CLOCK_REALTIME_COARSE = 5
UNSEEN_WRITERS = {"sqlite3", "dbm", "multiprocessing.pool", "concurrent.futures.process"}


def trace(send: Send) -> None:
    tracer = Tracer(send)
    opening.listen(tracer.notice)
    atexit.register(tracer.settle)


class Tracer:
    """A file that the job itself changes, by whatever means, is told of as written."""

    def __init__(self, send: Send) -> None:
        self.send, self.began = send, file_clock()
        self.read: dict[str, str] = {}
        self.written: set[str] = set()

    def notice(self, name: str, writes: bool) -> None:
        if not is_editable(name) or len(self.read) + len(self.written) > MOST_FILES:
            return
        path = os.path.abspath(name)
        if path in self.written:
            return
        if writes or (path not in self.read and self.is_new(path) and self.may_change(path)):
            self.written.add(path)
            self.send({"touched": (path, None)})
        elif path not in self.read:
            self.read[path] = stamp(path)
            self.send({"touched": (path, self.read[path])})

    def settle(self) -> None:
        for path, then in list(self.read.items()):
            is_helper = path.endswith(".py") and then != ABSENT  # only the user edits those
            if not is_helper and self.may_change(path) and stamp(path) != then:
                self.notice(path, True)

    def is_new(self, path: str) -> bool:
        try:
            return self.began <= os.stat(path).st_mtime_ns <= time.time_ns()
        except (OSError, ValueError):
            return False

    def may_change(self, path: str) -> bool:
        """Otherwise a change during the job is the user's."""
        unseen = system.has_had_children() or not UNSEEN_WRITERS.isdisjoint(sys.modules)
        return unseen or bool(self.written) or path in opening.UPDATED


def file_clock() -> int:
    """No file that is written from now on is dated earlier."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(CLOCK_REALTIME_COARSE)
    return time.time_ns()
