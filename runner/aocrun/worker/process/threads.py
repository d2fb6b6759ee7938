"""Starts the worker's own threads, which a solution is not to notice."""

from _thread import allocate_lock, start_new_thread
from typing import Callable


def start_unlisted(work: Callable[[], object]) -> None:
    """Start a thread that `threading` does not list. Wait, so that no job is blamed for it."""
    has_begun = allocate_lock()
    has_begun.acquire()

    def begin() -> None:
        has_begun.release()
        work()

    start_new_thread(begin, ())
    has_begun.acquire()
