"""Limits and measures a job's memory, and sizes its stack."""

from __future__ import annotations

import os
import sys

if sys.platform == "win32":
    import ctypes
else:
    import resource

LARGE_STACK = 256 << 20
USUAL_STACK = 8 << 20


def hard_limit(cap: int, machine: int) -> int:
    """Return the limit that saves the machine if the runner, which enforces the cap, stands still.

    It counts memory that is reserved and never touched, so it cannot stand at the cap itself.
    """
    return max(cap + cap // 8, machine - machine // 8)


def cap_memory(cap: int) -> None:
    if sys.platform == "linux":
        machine = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        size = hard_limit(cap, machine)
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or size < hard:
            resource.setrlimit(resource.RLIMIT_DATA, (size, hard))


def uncap_memory() -> None:
    """Make room to describe a failure."""
    if sys.platform == "linux":
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


def resize_stack(old: int, new: int) -> None:
    """Size the stack of the processes that this one starts, unless the user has asked for more."""
    if sys.platform == "linux":
        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        if soft == resource.RLIM_INFINITY or soft > old:
            return
        size = new if hard == resource.RLIM_INFINITY else min(hard, new)
        resource.setrlimit(resource.RLIMIT_STACK, (size, hard))


if sys.platform == "win32":

    def peak_memory() -> int:
        # PROCESS_MEMORY_COUNTERS: two counts of 32 bits, and then the peak working set.
        counters = (ctypes.c_size_t * 10)()
        own = ctypes.c_void_p(-1)
        ctypes.WinDLL("psapi").GetProcessMemoryInfo(own, counters, ctypes.sizeof(counters))
        return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])

else:

    def peak_memory() -> int:
        return peak_in(resource.getrusage(resource.RUSAGE_SELF))

    def peak_in(usage: resource.struct_rusage) -> int:
        unit = 1 if sys.platform == "darwin" else 1024
        return usage.ru_maxrss * unit
