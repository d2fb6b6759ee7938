"""Passes Ctrl-Z on to the jobs, which are in sessions of their own and would not get it."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Collection, Iterator

from aocrun.engine.process import Worker


@contextlib.contextmanager
def suspending(busy: Collection[Worker]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def signal_jobs(number: int) -> None:
        for pid in filter(None, (worker.pid for worker in busy)):
            with contextlib.suppress(OSError):
                os.killpg(pid, number)

    def suspend(*_: object) -> None:
        signal_jobs(signal.SIGSTOP)
        since = time.monotonic()
        signal.signal(signal.SIGTSTP, before)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        for worker in busy:
            worker.deadline += time.monotonic() - since
        signal_jobs(signal.SIGCONT)

    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
