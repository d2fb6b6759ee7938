"""Lets the user choose one of a page's blocks or values."""

import sys

from aocrun.core.errors import AocError
from aocrun.display.terminal import SCREEN, say, verbatim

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
