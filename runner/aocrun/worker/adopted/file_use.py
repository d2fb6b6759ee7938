"""Sees whether another program reads a file, whatever its language."""

from __future__ import annotations

import io
import os
import select
import sys
from typing import Callable

LONG_AGO_NS = 10**18  # in 2001, which every file system can hold
IN_OPEN = 0x20  # of <sys/inotify.h>

Witness = Callable[[], bool]  # says whether the file has been used since the witness was made


def witness_for_copy(path: str) -> Witness | None:
    """Return a witness that goes by the time of access, or None if a read does not move that.

    It sets that time, so the file must be our own.
    """

    def turn_back() -> None:
        os.utime(path, ns=(LONG_AGO_NS, os.stat(path).st_mtime_ns))

    def was_read() -> bool:
        return os.stat(path).st_atime_ns != LONG_AGO_NS

    turn_back()
    with io.FileIO(path) as file:
        file.read(1)
    if not was_read():
        return None
    turn_back()
    return was_read


def witness_for_users_file(path: str) -> Witness | None:
    """Return a witness that leaves the file untouched, or None if the system has none."""
    if sys.platform != "linux":
        return None
    try:
        import ctypes
    except ImportError:  # a Python may be built without it
        return None

    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_CLOEXEC)
    if events < 0 or libc.inotify_add_watch(events, os.fsencode(path), IN_OPEN) < 0:
        return None
    return lambda: bool(select.select([events], [], [], 0)[0])
