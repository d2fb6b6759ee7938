"""Keeps the cost of a large fork out of a part's time, on Linux.

A fork copies a page of memory only when it first writes there, which counting a reference does.
That would be charged to the part, so a job copies pages before it starts.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import re
from collections.abc import Iterator
from contextlib import suppress

from aocrun.worker.system import page_faults

POPULATE_READ, POPULATE_WRITE = 22, 23
PRESENT, FILE, EXCLUSIVE = 0x80, 0x20, 0x01  # in the last byte of a page's entry in pagemap
ENTRY_SIZE = 8
FEW_FAULTS = 300  # a job that takes no more had nearly all its pages, and has nothing to teach
LARGEST_REGION = 2**32


def marking(wanted: int, unwanted: int = 0) -> bytes:
    return bytes(flags & (wanted | unwanted) == wanted for flags in range(256))


WRITTEN, MAPPED, COPIED = marking(PRESENT, FILE), marking(PRESENT | FILE), marking(EXCLUSIVE)


class Pages:
    def __init__(self, *, copy_all: bool) -> None:
        """Unless it is to `copy_all`, a job copies those that the jobs before it wrote to."""
        self.copy_all = copy_all
        self.advise = ctypes.CDLL(None).madvise
        self.advise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
        self.written: list[tuple[int, bytes]] = []  # a first page, and a mark for each from there
        self.mapped: list[tuple[int, bytes]] = []
        with suppress(OSError), open("/proc/self/pagemap", "rb", 0) as pagemap:
            for first, count, writable in regions():
                if writable or copy_all:
                    flags = read_flags(pagemap.fileno(), first, count)
                    marks = flags.translate(WRITTEN if writable else MAPPED).rstrip(b"\0")
                    if kept := marks.lstrip(b"\0"):
                        span = (first + len(marks) - len(kept), kept)
                        (self.written if writable else self.mapped).append(span)
        # All forks share these marks.
        self.used = mmap.mmap(-1, sum(len(marks) for _, marks in self.written) or 1)
        self.faults_before = 0

    def fetch(self) -> None:
        self.used.seek(0)
        for first, marks in self.written:
            self.populate(first, marks if self.copy_all else self.used.read(len(marks)), True)
        for first, marks in self.mapped:
            self.populate(first, marks, False)
        self.faults_before = page_faults()

    def populate(self, first: int, marks: bytes, write: bool) -> None:
        for run in re.finditer(b"\1+", marks):
            start, size = (first + run.start()) * mmap.PAGESIZE, len(run[0]) * mmap.PAGESIZE
            self.advise(start, size, POPULATE_WRITE if write else POPULATE_READ)

    def remember(self) -> None:
        if self.copy_all or page_faults() - self.faults_before <= FEW_FAULTS:
            return
        self.used.seek(0)
        with suppress(OSError), open("/proc/self/pagemap", "rb", 0) as pagemap:
            for first, marks in self.written:
                copied = read_flags(pagemap.fileno(), first, len(marks)).translate(COPIED)
                both = int.from_bytes(copied, "little") & int.from_bytes(marks, "little")
                self.used.write(both.to_bytes(len(marks), "little"))


def regions() -> Iterator[tuple[int, int, bool]]:
    with open("/proc/self/maps", "rb") as maps:
        lines = maps.readlines()
    for line in lines:
        addresses, access = line.split()[:2]
        start, end = (int(each, 16) for each in addresses.split(b"-"))
        if access.startswith(b"r") and access.endswith(b"p") and end - start < LARGEST_REGION:
            yield start // mmap.PAGESIZE, (end - start) // mmap.PAGESIZE, b"w" in access


def read_flags(pagemap: int, first: int, count: int) -> bytes:
    os.lseek(pagemap, first * ENTRY_SIZE, os.SEEK_SET)
    return os.read(pagemap, count * ENTRY_SIZE)[ENTRY_SIZE - 1 :: ENTRY_SIZE]
