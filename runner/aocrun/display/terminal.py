"""Prints through rich, which is imported on first use, and keeps foreign text harmless."""

import re
import sys
import time
from functools import cache
from typing import TYPE_CHECKING

from aocrun.core.listener import Listener
from aocrun.core.model import Job
from aocrun.display.streams import escaped
from aocrun.files.secrets import without_secrets

CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def literal(text: str) -> str:
    """The text with its control characters spelled out, but for newlines and tabs."""
    text = without_secrets(text)  # before a table cuts one short, or wraps it
    if text.isprintable():
        return text
    return re.sub(CONTROLS, lambda match: escaped(match[0]), text)


def one_line(text: str) -> str:
    return text and literal(text).replace("\n", "\\n").replace("\t", " ")


if TYPE_CHECKING:
    from rich.console import Console

QUIET_SECONDS = 0.3  # work that ends sooner shows no progress
REDRAW_SECONDS = 0.1
SPINNER = "|/-\\"


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def verbatim(text: str, style: str = "", *, stderr: bool = False) -> None:
    """Print without wrapping, for what may be copied."""
    SCREEN.clear()
    console(stderr=stderr).out(literal(text), style=style or None)


def say(text: str = "", style: str = "", *, stderr: bool = False, indent: int = 0) -> None:
    """Print prose: in a terminal, wrapped between words."""
    if (sys.stderr if stderr else sys.stdout).isatty():
        import textwrap

        width = console(stderr=stderr).width
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        wrapper.subsequent_indent = " " * indent
        lines = literal(text).split("\n")
        text = "\n".join(line if len(line) <= width else wrapper.fill(line) for line in lines)
    verbatim(text, style, stderr=stderr)


class Screen(Listener):
    """Shows notes, a solution's prints, and one line of progress below them."""

    def __init__(self) -> None:
        self.next_draw = time.monotonic() + QUIET_SECONDS
        self.activity, self.since = "", 0.0
        self.drawn = 0
        self.mid_line = False
        self.speaker: str | None = None  # the job whose prints come next, until it has been named

    def note(self, message: str) -> None:
        say(message, stderr=True)

    def progress(self, activity: str) -> None:
        now = time.monotonic()
        if activity != self.activity:
            self.activity, self.since = activity, now
        if now < self.next_draw or self.mid_line or not sys.stderr.isatty():
            return
        self.next_draw = now + REDRAW_SECONDS
        if not console(stderr=True).is_dumb_terminal:
            elapsed = f"  {now - self.since:.0f} s" if now - self.since >= 2 else ""
            line = f"{SPINNER[int(now / REDRAW_SECONDS) % 4]} {one_line(activity)}{elapsed}"
            self.draw(line[: console(stderr=True).width - 1])

    def draw(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(self.drawn)}\r")
        sys.stderr.flush()
        self.drawn = len(line)

    def started(self, job: Job) -> None:
        part = f"part {job.part} {job.variant or ''}".rstrip() if job.part else ""
        self.speaker = ", ".join(filter(None, [job.input_label, part]))
        self.activity = ""  # the same part on another input, or after a save, has a new clock

    def printed(self, text: str) -> None:
        speaker, self.speaker = self.speaker, None
        if speaker:
            verbatim(f"── printed on {speaker}", "dim", stderr=True)
        self.write(text)

    def write(self, text: str) -> None:
        if self.drawn:
            self.draw("")
        sys.stdout.write(text)
        sys.stdout.flush()
        self.mid_line = not text.endswith("\n")
        self.next_draw = time.monotonic() + QUIET_SECONDS

    def clear(self) -> None:
        """Get ready to print from the start of an empty line."""
        if self.drawn:
            self.draw("")
        if self.mid_line:
            self.write("\n")

    def ask(self, question: str) -> str | None:
        """A line from the user, or None if there is no terminal."""
        from aocrun.worker.system import has_keyboard

        if not has_keyboard():
            return None
        self.clear()
        print(literal(question), end=" ", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip()

    def confirm(self, question: str) -> bool | None:
        reply = self.ask(f"{question} [y/N]")
        return None if reply is None else reply.lower() in ("y", "yes")


SCREEN = Screen()
