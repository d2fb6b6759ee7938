"""Hears of the errors that end a solution's threads and processes, which Python only prints."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any, Callable

from aocrun.worker.process.import_hooks import after_import
from aocrun.worker.solution.failure import ContractError, exception_line

# A solution may end its processes by any other signal, or give them exit codes that mean something.
CRASHES = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE")
CODE_OF_AN_ERROR = 1

SHOWN = ""  # in place of the victims, for an error that was caught only to be shown

LISTENING: list[ThreadFailures] = []


class ThreadFailures:
    """Keeps the first error that ended a thread or a process, so that the run can fail with it."""

    def __init__(self, count_prints: Callable[[], int] = lambda: 0) -> None:
        self.count_prints = count_prints
        self.pending: Exception | None = None
        self.prints_before: int | None = None  # the number of prints up to that error
        self.victims = "threads"  # or "processes", of which that error ended one

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        LISTENING.append(self)
        try:
            yield
            if processes := sys.modules.get("multiprocessing.process"):
                processes.active_children()  # it clears away those that nobody has joined
        finally:
            LISTENING.remove(self)

    def hear(self, error: Exception, victims: str) -> None:
        if self.pending is None:
            self.pending = error
            self.prints_before = self.count_prints()
            self.victims = victims

    def raise_pending(self) -> None:
        """Raise a thread's error in the caller's thread, if there is one."""
        error = self.pending
        self.pending = None
        if error is not None:
            raise error

    def file_went_on(self) -> bool:
        """Tell whether the file has printed more since a thread failed."""
        return self.prints_before is not None and self.count_prints() > self.prints_before

    def doubt(self, description: str) -> str:
        """Return the warning for an answer that came in spite of the error."""
        return doubt_about(self.victims, description)

    def story(self, description: str) -> str:
        """Return why a check fails, though its answer may be right."""
        return story_of(self.victims, description)

    def start_over(self) -> None:
        self.pending = None
        self.prints_before = None


def doubt_about(victims: str, description: str) -> str:
    error = exception_line(description)
    if victims == SHOWN:
        return f"It caught an error only to show it: {error}\nMend that, or handle it there."
    return f"One of its {victims} failed: {error}\nMend that, or catch it there."


def story_of(victims: str, description: str) -> str:
    if victims == SHOWN:
        return f"It catches an error only to show it.\n{description}"
    return f"One of its {victims} fails.\n{description}"


class Hooks:
    """Adjusts `threading` and `multiprocessing` once they are imported. Most jobs use neither."""

    def __init__(self) -> None:
        self.by_module = {"threading": watch_threads, "multiprocessing.process": watch_processes}

    def install(self) -> None:
        for name, watch in self.by_module.items():
            if name in sys.modules:
                watch(sys.modules[name])
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name not in self.by_module:
            return None
        return after_import(name, self.by_module[name], path)


def watch_threads(threading: Any) -> None:
    if not hasattr(threading, "excepthook"):  # it is a user's own file of that name
        return
    show = threading.excepthook

    def hear(failure: Any) -> None:
        show(failure)  # at once, since the solution may wait for that thread's result for ever
        if isinstance(failure.exc_value, Exception):
            for listener in LISTENING:
                listener.hear(failure.exc_value, "threads")

    threading.excepthook = hear


def watch_processes(processes: Any) -> None:
    if hasattr(processes, "_children"):
        processes._children = WatchedChildren(processes._children)


class WatchedChildren(set):  # type: ignore[type-arg]
    """Stands for the set of running processes, which each leaves once it is known to have ended."""

    def discard(self, child: Any) -> None:
        super().discard(child)
        with contextlib.suppress(ValueError):  # it has been closed
            if ending := bad_ending(child.exitcode):
                error = ContractError(f"{child.name} ended with {ending}.")
                for listener in LISTENING:
                    listener.hear(error, "processes")


def bad_ending(code: int | None) -> str | None:
    """Return what a process died of, if that was an error or a crash."""
    import signal

    for name in CRASHES:
        if hasattr(signal, name) and code == -getattr(signal, name):
            return name
    return "an error" if code == CODE_OF_AN_ERROR else None
