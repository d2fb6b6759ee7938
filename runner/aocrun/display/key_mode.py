"""Notices that the user has begun to type, and leaves what was typed for the shell."""

import contextlib
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt

    keys_noticed = contextlib.nullcontext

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
    def keys_noticed() -> Iterator[None]:
        """Let a key be seen without Enter, in this block. Nothing that was typed is dropped."""
        if not in_foreground():
            yield
            return
        mode_before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):  # the terminal may be gone
                if in_foreground():
                    termios.tcsetattr(sys.stdin, termios.TCSANOW, mode_before)

    def key_is_waiting() -> bool:
        readable, _, _ = select.select([sys.stdin], [], [], 0)
        return bool(readable)
