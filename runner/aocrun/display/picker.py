"""Lets the user choose examples from a page's blocks and values."""

import re
import sys
from collections.abc import Iterator

from aocrun.core.answers import as_expected
from aocrun.core.errors import AocError
from aocrun.core.model import PAGE_SOURCE, Candidates, Example
from aocrun.display.terminal import SCREEN, say, verbatim

PREVIEW_LINES, PREVIEW_WIDTH, MOST_CHOICES = 4, 70, 12
WHICH = "Number, several as in `1 3`, `1 steps=6` for a parameter, or s to skip [1]:"
SETTING = re.compile(r",? +([^\W\d]\w*)=([^\s,]+)")
PICK = re.compile(rf"([^\s,]+)((?:{SETTING.pattern})*)")  # a number, and its parameters


def ask_for_examples(part: int, page: Candidates) -> Iterator[Example]:
    """Replies may also be piped in, a line each."""
    blocks = offer(f"Which is part {part}'s input?", page.inputs)
    picks: list[tuple[str, str]] = []
    while blocks and not picks and (reply := ask(WHICH)) != "s":
        picks = [(each[1], each[2]) for each in PICK.finditer(reply)]
        if any(number not in blocks for number, _ in picks):
            say(f"{reply} is not on the list.", "red")
            picks = []
    values = offer(f"What does part {part} give?", page.answers) if picks else {}
    for number, settings in picks:
        params = {key: as_expected(value) for key, value in SETTING.findall(settings)}
        while (reply := ask(f"For {number}{settings}: number, =VALUE or s to skip [1]:")) != "s":
            if answer := reply[1:].strip() if reply[0] == "=" else values.get(reply):
                answers = {part: as_expected(answer)}
                yield Example(blocks[number], answers, params=params, source=PAGE_SOURCE)
                break
            say(f"{reply} is not on the list.", "red")


def offer(question: str, options: list[str]) -> dict[str, str]:
    say(f"\n{question}", "bold")
    numbered = {str(number): option for number, option in enumerate(options[:MOST_CHOICES], 1)}
    for number, option in numbered.items():
        lines = option.split("\n")
        preview = [line[:PREVIEW_WIDTH] for line in lines[:PREVIEW_LINES]]
        if len(lines) > PREVIEW_LINES:
            preview.append(f"… {len(lines)} lines in all")
        verbatim(f"{number:>3})  " + "\n      ".join(preview))
    return numbered


def ask(prompt: str) -> str:
    reply = SCREEN.ask(prompt)
    if reply is None and not (reply := sys.stdin.readline()):
        raise AocError("--pick needs a terminal, or its replies on standard input.")
    return reply.strip() or "1"
