"""Asks the user: single key presses, and a choice from a list."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

from aocrun.core.errors import AocError
from aocrun.display.terminal import SCREEN, say, verbatim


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


PREVIEW_LINES = 4
PREVIEW_WIDTH = 70


def choose(question: str, options: list[str], free_text: bool) -> str | None:
    """The option picked, or None to skip. Replies may also be piped in, a line each."""
    say(f"\n{question}", "bold")
    for number, option in enumerate(options, 1):
        lines = option.split("\n")
        preview = [line[:PREVIEW_WIDTH] for line in lines[:PREVIEW_LINES]]
        if len(lines) > PREVIEW_LINES:
            preview.append(f"… {len(lines)} lines in all")
        verbatim(f"{number:>3})  " + "\n      ".join(preview))
    prompt = f"Number{', =VALUE' if free_text else ''} or s to skip [1]:"
    while True:
        reply = SCREEN.ask(prompt)
        if reply is None:
            line = sys.stdin.readline()
            if not line:
                raise AocError("--pick needs a terminal, or its replies on standard input.")
            reply = line.strip()
        if reply == "s":
            return None
        if free_text and reply.startswith("=") and reply[1:].strip():
            return reply[1:].strip()
        for number, option in enumerate(options, 1):
            if (reply or "1") == str(number):
                return option
        say(f"{reply} is not on the list.", "red")
