"""Keeps the cost of a large fork out of a part's time, on Linux.

A fork copies a page of memory only when it first writes there, which counting a reference does.
That would be charged to the part, so a job can copy all the pages before it starts.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import re
from collections.abc import Iterator
from contextlib import suppress

POPULATE_READ, POPULATE_WRITE = 22, 23
PRESENT, FILE = 0x80, 0x20  # in the last byte of a page's entry in pagemap
ENTRY_SIZE = 8
LARGEST_REGION = 2**32
# They turn those bytes into 1 for a page that is in use: one of our own, or one of a file.
OWN = bytes(flags & (PRESENT | FILE) == PRESENT for flags in range(256))
MAPPED = bytes(flags & (PRESENT | FILE) == PRESENT | FILE for flags in range(256))


class Pages:
    """Those that the server has in use."""

    def __init__(self) -> None:
        self.advise = ctypes.CDLL(None).madvise
        self.advise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
        self.runs: list[tuple[int, int, int]] = []  # as madvise takes them
        with suppress(OSError), open("/proc/self/pagemap", "rb", 0) as pagemap:
            for first, count, writable in regions():
                os.lseek(pagemap.fileno(), first * ENTRY_SIZE, os.SEEK_SET)
                flags = os.read(pagemap.fileno(), count * ENTRY_SIZE)[ENTRY_SIZE - 1 :: ENTRY_SIZE]
                for run in re.finditer(b"\1+", flags.translate(OWN if writable else MAPPED)):
                    start, size = (first + run.start()) * mmap.PAGESIZE, len(run[0]) * mmap.PAGESIZE
                    self.runs.append((start, size, POPULATE_WRITE if writable else POPULATE_READ))

    def copy_all(self) -> None:
        for run in self.runs:
            self.advise(*run)


def regions() -> Iterator[tuple[int, int, bool]]:
    with open("/proc/self/maps", "rb") as maps:
        lines = maps.readlines()
    for line in lines:
        addresses, access = line.split()[:2]
        start, end = (int(each, 16) for each in addresses.split(b"-"))
        if access.startswith(b"r") and access.endswith(b"p") and end - start < LARGEST_REGION:
            yield start // mmap.PAGESIZE, (end - start) // mmap.PAGESIZE, b"w" in access
