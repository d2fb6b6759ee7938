"""Words for a result: its names, and its caveats."""

from collections import defaultdict

from aocrun.common.protocol import Timing
from aocrun.core.model import Entry, Result
from aocrun.core.units import some
from aocrun.workspace.discovery import title_of

WHOLE_RUN_TIMINGS = ("script", "process")
TIMING_NOTES = {
    "script": "Read from what it printed; the time is the whole script's",
    "process": "The time is the whole process's, with its start and all that it solves",
    "reported": "The time is self-reported",
}


def puzzle_label(entry: Entry, title: str | None = None) -> str:
    """Return a puzzle's name for a table. The title is read from its file, unless it is given."""
    if title is None:
        title = title_of(entry.path)
    name = entry.puzzle.short
    label = name if title == name else f"{name} {title}"
    return label.strip()


def heading(result: Result) -> str:
    """Return a result's full name: its puzzle and part, and any variant or named input."""
    name = result.solution.id
    if result.part:
        name += f" part {result.part}"
    if result.variant:
        name += f", variant {result.variant}"
    if result.part and (result.input.example or result.input.user):
        name += f", {result.input.label}"
    return name


def has_several_puzzles(results: list[Result]) -> bool:
    return len({result.solution.id for result in results}) > 1


def caveats(results: list[Result]) -> list[str]:
    """Return notes on times that are not a function's, on repairs, and on doubtful answers."""
    return [
        *timing_notes(results),
        *warning_notes(results),
        *doubt_notes(results),
        *advice_notes(results),
    ]


def timing_notes(results: list[Result]) -> list[str]:
    """Return a note for each unusual way of timing, with the variants or puzzles that had it."""
    names_puzzles = has_several_puzzles(results)
    names_by_timing: dict[Timing, list[str]] = {}
    for result in results:
        timing = result.outcome.times.timing
        if not result.outcome.answer or timing not in TIMING_NOTES:
            continue
        names = names_by_timing.setdefault(timing, [])
        if result.variant:
            names.append(result.variant)
        elif names_puzzles:
            names.append(result.solution.puzzle.short)

    notes = []
    for timing, names in names_by_timing.items():
        whose = f" ({some_distinct(names)})" if names else ""
        notes.append(f"{TIMING_NOTES[timing]}{whose}.")
    return notes


def warning_notes(results: list[Result]) -> list[str]:
    notes = []
    for result in results:
        if result.repaired and result.failed:  # `explanation` gives those warnings
            continue
        notes += [f"{heading(result)}: {warning}" for warning in result.warnings]
    return notes


def advice_notes(results: list[Result]) -> list[str]:
    """Return the advice on slips, such as a forgotten `return`, once for each solution."""
    names_puzzles = has_several_puzzles(results)
    notes = []
    for result in results:
        whose = f"{result.solution.id}: " if names_puzzles else ""
        notes += [whose + advice for advice in result.outcome.advice]
    return list(dict.fromkeys(notes))


def doubt_notes(results: list[Result]) -> list[str]:
    """Return a note for each reason to doubt an answer, with the results that it applies to."""
    names_by_warning = defaultdict(list)
    for result in results:
        if result.outcome.answer:
            for warning in result.outcome.answer.warnings:
                names_by_warning[warning].append(heading(result))
    return [
        f"Doubtful: {some_distinct(names)}. {warning}"
        for warning, names in names_by_warning.items()
    ]


def some_distinct(names: list[str]) -> str:
    return some(list(dict.fromkeys(names)))
