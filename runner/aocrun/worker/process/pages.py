"""Copies a server's memory into a job ahead of time, so that no part is charged for that.

A fork copies a page of memory only when it first writes there, which counting a reference does.
This works only on Linux, where `/proc/self/pagemap` has an entry for each page.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator

MADV_POPULATE_READ = 22
MADV_POPULATE_WRITE = 23
LARGEST_REGION = 2**32

ENTRY_SIZE = 8
# These two flags are in the last byte of an entry.
PRESENT = 0x80
FILE = 0x20
# These tables turn that byte into 1 for a page that is in use: one of our own, or one of a file.
OWN_PAGES = bytes(flags & (PRESENT | FILE) == PRESENT for flags in range(256))
FILE_PAGES = bytes(flags & (PRESENT | FILE) == PRESENT | FILE for flags in range(256))


class Pages:
    """Lists the pages that the server has in use, so that a job can copy them before it starts."""

    def __init__(self) -> None:
        import ctypes

        self.madvise = ctypes.CDLL(None).madvise
        self.madvise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
        self.stretches: list[tuple[int, int, int]] = []
        with contextlib.suppress(OSError):
            self.stretches.extend(stretches_in_use())

    def copy_all(self) -> None:
        for address, size, advice in self.stretches:
            self.madvise(address, size, advice)


def stretches_in_use() -> Iterator[tuple[int, int, int]]:
    """Yield the address, the size and the advice for each stretch of pages that are in use."""
    from mmap import PAGESIZE

    with open("/proc/self/pagemap", "rb", buffering=0) as pagemap:
        for first_page, count, is_writable in private_regions(PAGESIZE):
            os.lseek(pagemap.fileno(), first_page * ENTRY_SIZE, os.SEEK_SET)
            entries = os.read(pagemap.fileno(), count * ENTRY_SIZE)
            flags = entries[ENTRY_SIZE - 1 :: ENTRY_SIZE]
            in_use = flags.translate(OWN_PAGES if is_writable else FILE_PAGES)
            advice = MADV_POPULATE_WRITE if is_writable else MADV_POPULATE_READ
            for stretch in re.finditer(b"\1+", in_use):
                address = (first_page + stretch.start()) * PAGESIZE
                yield address, len(stretch[0]) * PAGESIZE, advice


def private_regions(page_size: int) -> Iterator[tuple[int, int, bool]]:
    """Yield each readable private region: its first page, its count of pages, and if writable."""
    with open("/proc/self/maps", "rb") as maps:
        lines = maps.readlines()
    for line in lines:
        addresses, access = line.split()[:2]  # such as 7f00-7f80 and rw-p
        start, end = (int(address, 16) for address in addresses.split(b"-"))
        if access.startswith(b"r") and access.endswith(b"p") and end - start < LARGEST_REGION:
            yield start // page_size, (end - start) // page_size, b"w" in access
