"""Caps and measures a job's memory. Where the system has no such cap, the runner watches."""

from __future__ import annotations

import sys

if sys.platform != "win32":
    import resource

HEADROOM = 16 * 2**20


def cap(size: int) -> None:
    if sys.platform == "linux":
        # An interpreter that is refused memory may spin for ever. The headroom puts such a one
        # over the cap, where the runner sees it.
        size += size // 8 + HEADROOM
        # Unlike the address-space limit, this one leaves out libraries and untouched reserves.
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or size < hard:
            resource.setrlimit(resource.RLIMIT_DATA, (size, hard))


def uncap() -> None:
    """Make room to describe a failure."""
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


def peak() -> int | None:
    if sys.platform == "win32":
        return None
    return peak_in(resource.getrusage(resource.RUSAGE_SELF))


def peak_in(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
