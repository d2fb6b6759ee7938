"""Looks into files that may be programs. No listener to a job's `open` hears of it."""

from __future__ import annotations

import io
import os

PROBE_BYTES = 8000
SHORTEST_COMPILED_IN = 6  # characters; any binary may hold a shorter text by chance
EXECUTABLE_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # Linux's, macOS's


def contents(path: str, most: int = -1) -> bytes:
    """Return a plain file's bytes, or none if it is no such file or cannot be read."""
    if not os.path.isfile(path):  # to open a named pipe would wait for ever
        return b""
    try:
        with io.FileIO(path) as file:
            return file.read(most)
    except OSError:
        return b""


def is_binary(path: str) -> bool:
    """Say whether the file holds a zero byte near its start, as no script or typed file does."""
    return b"\0" in contents(path, PROBE_BYTES)


def is_machine_code(path: str) -> bool:
    return contents(path, 4) in EXECUTABLE_STARTS


def holds_text(binary: str, text: str) -> bool:
    """Say whether the text was compiled into the program, as by Rust's `include_str!`."""
    return text.encode(errors="replace") in contents(binary).replace(b"\r\n", b"\n")


def surely_holds_text(binary: str, text: str) -> bool:
    return len(text) >= SHORTEST_COMPILED_IN and holds_text(binary, text)
