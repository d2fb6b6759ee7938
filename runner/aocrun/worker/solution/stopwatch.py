"""Times a solution's top-level code, with its imports apart."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from time import perf_counter
from types import CodeType

from aocrun.common.paths import FOREIGN_FOLDERS, is_editable, users_path
from aocrun.worker.solution.import_locks import around_imports

LEAST_WORK_SECONDS = 0.001  # a module's definitions alone take less


def as_work(seconds: float) -> float:
    """Return a stretch of top-level time if it is long enough to count, and else 0."""
    return seconds if seconds >= LEAST_WORK_SECONDS else 0.0


def is_a_helper(path: str, root: str) -> bool:
    """Tell whether a module is the user's own: in the workspace, or elsewhere and not installed."""
    if users_path(path, root):
        return True
    return is_editable(path) and not any(name in path for name in FOREIGN_FOLDERS)


class Stopwatch:
    """Adds up the wall time while it runs. Only the thread that made it can start or stop it."""

    def __init__(self) -> None:
        self.thread = get_ident()
        self.total = 0.0
        self.started: float | None = None

    def seconds(self) -> float:
        """Return the time so far. Any thread may ask."""
        started = self.started
        if started is None:
            return self.total
        return self.total + perf_counter() - started

    def reset(self) -> None:
        """Go back to no time, and keep running if it is."""
        self.total = 0.0
        if self.started is not None:
            self.started = perf_counter()

    def switch(self, *, on: bool) -> bool:
        """Start it or stop it, and return whether it was running."""
        was_on = self.started is not None
        if get_ident() == self.thread:
            self.total = self.seconds()
            self.started = perf_counter() if on else None
        return was_on

    @contextmanager
    def switched(self, *, on: bool) -> Iterator[None]:
        """Have it running or stopped for the body, and then as it was."""
        was_on = self.switch(on=on)
        try:
            yield
        finally:
            self.switch(on=was_on)

    @contextmanager
    def timing_own_code(self, root: str) -> Iterator[None]:
        """Run, but stop for each import. The top level of a helper of the user's counts again."""
        usual_get_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            code = usual_get_code(loader, fullname)
            if is_a_helper(loader.path, root):
                self.switch(on=True)  # the import runs this code next
            return code

        stop_watching = around_imports(lambda _: self.switched(on=False))
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
        try:
            with self.switched(on=True):
                yield
        finally:
            stop_watching()
            if SourceFileLoader.get_code is get_code:  # else the solution has put its own on top
                SourceFileLoader.get_code = usual_get_code  # type: ignore[method-assign]
