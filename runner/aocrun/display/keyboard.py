"""Reads single key presses."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def reading_keys(press: Callable[[str], None]) -> Iterator[bool]:
    """Calls `press` from a thread. Yields whether there is a keyboard at all."""
    if not sys.stdin.isatty():
        yield False
        return

    def read() -> None:
        with contextlib.suppress(OSError):
            while keys := next_keys():
                if len(keys) == 1:  # a paste or an arrow key must not submit
                    press(keys.lower())

    with unbuffered_keys():
        threading.Thread(target=read, daemon=True).start()
        yield True


if sys.platform == "win32":
    import msvcrt

    unbuffered_keys = contextlib.nullcontext

    def next_keys() -> str:
        keys = msvcrt.getwch()
        if keys in "\x00\xe0":  # Delete, for one, comes as this and then an S
            keys += msvcrt.getwch()
        while msvcrt.kbhit():
            keys += msvcrt.getwch()
        return keys.replace("\x03", "q")

else:
    import termios
    import tty

    def next_keys() -> str:
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace")

    @contextlib.contextmanager
    def unbuffered_keys() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        # The shell restores its own mode on Ctrl-Z.
        signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(sys.stdin))
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
            with contextlib.suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
