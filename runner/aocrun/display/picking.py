"""Lets the user choose examples from a page's blocks and values."""

import re
import sys
from collections.abc import Iterator

from aocrun.core.answers import as_expected
from aocrun.core.errors import AocError
from aocrun.core.model import PAGE_SOURCE, Candidates, Example
from aocrun.display.terminal import SCREEN, say, verbatim

PREVIEW_LINES = 4
PREVIEW_WIDTH = 70
MOST_CHOICES = 12

# In the reply `1 steps=6 3`, the picks are `1 steps=6` and `3`, and ` steps=6` is a parameter.
PARAMETER = r",? +([^\W\d]\w*)=([^\s,]+)"
PICK = rf"(?P<number>[0-9]+)(?:{PARAMETER})*"
END_OF_PICK = r"(?:[ ,]+|$)"
TYPED_VALUE = "=.+"


def ask_for_examples(part: int, page: Candidates) -> Iterator[Example]:
    """Ask which blocks are the part's inputs and what each gives, and yield those examples."""
    blocks = offer(f"Which is part {part}'s input?", page.inputs)
    if not blocks:
        return
    offered_pick = rf"(?:{'|'.join(blocks)})\b(?:{PARAMETER})*"
    picks = ask_until_valid(
        "Numbers, as in `2` or `1 steps=6 3`, or s to skip [1]:",
        f"(?:{offered_pick}{END_OF_PICK})+",
    )
    if picks is None:
        return

    values = offer(f"What does part {part} give?", page.answers)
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


def offer(question: str, options: list[str]) -> dict[str, str]:
    """Show the question and the start of each option, and return the options by their numbers."""
    say(f"\n{question}", "bold")
    numbered = {str(number): option for number, option in enumerate(options[:MOST_CHOICES], 1)}
    for number, option in numbered.items():
        lines = option.split("\n")
        preview = [line[:PREVIEW_WIDTH] for line in lines[:PREVIEW_LINES]]
        if len(lines) > PREVIEW_LINES:
            preview.append(f"… {len(lines)} lines in all")
        verbatim(f"{number:>3})  " + "\n      ".join(preview))
    return numbered


def ask_until_valid(prompt: str, pattern: str) -> str | None:
    """Return a reply that matches the pattern, or None if the user skips. Enter alone is 1."""
    while True:
        reply = read_reply(prompt) or "1"
        if reply == "s":
            return None
        if re.fullmatch(pattern, reply):
            return reply
        say(f"{reply} is not on the list.", "red")


def read_reply(prompt: str) -> str:
    """Ask at the terminal, or else take the next line that was piped in."""
    reply = SCREEN.ask(prompt)
    if reply is not None:
        return reply
    line = sys.stdin.readline()
    if not line:
        raise AocError("--pick needs a terminal, or its replies on standard input.")
    return line.strip()
