"""The full story of a failure: the input, what was expected, and what came."""

import re
from collections.abc import Callable

from aocrun.core.answers import as_text, first_difference, value_in
from aocrun.core.model import Answer, Example, Job, Outcome, Result
from aocrun.display.fitting import one_line
from aocrun.files.text import shown

LABEL_WIDTH = 10
EXCERPT_LINES = 15
EXCERPT_WIDTH = 200

# An answer of up to this size, as block letters are, is shown whole.
SHORT_ANSWER_LINES = 10
SHORT_ANSWER_WIDTH = 70
# Of a longer one, these many characters are shown around the first difference.
CONTEXT_BEFORE = 30
CONTEXT_AFTER = 35

TEXT_WORD = r"\S+"
LIST_ITEM = r"[^\s,\[\]]+"


def explanation(result: Result, *, prints: bool = True, wrap: Callable[[str], str] = str) -> str:
    """Return why a result failed: the facts, each with a label, and then the prose.

    `wrap` is applied to the prose, and not to inputs, answers or prints.
    """
    facts = []
    example = result.input.example
    if example and result.part:
        if example.file and example.answer_file:
            facts.append(("files", f"{shown(example.file)}, {example.answer_file.name}"))
        facts.append(("input", excerpt(example.text)))
    if result.expected is not None:
        facts += comparison(result, result.expected)
    if prints and result.outcome.prints.text.strip():
        facts.append(("printed", excerpt(result.outcome.prints.text, end=True)))

    lines = [labelled(label, text) for label, text in facts]
    lines += [wrap(paragraph) for paragraph in failure_prose(result)]
    return "\n".join(lines)


def failure_prose(result: Result) -> list[str]:
    paragraphs = []
    if result.outcome.error:
        paragraphs.append(result.outcome.error)
    if result.objection:
        paragraphs.append(result.objection)
    if result.repaired:
        paragraphs += result.warnings
    # If the example is at fault, the part itself fails too, and that failure says so.
    example = result.input.example
    if result.in_doubt and example and example.is_from_stress:
        paragraphs.append(
            "This example is unconfirmed: `aoc stress` could not tell which side is wrong. Work it "
            f"out, and correct or confirm it in {shown(result.solution.entry.examples_path)}."
        )
    elif result.in_doubt and not result.variant and result.outcome.cause != "input_unread":
        paragraphs.append(
            "This example is unconfirmed. If the page runs it with other values, give them as "
            f"`params` in {shown(result.solution.entry.examples_path)}. For another input or "
            f"answer, run `aoc examples {result.solution.puzzle.words} --pick`."
        )
    return paragraphs


def comparison(result: Result, expected: str) -> list[tuple[str, str]]:
    """Return what was expected and what came, in rows of a label and a text."""
    outcome = result.outcome
    expected_row = ("page says" if result.differs_from_page else "expected", excerpt(expected))
    if outcome.error is not None:
        return [expected_row]
    if outcome.answer and is_long(expected):
        return difference(outcome.answer, expected, result.input.example)

    if outcome.answer and outcome.answer.text.strip() == expected.strip():
        # They differ only in spaces, which show only between quotes.
        return [(expected_row[0], repr(expected)), ("got", excerpt(repr(outcome.answer.text)))]

    if outcome.answer:
        got = excerpt(outcome.answer.text)
    elif outcome.module and result.part not in outcome.module.variants:
        got = f"nothing: there is no function named part{result.part}"
    else:
        got = "None: it is not solved yet"
    return [expected_row, ("got", got)]


def is_long(answer: str) -> bool:
    lines = answer.split("\n")
    return len(lines) > SHORT_ANSWER_LINES or max(map(len, lines)) > SHORT_ANSWER_WIDTH


def difference(answer: Answer, expected: str, example: Example | None) -> list[tuple[str, str]]:
    """Point at the first place where a long answer is wrong, in rows of a label and a text."""
    from rich.cells import cell_len

    got = answer.text
    if example and example.answer_file:
        expected = as_text(value_in(expected, answer))
    got_index, expected_index = where_they_part(answer, expected, example)

    # The place is counted in the expected text, unless the answer goes on past its end.
    before = expected[:expected_index] if expected_index < len(expected) else got[:got_index]
    *lines_above, start_of_line = before.split("\n")
    unit, pattern = ("item", LIST_ITEM) if answer.kind == "list" else ("word", TEXT_WORD)
    # The "x" stands for the character that differs, which goes on a word or starts the next.
    word_number = len(re.findall(pattern, start_of_line + "x"))

    rows = [("differs", f"first at line {len(lines_above) + 1:,}, {unit} {word_number:,}")]
    if lines_above:
        rows.append(("after", "".join(line_around(lines_above[-1], 0))))
    rows.append(("expected", "".join(line_around(expected, expected_index))))
    head, tail = line_around(got, got_index)
    pointer = " " * cell_len(head) + "^"
    rows.append(("got", f"{head}{tail}\n{pointer}"))
    return rows


def where_they_part(answer: Answer, expected: str, example: Example | None) -> tuple[int, int]:
    """Return the index of the first wrong character in the answer, and its index in `expected`."""
    tolerance = example.tolerance if example else None
    # Where words are compared, the texts may differ harmlessly before the first wrong word.
    word_starts = None
    if answer.kind == "list":
        word_starts = first_difference(answer.text, expected, tolerance, LIST_ITEM)
    elif example and example.is_compared_by_words:
        word_starts = first_difference(answer.text, expected, tolerance, TEXT_WORD)
    got_start, expected_start = word_starts or (0, 0)
    alike = common_prefix_length(answer.text[got_start:], expected[expected_start:])
    return got_start + alike, expected_start + alike


def common_prefix_length(first: str, second: str) -> int:
    for index, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return index
    return min(len(first), len(second))


def line_around(text: str, index: int) -> tuple[str, str]:
    """Return what the line has before that index, and from there on, each cut short."""
    _, _, head = text[:index].rpartition("\n")
    tail, _, _ = text[index:].partition("\n")
    if len(head) > CONTEXT_BEFORE:
        head = "…" + head[-CONTEXT_BEFORE:]
    if len(tail) > CONTEXT_AFTER:
        tail = tail[:CONTEXT_AFTER] + "…"
    if index >= len(text):
        tail = " (the end)"
    return one_line(head), one_line(tail)


def excerpt(text: str, *, end: bool = False) -> str:
    """Return the first lines of the text, or with `end` the last, each cut short."""
    lines = [
        line if len(line) <= EXCERPT_WIDTH else line[:EXCERPT_WIDTH] + "…"
        for line in text.rstrip("\n").split("\n")
    ]
    hidden = len(lines) - EXCERPT_LINES
    if hidden <= 1:  # the line that says so would save nothing
        return "\n".join(lines)
    if end:
        return "\n".join(["…", *lines[-EXCERPT_LINES:]])
    return "\n".join([*lines[:EXCERPT_LINES], f"… {hidden:,} more lines"])


def labelled(label: str, text: str, width: int = LABEL_WIDTH) -> str:
    """Return the text beside its label, with every line starting in the same column."""
    return label.ljust(width) + text.replace("\n", "\n" + " " * width)


def interruption(job: Job, outcome: Outcome) -> str:
    """Return which job Ctrl-C stopped, and where it was."""
    where = outcome.failure.whereabouts if outcome.failure else ""
    part = f" part {job.part}" if job.part else ""
    return f"Interrupted in {job.solution.id}{part}\n{where}".strip()
