"""The full story of a failure: the input, what was expected, and what came."""

import re
from collections.abc import Callable
from itertools import starmap, takewhile
from operator import eq

from aocrun.core.answers import as_text, first_difference, value_in
from aocrun.core.model import Answer, Example, Job, Outcome, Result
from aocrun.display.fitting import one_line
from aocrun.files.text import shown

SHOWN_LINES = 15

SHOWN_WIDTH = 200

WHOLE_LINES, WHOLE_WIDTH = 10, 70  # an answer of this size, as block letters are, is shown whole

BEFORE, AFTER = 30, 35  # the characters that are shown around a longer one's first difference


def excerpt(text: str, *, end: bool = False) -> str:
    lines = [
        line if len(line) <= SHOWN_WIDTH else line[:SHOWN_WIDTH] + "…"
        for line in text.rstrip("\n").split("\n")
    ]
    hidden = len(lines) - SHOWN_LINES
    if hidden <= 1:
        return "\n".join(lines)
    kept = ["…", *lines[hidden:]] if end else [*lines[:-hidden], f"… {hidden:,} more lines"]
    return "\n".join(kept)


def labelled(label: str, text: str, width: int = 10) -> str:
    return label.ljust(width) + text.replace("\n", "\n" + " " * width)


def explanation(result: Result, *, prints: bool = True, wrap: Callable[[str], str] = str) -> str:
    """`wrap` is applied to its prose, and not to inputs, answers or prints."""
    outcome, example = result.outcome, result.input.example
    lines = []
    if example and result.part:
        if example.file and example.answer_file:
            lines.append(labelled("files", f"{shown(example.file)}, {example.answer_file.name}"))
        lines.append(labelled("input", excerpt(example.text)))
    if result.expected is not None:
        lines += starmap(labelled, comparison(result, result.expected))
    if prints and outcome.output.strip():
        lines.append(labelled("printed", excerpt(outcome.output, end=True)))
    lines += map(wrap, filter(None, [outcome.error, result.objection]))
    if result.repaired:
        lines += map(wrap, result.warnings)
    # If the example is at fault, the part itself fails too, and that failure says so.
    if result.in_doubt and not result.variant:
        advice = (
            "This example is unconfirmed. If the page runs it with other values, give them as "
            f"`params` in {shown(result.solution.entry.examples_path)}. For another input or "
            f"answer, run `aoc examples {result.solution.puzzle.words} --pick`."
        )
        lines.append(wrap(advice))
    return "\n".join(lines)


def comparison(result: Result, expected: str) -> list[tuple[str, str]]:
    answer = result.outcome.answer
    rows = [("page says" if result.in_doubt else "expected", excerpt(expected))]
    if result.outcome.error is not None:
        return rows
    lengths = list(map(len, expected.split("\n")))
    if answer and (len(lengths) > WHOLE_LINES or max(lengths) > WHOLE_WIDTH):
        return difference(answer, expected, result.input.example)
    if result.outcome.module and not (answer or result.part in result.outcome.module.variants):
        return [*rows, ("got", f"nothing: there is no function named part{result.part}")]
    return [*rows, ("got", excerpt(answer.text) if answer else "None: it is not solved yet")]


def difference(answer: Answer, expected: str, example: Example | None) -> list[tuple[str, str]]:
    """Points at the first place where a long answer is wrong, in rows of a label and a text."""
    from rich.cells import cell_len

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


def interruption(job: Job, outcome: Outcome) -> str:
    where = (outcome.error or "").partition("\n")[2]
    part = f" part {job.part}" if job.part else ""
    return f"Interrupted in {job.solution.id}{part}\n{where}".strip()
