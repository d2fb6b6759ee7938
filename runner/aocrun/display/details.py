"""Words for a result: its names, and the full story of a failure."""

from aocrun.core.model import Entry, Job, Outcome, Result
from aocrun.files.text import shown
from aocrun.workspace.discovery import title_of

SHOWN_LINES = 15
SHOWN_WIDTH = 200


def puzzle_label(entry: Entry, title: str | None = None) -> str:
    words = [entry.puzzle.short, title_of(entry.path) if title is None else title]
    return " ".join(dict.fromkeys(words)).strip()


def heading(result: Result) -> str:
    words = [result.solution.id + (f" part {result.part}" if result.part else "")]
    if result.variant:
        words.append(f"variant {result.variant}")
    if result.part and (result.input.example or result.input.user):
        words.append(result.input.label)
    return ", ".join(words)


def excerpt(text: str, *, end: bool = False) -> str:
    lines = [
        line if len(line) <= SHOWN_WIDTH else line[:SHOWN_WIDTH] + "…"
        for line in text.rstrip("\n").split("\n")
    ]
    hidden = len(lines) - SHOWN_LINES
    if hidden <= 1:
        return "\n".join(lines)
    return "\n".join(
        ["…", *lines[hidden:]] if end else [*lines[:-hidden], f"… {hidden:,} more lines"]
    )


def labelled(label: str, text: str) -> str:
    return f"{label:<10}" + text.replace("\n", "\n" + " " * 10)


def explanation(result: Result, *, prints: bool = True) -> str:
    outcome, example = result.outcome, result.input.example
    lines = []
    if example and result.part:
        lines.append(labelled("input", excerpt(example.text)))
    if result.expected is not None:
        lines.append(labelled("expected", result.expected))
        if outcome.error is None:
            lines.append(
                labelled("got", outcome.answer.text if outcome.answer else no_answer(result))
            )
    if prints and outcome.output.strip():
        lines.append(labelled("printed", excerpt(outcome.output, end=True)))
    lines += filter(None, [outcome.error, result.objection])
    if example and example.guessed and result.part and result.status != "unsolved":
        lines.append(
            "This example was guessed from the page, and blocks no submission. If it is\n"
            f"wrong, edit {shown(result.solution.entry.examples_path)} "
            f"or run `aoc examples {result.solution.puzzle.words} --pick`."
        )
    return "\n".join(lines)


def no_answer(result: Result) -> str:
    if result.outcome.offer and result.part not in result.outcome.offer.variants:
        return f"nothing: there is no function named part{result.part}"
    return "None: it is not solved yet"


def interruption(job: Job, outcome: Outcome) -> str:
    where = (outcome.error or "").partition("\n")[2]
    part = f" part {job.part}" if job.part else ""
    return f"Interrupted in {job.solution.id}{part}\n{where}".strip()
