"""Hears of the errors that end an adopted file's threads, which Python only prints."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

from aocrun.worker.adopted.record import RunRecord


class ThreadFailures:
    """Keeps the first error that ended a thread, so that the run can fail with it."""

    def __init__(self, record: RunRecord) -> None:
        self.record = record
        self.pending: Exception | None = None
        self.prints_before: int | None = None  # the number of prints up to that error

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        show = threading.excepthook

        def hear(failure: Any) -> None:
            show(failure)  # at once, since the file may wait for that thread's result for ever
            if self.pending is None and isinstance(failure.exc_value, Exception):
                self.pending = failure.exc_value
                self.prints_before = self.record.print_count

        threading.excepthook = hear
        try:
            yield
        finally:
            threading.excepthook = show

    def raise_pending(self) -> None:
        """Raise a thread's error in the caller's thread, if there is one."""
        error = self.pending
        self.pending = None
        if error is not None:
            raise error

    def file_went_on(self) -> bool:
        """Tell whether the file has printed more since a thread failed."""
        return self.prints_before is not None and self.record.print_count > self.prints_before

    def start_over(self) -> None:
        self.pending = None
        self.prints_before = None
