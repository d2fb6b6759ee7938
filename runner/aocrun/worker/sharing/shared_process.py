"""Runs jobs one after another in this process, for as long as each leaves it as it found it.

Between two jobs, the user's modules are dropped, and with them all that they held. What solutions
often set is put back: the `Restorable` settings, the random generators, and the patterns of `re`.
After any other change, as `baseline.py` sees it, the process ends in the usual way. So it does if
the user's code names a library that is not one of `plain_modules.py`.
"""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from aocrun.common.paths import is_editable
from aocrun.common.protocol import Done, Replies, Request, Send
from aocrun.worker import job
from aocrun.worker.process import memory, processes
from aocrun.worker.sharing.baseline import Baseline
from aocrun.worker.sharing.plain_modules import doubtful_names, may_reach_a_library
from aocrun.worker.solution import data_files, environment, guard, loader
from aocrun.worker.solution.randomness import reseed

SLOW_SECONDS = 0.5  # of the user's code; a process of its own is then a small part of the cost
MOST_GROWTH = 64 << 20  # in memory, which a kept process goes on holding
MOST_FILES = 256  # whose compiled code is kept


class SharedProcess:
    def __init__(self) -> None:
        self.baseline: Baseline | None = None
        self.names: set[str] = set()  # the doubtful ones, of all the user's code so far
        self.most_memory = 0
        self.pid = os.getpid()

    def set_up(self, request: Request, send: Send) -> None:
        """Set the process up for its first job, and note how it then stands."""
        job.set_up(request, send)
        if sys.implementation.name != "cpython":
            return
        processes.set_up_process()  # so that it sees an orphan too
        self.watch_compiling()
        self.baseline = Baseline()
        gc.freeze()  # a collection then looks only at what the job has made

    def watch_compiling(self) -> None:
        """Compile each of the user's files only once, and note the names in it."""
        usual_compile = loader.compile_source

        @lru_cache(MOST_FILES)
        def compile_source(source: bytes, path: str) -> CodeType:
            code = usual_compile(source, path)
            self.names |= doubtful_names(code)
            return code

        loader.compile_source = compile_source
        loader.compile_afresh(is_editable)  # a helper may lie outside the workspace

    def run_next(self, request: Request, send: Send) -> Replies:
        """Run a further job, and return its replies as one, since it is quick or is run again."""
        replies: Replies = {}

        def collect(reply: Replies) -> None:
            if "offer" in reply or "parsed" in reply:
                replies.update(reply)
            else:
                send(reply)

        replies["done"] = job.execute(request, collect, prepare=renew)
        return replies

    def clear_up(self, done: Done) -> bool:
        """Drop what a job has loaded, and return whether the process is fit for another."""
        baseline = self.baseline
        if baseline is None or "error" in done or os.getpid() != self.pid:
            return False
        if may_reach_a_library(self.names, baseline.libraries):
            return False
        if sum_of_seconds(done) > SLOW_SECONDS:
            return False
        peak = memory.peak_memory()
        self.most_memory = self.most_memory or peak + MOST_GROWTH
        if peak > self.most_memory:
            return False
        try:
            # A thread or an exit handler would still need the modules, so this comes first.
            if not baseline.has_same_settings() or not baseline.drop_users_modules():
                return False
            gc.collect()  # their finalizers run now, and not in the next job
            gc.freeze()
            baseline.restorable.restore()
            return baseline.is_unchanged()
        except Exception:  # the solution has broken something that the check uses
            return False


def sum_of_seconds(done: Done) -> float:
    return (done.get("parse_seconds") or 0.0) + (done.get("seconds") or 0.0)


def renew(request: Request, send: Send) -> None:
    """Set up what differs between two jobs of one function."""
    loader.new_root_package(request.root)
    for finder in sys.meta_path:
        if isinstance(finder, guard.Guard):
            finder.request = request
    reseed()
    data_files.start_over()
    if re := sys.modules.get("re"):
        re.purge()
    with suppress(KeyError, OSError):  # as on a full disk
        rewrite(os.environ[environment.REQUEST_VARIABLE], request.encode())


def rewrite(path: str, data: bytes) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(data)
