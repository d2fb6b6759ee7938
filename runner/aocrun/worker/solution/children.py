"""Hears the Python processes that an adopted file starts, since one of them may print its answer.

Each appends to a log what it prints and when, and whether it has opened the job's input.
"""

from __future__ import annotations

import json
import os
import sys
import time
from contextlib import suppress
from io import FileIO
from typing import Any, NoReturn

from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution import opening
from aocrun.worker.solution.own_imports import without_users_folders

VARIABLE = "_AOCRUN_CHILDREN"  # the log's path, and the paths at which the job's input lies
LARGEST_LOG = 1 << 20  # then it begins again, since answers come at the end
MOST_LINES = 200


class Children:
    """Keeps the log for the job, and reads it."""

    def __init__(self, inputs: list[str]) -> None:
        self.pid = os.getpid()
        self.log = os.devnull
        with suppress(OSError):  # a full disk must not stop the files that start no child
            self.log = temporary_file(b"")
        os.environ[VARIABLE] = json.dumps([self.log, inputs])
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self.after_fork)
        self.plain_execve = os.execve
        os.execv = os.execve = self.execute

    def after_fork(self) -> None:
        if os.getppid() == self.pid:  # a further fork inherits the reporter
            report_to_job()

    def execute(self, path: Any, argv: Any, env: Any = None) -> NoReturn:
        """Stand in for `exec`, after which nobody would be left to read the answer."""
        if os.getpid() != self.pid:
            self.plain_execve(path, argv, os.environ if env is None else env)
        with without_users_folders():
            import subprocess
        sys.stdout.flush()
        raise SystemExit(subprocess.call(argv, executable=os.path.abspath(path), env=env))

    def have_reported(self) -> bool:
        return os.path.getsize(self.log) > 0

    def heard(self, since: float) -> tuple[list[str], bool]:
        """Return the lines that they printed since then, and whether any has opened the input."""
        with FileIO(self.log) as log:
            entries = [json.loads(line) for line in log.readall().split(b"\n")[:-1]]
        printed = "".join(text for moment, text, _ in entries if moment > since)
        any_has_read = any(has_read for _, _, has_read in entries)
        return printed.splitlines()[-MOST_LINES:], any_has_read


class Reporter:
    """Appends to the log for one child."""

    def __init__(self, log: str, inputs: list[str]) -> None:
        self.log = log
        self.inputs = inputs
        self.has_read = False
        self.plain_write = sys.stdout.write
        sys.stdout.write = self.write  # type: ignore[method-assign]
        opening.listen(self.note_open, last=True)

    def write(self, text: str) -> int:
        written = self.plain_write(text)
        self.append(text)
        return written

    def note_open(self, name: str, writes: bool) -> None:
        if writes or self.has_read:
            return
        if os.path.abspath(name) in self.inputs:
            self.has_read = True
            self.append("")

    def append(self, text: str) -> None:
        with suppress(OSError), FileIO(self.log, "a") as log:  # it may have outlived the job
            if log.tell() > LARGEST_LOG:
                log.truncate(0)
            log.write(json.dumps([time.time(), text, self.has_read]).encode() + b"\n")


def report_to_job() -> None:
    """Begin to report, in a child whose prints go where the job's do."""
    with suppress(KeyError, AttributeError):  # the file has replaced its environment or its stream
        Reporter(*json.loads(os.environ[VARIABLE]))
