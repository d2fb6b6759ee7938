"""Points at the first place where a long answer is wrong."""

import re
from itertools import takewhile
from operator import eq

from rich.cells import cell_len

from aocrun.core.answers import as_text, first_difference, value_in
from aocrun.core.model import Answer, Example
from aocrun.display.terminal import one_line

BEFORE, AFTER = 30, 35  # the characters that are shown around it


def difference(answer: Answer, expected: str, example: Example | None) -> list[tuple[str, str]]:
    """Rows of a label and a text."""
    example, got = example or Example("", {}), answer.text
    if example.answer_file:
        expected = as_text(value_in(expected, answer))
    unit, word = ("item", r"[^\s,\[\]]+") if answer.kind == "list" else ("word", r"\S+")
    by_words = example.is_compared_by_words or answer.kind == "list"
    places = first_difference(got, expected, example.tolerance, word) if by_words else None
    ours, theirs = places or (0, 0)
    alike = sum(takewhile(bool, map(eq, got[ours:], expected[theirs:])))
    ours, theirs = ours + alike, theirs + alike
    text, at = (expected, theirs) if theirs < len(expected) else (got, ours)
    *above, begun = text[:at].split("\n")
    number = len(re.findall(word, begun + "x"))
    head, tail = around(got, ours)
    return [
        ("differs", f"first at line {len(above) + 1:,}, {unit} {number:,}"),
        *(("after", "".join(around(line, 0))) for line in above[-1:]),
        ("expected", "".join(around(expected, theirs))),
        ("got", f"{head}{tail}\n{' ' * cell_len(head)}^"),
    ]


def around(text: str, at: int) -> tuple[str, str]:
    """What its line has before that place, and from there on."""
    head, tail = text[:at].rpartition("\n")[2], text[at:].partition("\n")[0]
    head = head if len(head) <= BEFORE else "…" + head[-BEFORE:]
    tail = tail if len(tail) <= AFTER else tail[:AFTER] + "…"
    return one_line(head), one_line(tail) if at < len(text) else " (the end)"
