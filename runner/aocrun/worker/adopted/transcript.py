"""Passes on what a command prints, and keeps the lines that may hold its answers."""

from __future__ import annotations

import re
import sys
from collections import deque
from collections.abc import Iterator
from typing import IO

from aocrun.common.names import LABEL
from aocrun.common.programs import Command
from aocrun.worker.adopted.lines import OutputLine, visible
from aocrun.worker.adopted.picks import Picks
from aocrun.worker.adopted.prints import answers_in, with_lone_answer_as_first
from aocrun.worker.adopted.readings import Reading

KEPT_LINES = 1000
LONGEST_LINE = 1 << 16
MOST_EARLY_READINGS = 6  # each goes through all the lines
BIG_INT = re.compile(r"(?<![\w.])(?<!\w-)([0-9]+)n(?![\w-])")  # 60n, as Node prints a BigInt


class Transcript:
    """Keeps the end of a command's output, and earlier lines that may have a part's label."""

    def __init__(self, command: Command, known: dict[int, str], named: int | None) -> None:
        self.parts = [named] if named else command.parts
        self.known = known
        self.named = named
        self.parts_have_own_files = command.parts_have_own_files
        self.picks = Picks(command.picks) if command.picks else None
        self.earlier: deque[str] = deque(maxlen=KEPT_LINES)
        self.recent: deque[str] = deque()

    def follow(self, pipe: IO[bytes]) -> Iterator[dict[int, Reading]]:
        """Echo and keep the output to its end. After a label, yield the labelled answers so far."""
        readings_left = MOST_EARLY_READINGS
        while data := pipe.readline(LONGEST_LINE):
            sys.stdout.buffer.write(data.replace(b"\r\n", b"\n"))
            sys.stdout.flush()
            line = data.decode("utf-8", "replace").rstrip("\r\n")
            self.keep(line)
            if self.picks:
                self.picks.add(self.with_plain_numbers(line))
            elif readings_left and may_have_a_label(line) and LABEL.search(line):
                readings_left -= 1
                readings = self.labelled_readings()
                if readings:
                    yield readings

    def keep(self, line: str) -> None:
        self.recent.append(line)
        if len(self.recent) > KEPT_LINES:
            oldest = self.recent.popleft()
            if may_have_a_label(oldest):
                self.earlier.append(oldest)

    def readings(self) -> dict[int, Reading]:
        """Return the answers in the output so far."""
        if self.picks:
            return self.picks.readings(self.parts, self.known)
        texts = map(self.with_plain_numbers, (*self.earlier, *self.recent))
        lines = [OutputLine(text) for text in texts]
        readings = answers_in(lines, self.parts, self.known, self.named)
        return with_lone_answer_as_first(readings) if self.parts_have_own_files else readings

    def with_plain_numbers(self, line: str) -> str:
        """Return the line with 60n as 60, unless 60n is a known answer."""

        def plain(number: re.Match[str]) -> str:
            return number[0] if number[0] in self.known.values() else number[1]

        shown = visible(line)
        return BIG_INT.sub(plain, shown) if BIG_INT.search(shown) else line

    def labelled_readings(self) -> dict[int, Reading]:
        return {part: reading for part, reading in self.readings().items() if reading.labelled}


def may_have_a_label(line: str) -> bool:
    """Look for the end of `part` or `Part`, which is quick enough for millions of lines."""
    return "art" in line.lower()
