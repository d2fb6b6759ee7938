"""Replaces standard output with one that also hands each finished line to a listener."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from typing import Any, Callable

LONGEST_PRINT = 50_000


class Tee(io.FileIO):
    """Writes to standard output, and tells a listener. Making one installs it as `sys.stdout`."""

    def __init__(self, listener: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self.listener = listener
        self.unfinished = b""
        self.written_already = False
        self.is_muted = False
        self.stream = io.TextIOWrapper(
            io.BufferedWriter(self),
            encoding="utf-8",
            errors="backslashreplace",
            newline="\n",
            line_buffering=True,
        )
        sys.stdout = self.stream
        sys.__stdout__ = self.stream  # type: ignore[misc]

    def isatty(self) -> bool:
        return os.isatty(self.fileno())  # which the job may have changed, to invite colours

    def write(self, data: Any) -> int:
        if self.written_already:  # the listener raised, so the buffer offers the same again
            self.written_already = False
            return len(data)
        written = len(data) if self.is_muted else super().write(data)
        text = self.unfinished[-LONGEST_PRINT:] + bytes(data[:written])
        lines, newline, self.unfinished = text.rpartition(b"\n")
        if newline:
            self.written_already = True
            self.listener(lines)
            self.written_already = False
        return written

    def show(self, line: str) -> None:
        """Write a line that was kept back."""
        super().write(f"{line}\n".encode("utf-8", "replace"))

    def end_line(self) -> None:
        """Hand over all that was printed so far, even if its line has not ended."""
        with contextlib.suppress(ValueError):  # the file may have closed its output
            sys.stdout.flush()
            self.stream.flush()
        rest = self.unfinished
        self.unfinished = b""
        if rest:
            self.listener(rest)
