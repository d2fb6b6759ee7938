"""What a worker asks of the system: a job's memory, and the processes that it leaves behind."""

from __future__ import annotations

import os
import signal
import sys

if sys.platform != "win32":
    import resource

HEADROOM = 16 * 2**20
PR_SET_CHILD_SUBREAPER = 36


def cap_memory(size: int) -> None:
    if sys.platform == "linux":
        # An interpreter that is refused memory may spin for ever. The headroom puts such a one
        # over the cap, where the runner sees it.
        size += size // 8 + HEADROOM
        # Unlike the address-space limit, this one leaves out libraries and untouched reserves.
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or size < hard:
            resource.setrlimit(resource.RLIMIT_DATA, (size, hard))


def uncap_memory() -> None:
    """Make room to describe a failure."""
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


def peak_memory() -> int | None:
    if sys.platform == "win32":
        return None
    return peak_in(resource.getrusage(resource.RUSAGE_SELF))


def peak_in(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def adopt_strays() -> None:
    """On Linux, become the parent of orphans, even those that left the job's process group."""
    if sys.platform == "linux":
        try:
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        except (ImportError, OSError, AttributeError):
            pass


def end_strays(group: int | None = None) -> None:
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
