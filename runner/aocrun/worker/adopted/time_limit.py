"""Gives up on code that nobody asked to run, such as a later part, if it takes long."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Iterator

from aocrun.common.protocol import Send

UNASKED_SECONDS = 2
UNNOTICED_SECONDS = 0.02  # where the user is waiting for the answer alone


class StopRun(BaseException):
    """Every answer that was asked for is known. Not an Exception, so that handlers let it pass."""


class Countdown:
    """Raises StopRun in the main thread when the time is up, and has the runner see to the rest."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.timer: threading.Timer | None = None
        self.is_up = False

    def start(self, seconds: float) -> None:
        self.cancel()
        self.is_up = False
        self.send({"ends_within": seconds})
        signal.signal(signal.SIGINT, self.hear_signal)
        self.timer = threading.Timer(seconds, self.ring)
        self.timer.daemon = True  # a script's end waits for all other threads
        self.timer.start()

    def lift(self) -> None:
        """Let the job take as long as its own time limit allows."""
        self.cancel()
        self.send({"ends_within": None})

    def cancel(self) -> None:
        timer = self.timer
        self.timer = None
        if timer:
            timer.cancel()
            timer.join()

    def ring(self) -> None:
        self.is_up = True
        interrupt_main_thread()

    def hear_signal(self, *_: object) -> None:
        if not self.is_up:
            raise KeyboardInterrupt
        if self.timer:  # else it rang just as it was cancelled
            raise StopRun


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
