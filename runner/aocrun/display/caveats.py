"""Notes on answers that were observed, and on times that are not a function's."""

from collections import defaultdict

from aocrun.core.model import Result
from aocrun.core.units import some
from aocrun.display.details import heading

WHOLE = ("script", "process")
TIMES = {
    "script": "Read from what it printed; the time is the whole script's",
    "process": "The time is the whole process's, with its start and all that it solves",
    "reported": "The time is self-reported",
}


def caveats(results: list[Result]) -> list[str]:
    several = len({result.solution.id for result in results}) > 1
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    for result in results:
        answer, timing = result.outcome.answer, result.outcome.timing
        if answer and timing in TIMES:
            name = result.variant or (result.solution.puzzle.short if several else "")
            groups[TIMES[timing]][name] = None
        for warning in answer.warnings if answer else ():
            groups[warning][heading(result)] = None
    return [
        f"{words}{f' ({some(list(names))})' if any(names) else ''}."
        if words in TIMES.values()
        else f"Doubtful: {some(list(names))}. {words}"
        for words, names in groups.items()
    ]
