"""Words for a result: its names, its caveats, and the full story of a failure."""

from collections import defaultdict

from aocrun.core.model import Entry, Result
from aocrun.core.units import some
from aocrun.workspace.discovery import title_of

WHOLE_RUN_TIMINGS = ("script", "process")
TIMES = {
    "script": "Read from what it printed; the time is the whole script's",
    "process": "The time is the whole process's, with its start and all that it solves",
    "reported": "The time is self-reported",
}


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


def caveats(results: list[Result]) -> list[str]:
    """Notes on times that are not a function's, on repaired examples and on doubtful answers."""
    several = len({result.solution.id for result in results}) > 1
    timed, doubted = defaultdict(list), defaultdict(list)
    for result in results:
        answer, timing = result.outcome.answer, result.outcome.timing
        if answer and timing in TIMES:
            puzzle = result.solution.puzzle.short if several else ""
            timed[timing].append(result.variant or puzzle)
        for warning in answer.warnings if answer else ():
            doubted[warning].append(heading(result))
    notes = [
        f"{TIMES[timing]} ({listed(names)})." if any(names) else f"{TIMES[timing]}."
        for timing, names in timed.items()
    ]
    for result in results:
        if not (result.repaired and result.failed):  # `explanation` tells of those
            notes += [f"{heading(result)}: {warning}" for warning in result.warnings]
    return notes + [f"Doubtful: {listed(names)}. {warning}" for warning, names in doubted.items()]


def listed(names: list[str]) -> str:
    return some([name for name in dict.fromkeys(names) if name])
