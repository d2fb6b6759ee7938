"""Ends the processes that a job leaves behind."""

from __future__ import annotations

import os
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36


def adopt() -> None:
    """On Linux, become the parent of orphans, even those that left the job's process group."""
    if sys.platform == "linux":
        try:
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        except (ImportError, OSError, AttributeError):
            pass


def end(group: int | None = None) -> None:
    if group is not None:
        kill(-group)
    while sys.platform == "linux":
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        killed = [pid for pid in children() if kill(pid)]
        if not killed:
            return
        os.waitpid(killed[0], 0)


def kill(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        return False
    return True


def children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            continue
    return found
