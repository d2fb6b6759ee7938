"""What an adopted file opened, called and printed. `interpret` says what that means."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Hashable, Sequence
from typing import Any, Callable, NamedTuple

LONGEST_PRINT = 50_000


class Opened(NamedTuple):
    """The data files that it has read so far, by their paths from the root."""

    times: int = 0  # that it took the job's input
    since: str | None = None  # another file, after the last of those times
    others: tuple[str, ...] = ()  # all other files, but for the other parts' inputs
    sibling: bool = False  # another part's input


class Moment(NamedTuple):
    lines: Sequence[int]  # of the file itself, that lead here
    opened: Opened
    given: bool | None = None  # whether a call's argument is the input, or else an example


class SeenCall(NamedTuple):
    part: int
    value: object
    moment: Moment
    shown_as_is: bool  # by the file
    prints: range  # the numbers of those that it made
    parse_seconds: float
    seconds: float


class SeenPrint(NamedTuple):
    number: int
    text: str
    site: Hashable  # the statement, and the calls that led to it
    moment: Moment


class Events(NamedTuple):
    calls: Sequence[SeenCall]
    prints: Sequence[SeenPrint]
    opened: Opened
    seconds: float = 0.0
    input_lines: int = 0
    is_real: bool = True  # the job's input is the puzzle's own, and no example
    own_part: int | None = None  # the job's, where each part has an input of its own


class Tee(io.FileIO):
    """Standard output, which also hands each finished line to a listener."""

    def __init__(self, heard: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self.heard, self.unfinished, self.written_already = heard, b"", False
        buffer = io.BufferedWriter(self)
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", line_buffering=True)
        self.stream = sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]

    def write(self, data: Any) -> int:
        if self.written_already:  # the listener raised, so the buffer offers the same again
            self.written_already = False
            return len(data)
        written = super().write(data)
        text = self.unfinished[-LONGEST_PRINT:] + bytes(data[:written])
        lines, newline, self.unfinished = text.rpartition(b"\n")
        if newline:
            self.written_already = True
            self.heard(lines)
            self.written_already = False
        return written

    def end_line(self) -> None:
        with contextlib.suppress(ValueError):  # the file may have closed its output
            sys.stdout.flush()
            self.stream.flush()
        rest, self.unfinished = self.unfinished, b""
        if rest:
            self.heard(rest)
