"""What one job prints: passed on, kept for its result, and undone where it set the terminal."""

import codecs
import contextlib
import re
from collections.abc import Callable

KEPT_OUTPUT = 16_000  # characters, from the end
CODE = r"\x1b\[(\??[0-9;]*)([hlmr])"
LONGEST_CODE = 40
ON_BY_DEFAULT = ("7", "25")  # wrapping and the cursor
PLAIN_STYLE, WHOLE_SCREEN = "\x1b[0m", "\x1b7\x1b[r\x1b8"
USUAL_TERMINAL = f"{PLAIN_STYLE}\x1b[?7h\x1b[?25h"


class Prints:
    def __init__(self, echo: Callable[[str], None] | None = None) -> None:
        self.echo = echo
        self.muted = False
        self.kept = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.undoing: dict[str, str] = {}

    def take(self, data: bytes) -> None:
        text = self.decoder.decode(data).replace("\r\n", "\n")  # as a Windows program ends a line
        recent = self.kept[-LONGEST_CODE:] + text  # a code may be cut in two
        before = self.kept.removesuffix("\r") if text.startswith("\n") else self.kept
        self.kept = (before + text)[-KEPT_OUTPUT:]
        if self.echo and text and not self.muted:
            if "\x1b" in recent:
                self.note_modes(recent)
            self.echo(text)

    def note_modes(self, text: str) -> None:
        for numbers, letter in re.findall(CODE, text):
            if letter == "m":
                self.undoing[letter] = PLAIN_STYLE if numbers.strip("0;") else ""
            elif letter == "r":
                self.undoing[letter] = WHOLE_SCREEN if numbers else ""
            elif numbers.startswith("?"):
                for mode in numbers[1:].split(";"):
                    usual = "h" if mode in ON_BY_DEFAULT else "l"
                    self.undoing[mode] = "" if letter == usual else f"\x1b[?{mode}{usual}"

    def restore_terminal(self) -> None:
        codes, self.undoing = "".join(self.undoing.values()), {}
        if self.echo and codes:
            with contextlib.suppress(OSError):
                self.echo(codes)
