"""Sees which files another program uses, whatever its language."""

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
IN_ACCESS = 0x1
IN_MODIFY = 0x2
IN_OPEN = 0x20
IN_MOVED_TO = 0x80
IN_CREATE = 0x100
IN_WRITES = IN_MODIFY | IN_MOVED_TO | IN_CREATE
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
    """Collects the files that any process uses in some folders."""

    def __init__(self, events: int, watched: dict[int, str]) -> None:
        self.events = events
        self.watched = watched  # the paths, by the numbers of their watches
        self.opened: dict[str, int] = {}  # the mask of each file's first use, in order
        self.written: set[str] = set()
        self.has_gaps = False

    def has_news(self) -> bool:
        return bool(select.select([self.events], [], [], 0)[0])

    def files(self) -> list[str]:
        """Return the files opened so far, in order, or none if the system has lost count."""
        self.catch_up()
        return [] if self.has_gaps else list(self.opened)

    def catch_up(self) -> None:
        while self.has_news():
            self.take_in(os.read(self.events, 1 << 16))

    def take_in(self, data: bytes) -> None:
        end = 0
        while end < len(data):
            watch, mask, _, length = EVENT.unpack_from(data, end)
            start = end + EVENT.size
            end = start + length
            if mask & IN_Q_OVERFLOW:
                self.has_gaps = True
            elif mask & (IN_OPEN | IN_ACCESS | IN_WRITES) and not mask & IN_ISDIR:
                name = os.fsdecode(data[start:end].rstrip(b"\0"))
                path = os.path.join(self.watched[watch], name)
                self.opened.setdefault(path, mask)
                if mask & IN_WRITES:
                    self.written.add(path)


def watch_openings(paths: Iterable[str], uses: int = IN_OPEN) -> Openings | None:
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
    watched = {libc.inotify_add_watch(events, os.fsencode(path), uses): path for path in paths}
    if -1 in watched:
        os.close(events)
        return None
    return Openings(events, watched)
