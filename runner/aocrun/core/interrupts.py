"""Makes Ctrl-C and its like a KeyboardInterrupt, which a short block of work can hold back."""

import contextlib
import signal
from collections.abc import Iterator

# A mask would not do: Windows has none, and elsewhere another thread would take the signal.
HOLDS: list[list[int]] = []  # for each open block, the signals that came meanwhile


def catch_interrupts() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is None:
            continue  # Windows has no SIGHUP
        if name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN:
            continue  # nohup and its like ignore it on purpose
        signal.signal(number, interrupt)


def interrupt(number: int, _: object) -> None:
    if not HOLDS:
        raise KeyboardInterrupt
    HOLDS[0].append(number)  # the outermost block raises it


@contextlib.contextmanager
def interrupts_held() -> Iterator[None]:
    """Hold interrupts back until the block has ended."""
    HOLDS.append([])
    try:
        yield
    finally:
        if HOLDS.pop():
            raise KeyboardInterrupt
