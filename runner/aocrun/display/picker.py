"""Lets the user choose examples from a page's blocks and values."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Candidates
from aocrun.display.terminal import SCREEN, say, verbatim

PREVIEW_LINES = 4
PREVIEW_WIDTH = 70
MOST_CHOICES = 20


def ask_for_examples(
    read_param: Callable[[str], tuple[str, Any]], part: int, page: Candidates
) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each one's input, parameters and answer. Replies may also be piped in, a line each."""
    if not page.inputs:
        return
    blocks = offer(f"Which is part {part}'s input?", page.inputs)
    say("For several, or with parameters, type as in: 1 steps=6 3 steps=10", "dim")
    picks: list[tuple[str, dict[str, Any]]] = []
    while not picks and (reply := ask("Numbers, or s to skip [1]:")) != "s":
        for word in [word.rstrip(",") for word in reply.split()]:
            if word in blocks:
                picks.append((word, {}))
            elif picks and "=" in word and word.partition("=")[0].isidentifier():
                picks[-1][1].update([read_param(word)])
            else:
                say(f"{word} is not on the list.", "red")
                picks.clear()
                break
    values = offer(f"What does part {part} give?", page.answers) if picks else {}
    for number, params in picks:
        which = " ".join([number, *(f"{name}={value}" for name, value in params.items())])
        while (reply := ask(f"For input {which}: number, =VALUE or s to skip [1]:")) != "s":
            if answer := reply[1:].strip() if reply[0] == "=" else values.get(reply):
                yield blocks[number], params, answer
                break
            say(f"{reply} is not on the list.", "red")


def offer(question: str, options: list[str]) -> dict[str, str]:
    """Show the options, and return them by number."""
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
