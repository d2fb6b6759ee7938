"""Sets up a worker's process, and finds and ends the processes that a job leaves behind."""

from __future__ import annotations

import os
import signal
import sys
import time
from contextlib import suppress

from aocrun.worker.process.memory import USUAL_STACK

PR_SET_CHILD_SUBREAPER = 36
CLEARING_SECONDS = 2.0


def set_up_process(*, adopts_strays: bool = True) -> None:
    """On Linux, become the parent of orphans, even those that left the job's process group."""
    if sys.platform != "linux":
        return
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        libc = ctypes.CDLL(None)
        libc.prctl(PR_SET_CHILD_SUBREAPER, int(adopts_strays), 0, 0, 0)
        # Each thread, a library's too, would take a large stack, and count it against the cap.
        attributes = (ctypes.c_long * 32)()
        libc.pthread_attr_init(attributes)
        libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(USUAL_STACK))
        libc.pthread_setattr_default_np(attributes)


def print_plainly() -> None:
    """Print as the runner reads it, and at once, since a pool's children end without notice."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(  # type: ignore[union-attr]
            encoding="utf-8", errors="backslashreplace", newline="\n", line_buffering=True
        )


def end_strays(group: int | None = None) -> None:
    """End this process's children, and the process group if one is given.

    SIGTERM comes first: a resource tracker outlives that, to remove the others' shared memory.
    """
    if sys.platform == "win32":
        return
    began = time.monotonic()
    while (waited := time.monotonic() - began) < 2 * CLEARING_SECONDS:
        number = signal.SIGTERM if waited < CLEARING_SECONDS else signal.SIGKILL
        strays = children()
        if group:
            strays.append(-group)
        reached = [pid for pid in strays if kill(pid, number)]
        if not reached:
            return
        time.sleep(0.002)


def kill(pid: int, number: int) -> bool:
    """Send a signal, and tell whether anybody was there to get it."""
    try:
        os.kill(pid, number)
    except OSError:
        return False
    return True


def children() -> list[int]:
    """On Linux, reap the children that have ended, and list the others."""
    if sys.platform != "linux":
        return []
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return []
    pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return [pid for pid in pids if parent_of(pid) == os.getpid()]


def parent_of(pid: int) -> int | None:
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat:
            after_name = stat.read().rpartition(b")")[2]  # the state, the parent, and more
        return int(after_name.split()[1])
    except (OSError, IndexError):  # it has ended, or is hidden
        return None


def held() -> list[object] | None:
    """List what a fork would lose or share: threads, open files, shared memory and children."""
    try:
        with open("/proc/self/maps", "rb") as maps:
            shared = [line for line in maps if b" rw-s " in line]
        return [os.listdir("/proc/self/task"), os.listdir("/proc/self/fd"), shared, children()]
    except OSError:
        return None
