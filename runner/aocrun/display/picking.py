"""Lets the user choose examples from a page's blocks and values."""

import re
import sys
from collections.abc import Iterator

from aocrun.core.answers import as_expected
from aocrun.core.errors import AocError
from aocrun.core.model import PAGE_SOURCE, Candidates, Example
from aocrun.display.fitting import clipped, console
from aocrun.display.terminal import SCREEN, say, verbatim

PREVIEW_LINES = 5  # at most, for one choice
PREVIEW_WIDTH = 70
INDENT = " " * 6
OTHER_LINES = 3  # of the screen: a gap, the question and the prompt
MOST_CHOICES = 12

# In the reply `1 steps=6 3`, the picks are `1 steps=6` and `3`, and ` steps=6` is a parameter.
PARAMETER = r",? +([^\W\d]\w*)=([^\s,]+)"
PICK = rf"(?P<number>[0-9]+)(?:{PARAMETER})*"
END_OF_PICK = r"(?:[ ,]+|$)"
TYPED_VALUE = "=.+"


def ask_for_examples(part: int, page: Candidates) -> Iterator[Example]:
    """Ask which blocks are the part's inputs and what each gives, and yield those examples."""
    blocks = show_options(f"Which is part {part}'s input?", page.inputs)
    if not blocks:
        return
    offered_pick = rf"(?:{'|'.join(blocks)})\b(?:{PARAMETER})*"
    picks = ask_until_valid(
        "Numbers, as in `2` or `1 steps=6 3`, or s to skip [1]:",
        f"(?:{offered_pick}{END_OF_PICK})+",
    )
    if picks is None:
        return

    values = show_options(f"What does part {part} give?", page.answers)
    for pick in re.finditer(PICK, picks):
        params = {name: as_expected(value) for name, value in re.findall(PARAMETER, pick[0])}
        reply = ask_until_valid(
            f"For {pick[0]}: a number, =VALUE or s to skip [1]:", "|".join([*values, TYPED_VALUE])
        )
        if reply is None:
            continue
        answer = values[reply] if reply in values else reply.removeprefix("=").strip()
        text = blocks[pick["number"]]
        yield Example(text, {part: as_expected(answer)}, params=params, source=PAGE_SOURCE)


def show_options(question: str, options: list[str]) -> dict[str, str]:
    """Show the question and the start of each option, and return the options by their numbers."""
    say(f"\n{question}", "bold")
    numbered = {str(number): option for number, option in enumerate(options[:MOST_CHOICES], 1)}
    height = lines_for_each(list(numbered.values()))
    for number, option in numbered.items():
        verbatim(f"{number:>3})  " + f"\n{INDENT}".join(preview(option, height)))
    return numbered


def lines_for_each(options: list[str]) -> int:
    """Return the most lines that an option may take, if all are to fit on the screen at once."""
    if not sys.stdout.isatty():
        return PREVIEW_LINES
    lengths = [option.count("\n") + 1 for option in options]
    for height in range(PREVIEW_LINES, 1, -1):
        if sum(min(length, height) for length in lengths) <= console().height - OTHER_LINES:
            return height
    return 1


def preview(option: str, height: int) -> list[str]:
    """Return the option's first lines. If it has more, the last of those says how many."""
    width = min(PREVIEW_WIDTH, console().width - len(INDENT))
    lines = option.split("\n")
    shown = [clipped(line, width) for line in lines[:height]]
    if len(lines) > height:
        size = f"  … {len(lines)} lines in all"
        shown[-1] = clipped(lines[height - 1], width - len(size)) + size
    return shown


def ask_until_valid(prompt: str, pattern: str) -> str | None:
    """Return a reply that matches the pattern, or None if the user skips. Enter alone is 1."""
    while True:
        reply = read_typed_line(prompt) or "1"
        if reply == "s":
            return None
        if re.fullmatch(pattern, reply):
            return reply
        say(f"{reply} is not on the list.", "red")


def read_typed_line(prompt: str) -> str:
    """Ask at the terminal, or else take the next line that was piped in."""
    reply = SCREEN.ask(prompt)
    if reply is not None:
        return reply
    line = sys.stdin.readline()
    if not line:
        raise AocError("--pick needs a terminal, or its replies on standard input.")
    return line.strip()
