"""Gives up on code that nobody asked to run, such as a later part, if it takes long."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Iterator

UNASKED_SECONDS = 2


def interrupt_main_thread() -> None:
    """Raise KeyboardInterrupt there. Only a true signal ends a sleep, or a wait for a pool."""
    if sys.platform == "win32":
        interrupt_main()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


@contextlib.contextmanager
def given_up_after(seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the main thread if the block takes longer than this."""
    timer = threading.Timer(seconds, interrupt_main_thread)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        was_the_timer = timer.finished.wait(0.5)
        raise (TimeoutError if was_the_timer else KeyboardInterrupt) from None
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
