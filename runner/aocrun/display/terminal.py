"""Prints through rich, which is imported on first use, and keeps foreign text harmless."""

import re
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from aocrun.core.listener import Listener
from aocrun.core.model import Job
from aocrun.display.fitting import console, filled, in_blocks, literal, one_line, wrapped

if TYPE_CHECKING:
    from rich.segment import Segments

Line = list[tuple[str, str]]  # pieces of text, each with its style

QUIET_SECONDS = 0.3  # work that ends sooner shows no progress
REDRAW_SECONDS = 0.1
SPINNER = "|/-\\"
ERASE_BELOW = "\x1b[J"
SAVE_CURSOR, RESTORE_CURSOR, DOWN = "\x1b7", "\x1b8", "\x1bD"  # the last scrolls if need be


def verbatim(text: str, style: str = "", *, stderr: bool = False) -> None:
    """Print without wrapping, for what may be copied."""
    SCREEN.clear()
    console(stderr=stderr).out(literal(text), style=style or None)


def say(text: str = "", style: str = "", *, stderr: bool = False, indent: int = 0) -> None:
    """Print prose."""
    verbatim(wrapped(text, stderr=stderr, indent=indent), style, stderr=stderr)


def as_segments(lines: Iterable[Line]) -> "Segments":
    from rich.segment import Segment, Segments
    from rich.style import Style

    pieces = (piece for line in lines for piece in (*line, ("\n", "")))
    return Segments(
        [Segment(text, Style.parse(style) if style else None) for text, style in pieces]
    )


def show_lines(lines: Iterable[Line]) -> None:
    SCREEN.clear()
    console().print(as_segments(lines), crop=False)


class Screen(Listener):
    """Shows notes and a solution's prints. Below them it keeps any pinned lines, and progress."""

    def __init__(self) -> None:
        self.next_draw = time.monotonic() + QUIET_SECONDS
        self.activity, self.since = "", 0.0
        self.pinned = self.status = ""  # as they are drawn
        self.doing = ""  # where the running part is
        self.animated = False  # the job moves the cursor, so what lies below it may be its own
        self.eraser = ""  # takes them off the screen again
        self.mid_line = False
        self.outputs = 0  # counts them, so that a table can tell whether it has been torn
        self.speaker: str | None = None  # the job whose prints come next, until it has been named

    def note(self, message: str) -> None:
        say(message, stderr=True)

    def picture(self, letters: str) -> None:
        verbatim(in_blocks(letters, stderr=True), stderr=True)

    @property
    def can_pin(self) -> bool:
        screen = console(stderr=True)
        on_terminal = sys.stdout.isatty() and sys.stderr.isatty()
        return on_terminal and not (screen.is_dumb_terminal or screen.legacy_windows)

    def pin(self, lines: list[Line]) -> None:
        """Keep these below all that is printed, until others are pinned."""
        screen = console(stderr=True)
        with screen.capture() as capture:  # which cuts a line that would wrap
            screen.print(as_segments(lines[-max(screen.height - 4, 1) :]))
        self.pinned = capture.get()
        self.next_draw = 0.0 if lines else self.next_draw

    def inside(self, doing: str) -> None:
        self.doing = doing

    @property
    def follows_prints(self) -> bool:
        """Whether the status is worth drawing below each print, even below a progress bar."""
        return bool(self.doing) and not self.animated and self.can_pin

    def progress(self, activity: str) -> None:
        now = time.monotonic()
        if activity != self.activity:
            self.activity, self.since = activity, now
        is_in_the_way = self.mid_line and not self.follows_prints
        if now < self.next_draw or is_in_the_way or not sys.stderr.isatty():
            return
        self.next_draw = now + REDRAW_SECONDS
        if not console(stderr=True).is_dumb_terminal:
            from rich.cells import set_cell_size

            elapsed = f"  {now - self.since:.0f} s" if now - self.since >= 2 else ""
            line = f"{SPINNER[int(now / REDRAW_SECONDS) % 4]} {one_line(activity)}{elapsed}"
            width = console(stderr=True).width - 1
            doing = filled(one_line(self.doing).split(), width).splitlines()[:2]
            lines = [line, *doing] if self.can_pin else doing[:1] or [line]
            self.status = "\n".join(set_cell_size(each, width).rstrip() for each in lines)
            self.draw()

    def draw(self) -> None:
        """The cursor is left at their start, where the next print will replace them."""
        from rich.cells import cell_len

        height = (self.pinned + self.status).count("\n")
        start, back = self.eraser, f"\r\x1b[{height}A" if height else "\r"
        # An old Windows console knows no codes.
        self.eraser = f"\r{ERASE_BELOW}" if height else f"\r{' ' * cell_len(self.status)}\r"
        if self.mid_line:  # below it; and first make room, since scrolling moves the saved place
            below, back = f"{SAVE_CURSOR}{DOWN}\r{ERASE_BELOW}", RESTORE_CURSOR
            start, self.eraser = f"{DOWN * (height + 1)}\x1b[{height + 1}A{below}", below + back
        sys.stderr.write(f"{start}{self.pinned}{self.status}{back}")
        sys.stderr.flush()

    def erase(self) -> None:
        if self.eraser:
            sys.stderr.write(self.eraser)
            sys.stderr.flush()
            self.eraser = ""

    def started(self, job: Job) -> None:
        part = f"part {job.part} {job.variant or ''}".rstrip() if job.part else ""
        self.speaker = ", ".join(filter(None, [job.input_label, part]))
        self.activity = ""  # the same part on another input, or after a save, has a new clock
        self.doing, self.animated = "", False

    def printed(self, text: str) -> None:
        speaker, self.speaker = self.speaker, None
        if speaker:
            verbatim(f"── printed on {speaker}", "dim", stderr=True)
        self.write(text)

    def write(self, text: str) -> None:
        self.erase()
        sys.stdout.write(text)
        sys.stdout.flush()
        self.outputs += 1
        self.mid_line = not text.endswith("\n")
        self.animated |= "\x1b" in text and bool(re.search("\x1b(?!\\[[0-9;]*[mK])", text))
        if self.follows_prints or (self.pinned and not self.mid_line and "\x1b" not in text):
            self.draw()
        else:
            self.next_draw = time.monotonic() + QUIET_SECONDS

    def clear(self) -> None:
        """Get ready to print from the start of an empty line."""
        self.doing = ""
        if self.mid_line:
            self.write("\n")
        self.erase()
        self.outputs += 1

    def ask(self, question: str) -> str | None:
        """A line from the user, or None if there is no terminal."""
        from aocrun.common.keyboard import has_keyboard

        if not has_keyboard():
            return None
        self.clear()
        print(literal(question), end=" ", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip()

    def confirm(self, question: str) -> bool | None:
        reply = self.ask(f"{question} [y/N]")
        return None if reply is None else reply.lower() in ("y", "yes")


SCREEN = Screen()
