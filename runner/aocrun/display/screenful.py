"""Cuts a job's prints to a screenful, so that they do not bury what was printed before.

The first lines pass at once. The last few follow when the job has ended. A job that moves the
cursor draws in place, and so is not cut.
"""

import math
import re
from collections import deque

from aocrun.core.units import count
from aocrun.display.fitting import clipped, console
from aocrun.display.terminal import CURSOR_MOVEMENT, ESCAPE, SCREEN, say, verbatim

RESERVED_LINES = 12  # of the screen, for the last prints, the results and the keys
LEAST_LINES = 8
LAST_LINES = 3
LONGEST_KEPT = 2000  # characters of a line
COLOUR = r"\x1b\[[0-9;]*[mK]"
PLAIN_STYLE = "\x1b[0m"
REST_OF_WORD = re.compile(r"[\w-]{0,200}")


class Screenful:
    """Shows one job's prints. `way_to_all` is the sentence that says how to see the rest."""

    def __init__(self, way_to_all: str) -> None:
        self.way_to_all = way_to_all
        self.width = console().width
        self.lines_left = max(console().height - RESERVED_LINES, LEAST_LINES)
        self.column = 0  # how much of the unfinished line has been shown
        self.has_colour = False
        self.draws_in_place = False

        # What has not been shown.
        self.is_full = False
        self.held_lines = 0
        self.last_lines: deque[str] = deque(maxlen=LAST_LINES)
        self.unfinished = ""
        self.has_cut_a_line = False
        self.is_in_cut_line = False  # whose rest is dropped, as it may begin within a secret

    def take(self, text: str) -> None:
        """Show as much of the text as there is room for, and hold the rest."""
        if ESCAPE in text:
            self.has_colour = True
            if not self.draws_in_place and re.search(CURSOR_MOVEMENT, text):
                self.draws_in_place = True
                self.finish()
        if self.draws_in_place:
            SCREEN.printed(text)
            return
        if not self.is_full:
            text = self.show_start(text)
        if text:
            self.hold(text)

    def show_start(self, text: str) -> str:
        """Show the lines that fit, and return the rest of the text."""
        shown = ""
        rest = text
        while rest and self.lines_left > 0:
            line, newline, after = rest.partition("\n")
            _, goes_back, visible = without_colour(line).rpartition("\r")
            if goes_back:  # as a progress bar does
                self.column = 0
            room = self.lines_left * self.width - self.column
            start = start_of(visible, max(room, 0))
            if start != visible:
                self.has_cut_a_line = True
                self.is_in_cut_line = not newline
                shown += f"{start}…"
                rest = after
                self.lines_left = 0
                break
            shown += line + newline
            rest = after
            self.column += len(visible)
            if newline:
                self.lines_left -= max(math.ceil(self.column / self.width), 1)
                self.column = 0

        self.is_full = self.lines_left <= 0
        if self.is_full and self.has_colour:
            body = shown.removesuffix("\n")
            shown = body + PLAIN_STYLE + shown[len(body) :]
        if self.has_cut_a_line:
            shown += "\n"
        if shown:
            SCREEN.printed(shown)
        return rest

    def hold(self, text: str) -> None:
        """Count the text's lines, and keep the last few."""
        if self.is_in_cut_line:
            _, newline, after = text.partition("\n")
            if not newline:
                return
            self.is_in_cut_line = False
            text = newline + after if self.unfinished else after
        *lines, unfinished = (self.unfinished + text).split("\n")
        self.held_lines += len(lines)
        self.last_lines.extend(lines[-LAST_LINES:])
        _, _, unfinished = unfinished.rpartition("\r")
        self.unfinished = start_of(unfinished, LONGEST_KEPT)
        self.is_in_cut_line = self.unfinished != unfinished

    def latest(self) -> list[str]:
        """Return the lines that stand in for the held prints while the job is running."""
        if not self.held_lines:
            return []
        newest = self.unfinished or self.last_lines[-1]
        tally = f"… {count(self.held_lines, 'more line')}. {self.way_to_all}"
        return [clipped(line, self.width - 1) for line in (tally, last_state(newest))]

    def finish(self) -> None:
        """Say how much was left out, and show the last lines."""
        if self.unfinished:
            self.hold("\n")
        left_out = self.held_lines - len(self.last_lines)
        is_long = [len(last_state(line)) > self.width for line in self.last_lines]
        if left_out:
            say(f"… {count(left_out, 'more line')}. {self.way_to_all}", "dim")
        elif self.has_cut_a_line or any(is_long):
            say(f"… Long lines are cut. {self.way_to_all}", "dim")
        for line in self.last_lines:
            if len(last_state(line)) > self.width:
                verbatim(clipped(last_state(line), self.width))
            else:
                SCREEN.write(f"{line}{PLAIN_STYLE if ESCAPE in line else ''}\n")
        self.held_lines = 0
        self.last_lines.clear()
        self.has_cut_a_line = False


def without_colour(line: str) -> str:
    return re.sub(COLOUR, "", line) if ESCAPE in line else line


def last_state(line: str) -> str:
    """Return the start of what the line leaves on a screen, without its colours."""
    _, _, visible = without_colour(line).rpartition("\r")
    return start_of(visible, LONGEST_KEPT)


def start_of(text: str, length: int) -> str:
    """Return the text up to the end of the word at that length, so that no secret is split."""
    word = REST_OF_WORD.match(text, length)
    return text[: word.end()] if word else text
