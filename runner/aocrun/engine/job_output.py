"""Passes a job's prints on, keeps their end, and undoes the terminal modes that they set."""

import codecs
import contextlib
import re
from collections.abc import Callable

KEPT_OUTPUT = 16_000  # characters, from the end

# An escape code that outlasts the print: its numbers, and then m for a style, r for the lines that
# scroll, or h and l for a mode that is turned on and off. A mode's numbers begin with a ?.
LASTING_CODE = r"\x1b\[(\??[0-9;]*)([hlmr])"
LONGEST_CODE = 40
ON_BY_DEFAULT = ("7", "25")  # wrapping and the cursor
PLAIN_STYLE = "\x1b[0m"
WHOLE_SCREEN = "\x1b7\x1b[r\x1b8"  # all lines scroll, and the cursor stays where it is


class JobOutput:
    def __init__(self, echo: Callable[[str], None] | None) -> None:
        self.echo = echo
        self.muted = False
        self.kept = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.undoing: dict[str, str] = {}  # for each setting, the code that would put it back

    def take(self, data: bytes) -> None:
        """Keep the next piece of what the job printed, and echo it."""
        text = self.decoder.decode(data).replace("\r\n", "\n")  # as a Windows program ends a line
        recent = self.kept[-LONGEST_CODE:] + text  # a code may be cut in two
        if text.startswith("\n"):  # and so may a line's ending
            self.kept = self.kept.removesuffix("\r")
        self.kept = (self.kept + text)[-KEPT_OUTPUT:]
        if self.echo and text and not self.muted:
            if "\x1b" in recent:
                self.note_settings(recent)
            self.echo(text)

    def note_settings(self, text: str) -> None:
        for numbers, letter in re.findall(LASTING_CODE, text):
            if letter == "m":
                self.undoing["style"] = PLAIN_STYLE if numbers.strip("0;") else ""
            elif letter == "r":
                self.undoing["scrolling"] = WHOLE_SCREEN if numbers else ""
            elif numbers.startswith("?"):
                for mode in numbers.removeprefix("?").split(";"):
                    usual = "h" if mode in ON_BY_DEFAULT else "l"
                    self.undoing[mode] = "" if letter == usual else f"\x1b[?{mode}{usual}"

    def restore_terminal(self) -> None:
        """Echo the codes that undo whatever the prints have left set."""
        codes = "".join(self.undoing.values())
        self.undoing = {}
        if self.echo and codes:
            with contextlib.suppress(OSError):  # the terminal may have gone
                self.echo(codes)
