"""Prints to the terminal, and keeps a footer below what was printed.

The footer holds any pinned lines, and then the status: a spinner, and where the running part is.
It is erased before anything else is printed, and drawn again after.
"""

import os
import re
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from aocrun.common.programs import Adopted, Command
from aocrun.core.listener import Listener
from aocrun.core.model import Job
from aocrun.display.fitting import console, fill_lines, in_blocks, literal, one_line, wrapped

if TYPE_CHECKING:
    from rich.segment import Segments

Line = list[tuple[str, str]]  # pieces of text, each with its style

QUIET_SECONDS = 0.3  # work that ends sooner shows no progress
REDRAW_SECONDS = 0.1
CLOCK_AFTER_SECONDS = 2  # from then on, the status says how long the work has taken
SPINNER = "|/-\\"

ESCAPE = "\x1b"
ERASE_BELOW = "\x1b[J"
SAVE_CURSOR = "\x1b7"
RESTORE_CURSOR = "\x1b8"
CURSOR_DOWN = "\x1bD"  # it scrolls if need be
USUAL_MODES = "\x1b[0m\x1b[?7h\x1b[?25h"  # plain text, which wraps, and a cursor
CURSOR_MOVEMENT = r"\x1b(?!\[[0-9;]*[mK])"  # any code but one that colours text or erases a line


def say(text: str = "", style: str = "", *, stderr: bool = False, indent: int = 0) -> None:
    """Print prose, wrapped to the terminal's width."""
    verbatim(wrapped(text, stderr=stderr, indent=indent), style, stderr=stderr)


def verbatim(text: str, style: str = "", *, stderr: bool = False) -> None:
    """Print without wrapping, for what may be copied."""
    SCREEN.clear()
    console(stderr=stderr).out(literal(text), style=style or None)


def show_lines(lines: Iterable[Line]) -> None:
    """Print lines that are already laid out and harmless."""
    SCREEN.clear()
    console().print(as_segments(lines), crop=False)


def as_segments(lines: Iterable[Line]) -> "Segments":
    from rich.segment import Segment, Segments
    from rich.style import Style

    segments = []
    for line in lines:
        for text, style in line:
            segments.append(Segment(text, Style.parse(style) if style else None))
        segments.append(Segment("\n"))
    return Segments(segments)


def cursor_up(lines: int) -> str:
    return f"\x1b[{lines}A"


class Footer:
    """The lines below the output. They are drawn on standard error, without moving the cursor."""

    def __init__(self) -> None:
        self.pinned = ""  # whole lines, with their colour codes
        self.status = ""
        self.eraser = ""  # the codes that take the footer off the screen, while it is there

    def draw(self) -> None:
        """Draw it from the cursor's line down, where the next print will replace it."""
        from rich.cells import cell_len

        text = self.pinned + self.status
        newlines = text.count("\n")
        if newlines:
            back_to_start = f"\r{cursor_up(newlines)}"
            eraser = f"\r{ERASE_BELOW}"
        else:  # a single line needs no codes, so an old Windows console can show it too
            back_to_start = "\r"
            eraser = f"\r{' ' * cell_len(self.status)}\r"
        codes = self.eraser + text + back_to_start
        self.eraser = eraser
        self.send(codes)

    def draw_below_cursor(self) -> None:
        """Draw it below a line that a solution has yet to finish, such as a progress bar."""
        text = self.pinned + self.status
        height = text.count("\n") + 1
        # Any scrolling must come first, since it would move the line from under the saved cursor.
        make_room = CURSOR_DOWN * height + cursor_up(height)
        go_below = f"{SAVE_CURSOR}{CURSOR_DOWN}\r{ERASE_BELOW}"
        self.eraser = go_below + RESTORE_CURSOR
        self.send(make_room + go_below + text + RESTORE_CURSOR)

    def erase(self) -> None:
        if self.eraser:
            self.send(self.eraser)
            self.eraser = ""

    def send(self, codes: str) -> None:
        sys.stderr.write(codes)
        sys.stderr.flush()


class Screen(Listener):
    """Shows notes and a solution's prints, with the footer below them."""

    def __init__(self) -> None:
        self.footer = Footer()
        self.next_draw = time.monotonic() + QUIET_SECONDS

        # What the status says.
        self.activity = ""
        self.activity_since = 0.0
        self.doing = ""  # where the running part is

        # What has been printed.
        self.outputs = 0  # a count, by which a table can tell whether it has been torn
        self.is_mid_line = False
        self.job_moves_cursor = False  # if so, what lies below the cursor may be the job's own
        self.unannounced_job = ""  # the name to show before the running job's first print

    def note(self, message: str) -> None:
        say(message, stderr=True)

    def picture(self, letters: str) -> None:
        verbatim(in_blocks(letters, stderr=True), stderr=True)

    def ask(self, question: str) -> str | None:
        """Return a line from the user, or None if there is no terminal."""
        from aocrun.common.keyboard import has_keyboard

        if not has_keyboard():
            return None
        self.clear()
        print(literal(question), end=" ", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip()

    def confirm(self, question: str) -> bool | None:
        reply = self.ask(f"{question} [y/N]")
        if reply is None:
            return None
        return reply.lower() in ("y", "yes")

    def debugger_command(self, prompt: str) -> str | None:
        try:
            return input(prompt)
        except EOFError:
            return None

    def reset_terminal(self) -> None:
        if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            print(end=USUAL_MODES, flush=True)

    def started(self, job: Job) -> None:
        names = []
        if job.input_label:
            names.append(job.input_label)
        if job.variant or (job.part and not may_print_for_other_parts(job)):
            names.append(f"part {job.part} {job.variant or ''}".rstrip())
        self.unannounced_job = ", ".join(names)
        self.activity = ""  # the same part on another input, or after a save, has a new clock
        self.doing = ""
        self.job_moves_cursor = False

    def printed(self, text: str) -> None:
        if self.unannounced_job:
            verbatim(f"── printed on {self.unannounced_job}", "dim", stderr=True)
            self.unannounced_job = ""
        self.write(text)

    def write(self, text: str) -> None:
        """Pass text on as it is, and draw the footer again if it cannot be in the way."""
        self.footer.erase()
        sys.stdout.write(text)
        sys.stdout.flush()
        self.outputs += 1
        self.is_mid_line = not text.endswith("\n")
        has_codes = ESCAPE in text
        if has_codes and re.search(CURSOR_MOVEMENT, text):
            self.job_moves_cursor = True

        is_plain_lines = not has_codes and not self.is_mid_line
        if self.status_follows_prints or (self.footer.pinned and is_plain_lines):
            self.draw_footer()
        else:
            self.next_draw = time.monotonic() + QUIET_SECONDS

    def clear(self) -> None:
        """Get ready to print from the start of an empty line."""
        self.doing = ""
        if self.is_mid_line:
            self.write("\n")
        self.footer.erase()
        self.outputs += 1

    @property
    def can_pin(self) -> bool:
        """Whether the terminal can show a footer of several lines."""
        terminal = console(stderr=True)
        if terminal.is_dumb_terminal or terminal.legacy_windows:
            return False
        return sys.stdout.isatty() and sys.stderr.isatty()

    def pin(self, lines: list[Line]) -> None:
        """Keep these lines below all that is printed, until others are pinned."""
        terminal = console(stderr=True)
        most_lines = max(terminal.height - 4, 1)
        with terminal.capture() as capture:  # which cuts a line that would wrap
            terminal.print(as_segments(lines[-most_lines:]))
        self.footer.pinned = capture.get()
        if lines:
            self.next_draw = 0.0

    def inside(self, doing: str) -> None:
        self.doing = doing

    @property
    def status_follows_prints(self) -> bool:
        """Whether the status is worth drawing below each print, even below a progress bar."""
        return bool(self.doing) and not self.job_moves_cursor and self.can_pin

    def progress(self, activity: str) -> None:
        now = time.monotonic()
        if activity != self.activity:
            self.activity = activity
            self.activity_since = now
        if now < self.next_draw or not sys.stderr.isatty():
            return
        if self.is_mid_line and not self.status_follows_prints:
            return
        self.next_draw = now + REDRAW_SECONDS
        if not console(stderr=True).is_dumb_terminal:
            self.footer.status = self.status_text(now)
            self.draw_footer()

    def status_text(self, now: float) -> str:
        """Return the spinner's line, and up to two lines that say where the running part is."""
        from rich.cells import set_cell_size

        frame = SPINNER[int(now / REDRAW_SECONDS) % len(SPINNER)]
        spinner_line = f"{frame} {one_line(self.activity)}"
        elapsed = now - self.activity_since
        if elapsed >= CLOCK_AFTER_SECONDS:
            spinner_line += f"  {elapsed:.0f} s"

        width = console(stderr=True).width - 1
        doing_lines = fill_lines(one_line(self.doing).split(), width).splitlines()
        if self.can_pin:
            lines = [spinner_line, *doing_lines[:2]]
        elif doing_lines:  # there is room for one line, and this one says more
            lines = [doing_lines[0]]
        else:
            lines = [spinner_line]
        return "\n".join(set_cell_size(line, width).rstrip() for line in lines)

    def draw_footer(self) -> None:
        if self.is_mid_line:
            self.footer.draw_below_cursor()
        else:
            self.footer.draw()


def may_print_for_other_parts(job: Job) -> bool:
    """Say whether the job runs a whole script, whose prints are not only its own part's."""
    program = job.solution.program
    if isinstance(program, Adopted):
        outline = program.file_for(job.part or 0)
        return outline["calling"]["runs_as_main"] and len(outline["parts"]) > 1
    if isinstance(program, Command):
        return len(program.parts) > 1 and not program.runs_parts_apart()
    return False


SCREEN = Screen()
