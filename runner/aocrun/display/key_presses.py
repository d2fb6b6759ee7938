"""Reads single key presses, and tells them from words that were meant for a shell."""

import contextlib
import os
import select
import sys
import threading
import time
from collections.abc import Callable, Iterator

from aocrun.common.keyboard import has_keyboard
from aocrun.display.terminal import SCREEN
from aocrun.workflows.watch.monitor import WORDS

ALONE_SECONDS = 0.4  # a key counts once Enter, or this long a silence, has followed it
WORDS_END_SECONDS = 3.0
LISTEN_SECONDS = 0.05
SPELLED = {"yes": "y", "no": "n"}


class Typing:
    """Calls `press` with each key and the time at which it was typed, or once with `WORDS`."""

    def __init__(self, press: Callable[[str, float], None]) -> None:
        self.press = press
        self.line, self.last, self.told = "", 0.0, False

    def take(self, typed: str, now: float) -> None:
        """`typed` is what one read gave, which may be nothing."""
        if typed and not typed.startswith(("\x1b", "\x00", "\xe0")):  # as an arrow key does
            silence, self.last = now - self.last, now if typed.strip() else self.last
            self.line = typed if typed == "q" and silence > ALONE_SECONDS else self.line + typed
        word = self.line.rstrip("\r\n").lower()
        entered, silence = self.line.endswith(("\r", "\n")), now - self.last
        if entered or silence > (ALONE_SECONDS if len(word) == 1 else WORDS_END_SECONDS):
            key = SPELLED.get(word, word) or ("\n" if entered else "")
            if len(key) == 1:
                self.press(key, self.last if word else now)
            elif key and not self.told:
                self.press(WORDS, now)
            self.line, self.told = "", False
        elif not (
            self.told or any(each.startswith(word) for each in ("", *SPELLED)) or len(word) == 1
        ):
            self.told = True
            self.press(WORDS, now)


class Keyboard:
    """Listens from a thread, where there is a terminal."""

    def __init__(self, press: Callable[[str, float], None]) -> None:
        self.present = has_keyboard()
        self.typing = Typing(press)
        self.listening = contextlib.ExitStack()

    def __enter__(self) -> "Keyboard":
        if self.present:
            stop = threading.Event()
            thread = threading.Thread(target=self.listen, args=(stop,), daemon=True)
            self.listening.enter_context(unbuffered_keys())
            thread.start()
            self.listening.callback(thread.join, 1)
            self.listening.callback(stop.set)
        return self

    def __exit__(self, *_: object) -> None:
        self.listening.close()

    def listen(self, stop: threading.Event) -> None:
        with contextlib.suppress(OSError, EOFError):
            while not stop.is_set():
                self.typing.take(next_keys(), time.monotonic())

    @contextlib.contextmanager
    def lent(self) -> Iterator[None]:
        """Leave the terminal to another program for a while."""
        self.__exit__()
        SCREEN.clear()
        try:
            yield
        finally:
            self.__enter__()


if sys.platform == "win32":
    import msvcrt

    unbuffered_keys = contextlib.nullcontext

    def next_keys() -> str:
        time.sleep(LISTEN_SECONDS)
        keys = b""
        while msvcrt.kbhit():
            keys += msvcrt.getch()  # `getwch` hides from `kbhit` the S that follows Delete's prefix
        return keys.decode("latin-1").replace("\x03", "q")

else:
    import termios
    import tty

    def next_keys() -> str:
        take_over()
        if not select.select([sys.stdin], [], [], LISTEN_SECONDS)[0]:
            return ""
        if not in_foreground():
            time.sleep(LISTEN_SECONDS)
            return ""
        if data := os.read(sys.stdin.fileno(), 4096):
            return data.decode(errors="replace")
        raise EOFError

    def in_foreground() -> bool:
        """To touch the terminal from the background would stop the process, even as it ends."""
        try:
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        except OSError:  # it is not the controlling terminal, so nothing is stopped
            return True

    def take_over() -> None:
        """Again and again: a shell restores its own mode on Ctrl-Z, and `fg` may send no signal."""
        with contextlib.suppress(termios.error):
            if in_foreground() and termios.tcgetattr(sys.stdin)[tty.LFLAG] & termios.ICANON:
                tty.setcbreak(sys.stdin, termios.TCSANOW)

    @contextlib.contextmanager
    def unbuffered_keys() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        if in_foreground():
            tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):  # the terminal may be gone
                if in_foreground():
                    termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
