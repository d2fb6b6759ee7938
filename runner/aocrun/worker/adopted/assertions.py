"""Hears a program fail an assertion that does not end it, as `console.assert` does not."""

from __future__ import annotations

import os
import threading
from typing import IO

from aocrun.worker.adopted.built_files import SCRIPT_ENDINGS, TRANSLATED_ENDINGS
from aocrun.worker.adopted.lines import visible
from aocrun.worker.adopted.transcript import LONGEST_LINE

FAILED = "Assertion failed"
THROWN = "AssertionError"  # as `main().catch(console.error)` shows it
MOST_KEPT = 100
LAST_WORDS_SECONDS = 0.5  # a process that it has left behind may keep the pipe open


def may_outlive_an_assertion(source: str) -> bool:
    return source.endswith((*SCRIPT_ENDINGS, *TRANSLATED_ENDINGS))


class Assertions:
    """Passes on a program's standard error, and keeps the lines that report a failed assertion."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self.lines: list[str] = []
        self.listener = threading.Thread(target=self.listen, args=[os.dup(pipe.fileno())])
        self.listener.daemon = True
        self.listener.start()

    def listen(self, pipe: int) -> None:
        unfinished = b""
        while data := os.read(pipe, LONGEST_LINE):
            *lines, unfinished = (unfinished[:LONGEST_LINE] + data).split(b"\n")
            for line in lines:
                self.keep_if_failure(line)
            while data:
                data = data[os.write(2, data) :]
        os.close(pipe)

    def keep_if_failure(self, line: bytes) -> None:
        if b"Assertion" in line and len(self.lines) < MOST_KEPT:
            text = visible(line.decode(errors="replace")).strip()
            if text.startswith((FAILED, THROWN)):
                self.lines.append(text)

    def failed(self, exit_code: int) -> list[str]:
        """Return the lines, once the program has ended."""
        self.listener.join(LAST_WORDS_SECONDS)
        if exit_code:  # what was thrown has ended it, and is judged as any crash is
            return [line for line in self.lines if line.startswith(FAILED)]
        return self.lines
