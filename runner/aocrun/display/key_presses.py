"""Reads single key presses, and tells them from words that were meant for a shell.

What is typed gathers in a line, to which these rules apply, in order:

1. Arrow keys and their like are ignored.
2. A `q` after a pause starts a new line, so that the user can always quit.
3. A line ends with Enter, or with a silence: a short one after one letter, a long one after more.
4. A line that has ended is a key if it is one letter, "yes", "no", or Enter alone.
5. Any other line is words. They are reported once, as soon as they cannot become a key.
"""

import contextlib
import os
import select
import sys
import threading
import time
from collections.abc import Callable, Iterator

from aocrun.common.keyboard import has_keyboard
from aocrun.display.key_mode import unbuffered_keys
from aocrun.display.terminal import SCREEN
from aocrun.workflows.watch.triggers import WORDS

ALONE_SECONDS = 0.4  # a key counts once Enter, or this long a silence, has followed it
WORDS_END_SECONDS = 3.0
LISTEN_SECONDS = 0.05
SPELLED_KEYS = {"yes": "y", "no": "n"}
SPECIAL_KEY_PREFIXES = ("\x1b", "\x00", "\xe0")  # the last two are those of Windows
CTRL_C = "\x03"


class Typing:
    """Calls `press` with each key and the time at which it was typed, or once with `WORDS`."""

    def __init__(self, press: Callable[[str, float], None]) -> None:
        self.press = press
        self.line = ""
        self.last_typed_at = 0.0  # white space does not count
        self.has_reported_words = False

    def take(self, typed: str, now: float) -> None:
        """Take what one read gave, which may be nothing, and report any key or words."""
        if typed and not typed.startswith(SPECIAL_KEY_PREFIXES):
            self.add_to_line(typed, now)
        word = self.line.rstrip("\r\n").lower()
        has_enter = self.line.endswith(("\r", "\n"))
        longest_silence = ALONE_SECONDS if len(word) == 1 else WORDS_END_SECONDS
        if has_enter or now - self.last_typed_at > longest_silence:
            self.end_line(word, now, has_enter=has_enter)
        elif not may_become_a_key(word):
            self.report_words(now)

    def add_to_line(self, typed: str, now: float) -> None:
        follows_a_pause = now - self.last_typed_at > ALONE_SECONDS
        if typed == "q" and follows_a_pause:
            self.line = ""
        self.line += typed
        if not typed.isspace():
            self.last_typed_at = now

    def end_line(self, word: str, now: float, *, has_enter: bool) -> None:
        key = SPELLED_KEYS.get(word, word)
        if len(key) == 1:
            self.press(key, self.last_typed_at)
        elif word:
            self.report_words(now)
        elif has_enter:
            self.press("\n", now)
        self.line = ""
        self.has_reported_words = False

    def report_words(self, now: float) -> None:
        if not self.has_reported_words:
            self.has_reported_words = True
            self.press(WORDS, now)


def may_become_a_key(word: str) -> bool:
    return len(word) <= 1 or any(spelled.startswith(word) for spelled in SPELLED_KEYS)


class Keyboard:
    """Listens from a thread, where there is a terminal."""

    def __init__(self, press: Callable[[str, float], None]) -> None:
        self.present = has_keyboard()
        self.typing = Typing(press)
        self.cleanup = contextlib.ExitStack()

    def __enter__(self) -> "Keyboard":
        self.start_listening()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_listening()

    def start_listening(self) -> None:
        if not self.present:
            return
        stop = threading.Event()
        thread = threading.Thread(target=self.listen, args=(stop,), daemon=True)
        self.cleanup.enter_context(unbuffered_keys(drop_unread=True))
        thread.start()
        self.cleanup.callback(thread.join, timeout=1)
        self.cleanup.callback(stop.set)

    def stop_listening(self) -> None:
        self.cleanup.close()

    def listen(self, stop: threading.Event) -> None:
        with contextlib.suppress(OSError, EOFError):
            while not stop.is_set():
                self.typing.take(read_keys(), time.monotonic())

    @contextlib.contextmanager
    def lent(self) -> Iterator[None]:
        """Leave the terminal to another program for a while."""
        self.stop_listening()
        SCREEN.clear()
        try:
            yield
        finally:
            self.start_listening()


if sys.platform == "win32":
    import msvcrt

    def read_keys() -> str:
        """Wait a moment, and return what has been typed."""
        time.sleep(LISTEN_SECONDS)
        keys = b""
        while msvcrt.kbhit():
            keys += msvcrt.getch()  # `getwch` hides from `kbhit` the S that follows Delete's prefix
        return keys.decode("latin-1").replace(CTRL_C, "q")

else:
    import termios
    import tty

    from aocrun.display.key_mode import in_foreground

    def read_keys() -> str:
        """Wait a moment at most, and return what has been typed."""
        keep_keys_unbuffered()
        readable, _, _ = select.select([sys.stdin], [], [], LISTEN_SECONDS)
        if not readable:
            return ""
        if not in_foreground():
            time.sleep(LISTEN_SECONDS)
            return ""
        data = os.read(sys.stdin.fileno(), 4096)
        if not data:
            raise EOFError
        return data.decode(errors="replace")

    def keep_keys_unbuffered() -> None:
        """Set the mode again if need be: a shell resets it on Ctrl-Z, and `fg` may not signal."""
        if not in_foreground():
            return
        with contextlib.suppress(termios.error):
            waits_for_enter = termios.tcgetattr(sys.stdin)[tty.LFLAG] & termios.ICANON
            if waits_for_enter:
                tty.setcbreak(sys.stdin, termios.TCSANOW)
