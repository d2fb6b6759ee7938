"""Sees which files another program reads, whatever its language."""

from __future__ import annotations

import io
import os
import select
import struct
import sys
from collections.abc import Iterable
from typing import Callable

LONG_AGO_NS = 10**18  # in 2001, which every file system can hold

# Of <sys/inotify.h>.
IN_OPEN = 0x20
IN_Q_OVERFLOW = 0x4000
IN_ISDIR = 0x40000000
EVENT = struct.Struct("iIII")  # the watch, the mask, a cookie, and the length of the name after it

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
    openings = watch_openings([path])
    return openings.has_news if openings else None


class Openings:
    """Collects the files that any process opens or executes in some folders."""

    def __init__(self, events: int, watched: dict[int, str]) -> None:
        self.events = events
        self.watched = watched  # the paths, by the numbers of their watches
        self.opened: dict[str, None] = {}  # in the order of their first openings
        self.has_gaps = False

    def has_news(self) -> bool:
        return bool(select.select([self.events], [], [], 0)[0])

    def files(self) -> list[str]:
        """Return the files opened so far, in order, or none if the system has lost count."""
        while self.has_news():
            self.take_in(os.read(self.events, 1 << 16))
        return [] if self.has_gaps else list(self.opened)

    def take_in(self, data: bytes) -> None:
        end = 0
        while end < len(data):
            watch, mask, _, length = EVENT.unpack_from(data, end)
            start = end + EVENT.size
            end = start + length
            if mask & IN_Q_OVERFLOW:
                self.has_gaps = True
            elif mask & IN_OPEN and not mask & IN_ISDIR:
                name = os.fsdecode(data[start:end].rstrip(b"\0"))
                self.opened.setdefault(os.path.join(self.watched[watch], name))


def watch_openings(paths: Iterable[str]) -> Openings | None:
    """Begin to watch these files or folders, or return None if the system cannot watch them all."""
    if sys.platform != "linux":
        return None
    try:
        import ctypes
    except ImportError:  # a Python may be built without it
        return None

    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_CLOEXEC)
    if events < 0:
        return None
    watched = {libc.inotify_add_watch(events, os.fsencode(path), IN_OPEN): path for path in paths}
    if -1 in watched:
        os.close(events)
        return None
    return Openings(events, watched)
