"""Lets the user choose examples from a page's blocks and values."""

import re
import sys
from collections.abc import Iterator

from aocrun.core.answers import as_expected
from aocrun.core.errors import AocError
from aocrun.core.model import PAGE_SOURCE, Candidates, Example
from aocrun.display.terminal import SCREEN, say, verbatim

PREVIEW_LINES, PREVIEW_WIDTH, MOST_CHOICES = 4, 70, 12

SETTING = re.compile(r",? +([^\W\d]\w*)=([^\s,]+)")

PICK = re.compile(rf"([0-9]+)(?:{SETTING.pattern})*")  # a number, and its parameters


def ask_for_examples(part: int, page: Candidates) -> Iterator[Example]:
    """Replies may also be piped in, a line each."""
    blocks = offer(f"Which is part {part}'s input?", page.inputs)
    numbers = rf"(?:(?:{'|'.join(blocks)})\b(?:{SETTING.pattern})*(?:[ ,]+|$))+"
    picks = ask("Numbers, as in `2` or `1 steps=6 3`, or s to skip [1]:", numbers) if blocks else ""
    values = offer(f"What does part {part} give?", page.answers) if picks else {}
    for pick in PICK.finditer(picks):
        params = {key: as_expected(value) for key, value in SETTING.findall(pick[0])}
        prompt = f"For {pick[0]}: a number, =VALUE or s to skip [1]:"
        if reply := ask(prompt, "|".join([*values, "=.+"])):
            answers = {part: as_expected(values.get(reply) or reply[1:].strip())}
            yield Example(blocks[pick[1]], answers, params=params, source=PAGE_SOURCE)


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


def ask(prompt: str, pattern: str) -> str:
    """A reply that matches, or an empty one to skip."""
    while (reply := SCREEN.ask(prompt)) is not None or (reply := sys.stdin.readline()):
        if (reply := reply.strip() or "1") == "s" or re.fullmatch(pattern, reply):
            return "" if reply == "s" else reply
        say(f"{reply} is not on the list.", "red")
    raise AocError("--pick needs a terminal, or its replies on standard input.")
