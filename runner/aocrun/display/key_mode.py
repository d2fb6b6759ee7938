"""Lets a key be seen without Enter, and tells whether one is waiting."""

import contextlib
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def unbuffered_keys(*, drop_unread: bool) -> Iterator[None]:
        """Do nothing, since a console passes on each key at once."""
        yield

    def key_is_waiting() -> bool:
        return msvcrt.kbhit()

else:
    import os
    import select
    import termios
    import tty

    def in_foreground() -> bool:
        """Return whether the terminal may be touched. From the background, that would stop us."""
        try:
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        except OSError:  # it is not the controlling terminal, so nothing is stopped
            return True

    @contextlib.contextmanager
    def unbuffered_keys(*, drop_unread: bool) -> Iterator[None]:
        """Have the terminal pass on each key at once, and restore its mode afterwards.

        Keys that nobody has read, at either end, are dropped or else left for the shell.
        """
        when = termios.TCSAFLUSH if drop_unread else termios.TCSANOW
        mode_before = termios.tcgetattr(sys.stdin)
        if in_foreground():
            tty.setcbreak(sys.stdin, when)
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):  # the terminal may be gone
                if in_foreground():
                    termios.tcsetattr(sys.stdin, when, mode_before)

    def key_is_waiting() -> bool:
        readable, _, _ = select.select([sys.stdin], [], [], 0)
        return bool(readable)
