"""Runs code as a script would be run, and keeps what it prints."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterator
from typing import Any


class Tee(io.FileIO):
    def __init__(self) -> None:
        super().__init__(1, "w", closefd=False)
        self.kept = bytearray()

    def write(self, data: Any) -> int:
        written = super().write(data)
        self.kept += bytes(data)[:written]
        return written

    @property
    def text(self) -> str:
        return self.kept.decode("utf-8", "replace")


def keep_prints() -> Tee:
    tee = Tee()
    stream = io.TextIOWrapper(
        io.BufferedWriter(tee), "utf-8", "backslashreplace", line_buffering=True
    )
    sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]
    return tee


@contextlib.contextmanager
def to_its_end() -> Iterator[None]:
    """A clean exit is no failure, and the end comes when its threads are done."""
    try:
        yield
    except SystemExit as stop:
        if stop.code not in (0, None):
            raise
    threading = sys.modules.get("threading")
    if threading is not None:
        for finish in getattr(threading, "_threading_atexits", [])[::-1]:
            finish()  # an executor that was never shut down would wait for ever
        while others := [
            each
            for each in threading.enumerate()
            if not each.daemon and each is not threading.current_thread()
        ]:
            others[0].join()
    with contextlib.suppress(ValueError):  # it may have closed its output
        sys.stdout.flush()
