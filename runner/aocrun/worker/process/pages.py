"""Copies a server's memory into a job ahead of time, so that no part is charged for that."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator

POPULATE_READ, POPULATE_WRITE = 22, 23
PRESENT, FILE = 0x80, 0x20  # in the last byte of a page's entry in pagemap
ENTRY_SIZE = 8
LARGEST_REGION = 2**32
# They turn those bytes into 1 for a page that is in use: one of our own, or one of a file.
OWN = bytes(flags & (PRESENT | FILE) == PRESENT for flags in range(256))
MAPPED = bytes(flags & (PRESENT | FILE) == PRESENT | FILE for flags in range(256))


class Pages:
    """Those that the server has in use, on Linux. A job can copy them all before it starts.

    A fork copies a page of memory only when it first writes there, which counting a reference
    does. That would be charged to the part.
    """

    def __init__(self) -> None:
        import ctypes
        from mmap import PAGESIZE

        self.advise = ctypes.CDLL(None).madvise
        self.advise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
        self.runs: list[tuple[int, int, int]] = []  # as madvise takes them
        with contextlib.suppress(OSError), open("/proc/self/pagemap", "rb", 0) as pagemap:
            for first, count, writable in regions(PAGESIZE):
                os.lseek(pagemap.fileno(), first * ENTRY_SIZE, os.SEEK_SET)
                flags = os.read(pagemap.fileno(), count * ENTRY_SIZE)[ENTRY_SIZE - 1 :: ENTRY_SIZE]
                for run in re.finditer(b"\1+", flags.translate(OWN if writable else MAPPED)):
                    start, size = (first + run.start()) * PAGESIZE, len(run[0]) * PAGESIZE
                    self.runs.append((start, size, POPULATE_WRITE if writable else POPULATE_READ))

    def copy_all(self) -> None:
        for run in self.runs:
            self.advise(*run)


def regions(page: int) -> Iterator[tuple[int, int, bool]]:
    with open("/proc/self/maps", "rb") as maps:
        lines = maps.readlines()
    for line in lines:
        addresses, access = line.split()[:2]
        start, end = (int(each, 16) for each in addresses.split(b"-"))
        if access.startswith(b"r") and access.endswith(b"p") and end - start < LARGEST_REGION:
            yield start // page, (end - start) // page, b"w" in access
