"""How long the slow parts took, so that a run of many puzzles can start with them."""

import contextlib
from collections.abc import Iterable

from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.files.formats import read_record, write_record
from aocrun.workspace.root import Workspace

SLOW_SECONDS = 0.25

Durations = dict[str, dict[int, float]]  # by puzzle and part


def read_durations(workspace: Workspace) -> Durations:
    """By the last run, or else by `aoc bench --save`. They are only hints, so none is an error."""
    from aocrun.workspace.timings import read_timings

    found: Durations = {}
    with contextlib.suppress(AocError):
        for puzzle, timings in read_timings(workspace).items():
            found[puzzle] = {
                n: each.seconds + (each.parse_seconds or 0) for n, each in timings.items()
            }
    with contextlib.suppress(AocError, AttributeError, TypeError, ValueError):
        found |= remembered(workspace)
    return {
        puzzle: {part: seconds for part, seconds in parts.items() if seconds >= SLOW_SECONDS}
        for puzzle, parts in found.items()
    }


def remembered(workspace: Workspace) -> Durations:
    stored = {} if workspace.bundled else read_record(workspace.state / "durations.json")
    return {
        puzzle: {int(part): float(seconds) for part, seconds in parts.items()}
        for puzzle, parts in stored.get("seconds", {}).items()
    }


def remember_durations(workspace: Workspace, results: Iterable[Result]) -> None:
    with contextlib.suppress(AocError, AttributeError, TypeError, ValueError):
        before = remembered(workspace)
        after = {puzzle: dict(parts) for puzzle, parts in before.items()}
        for result in results:
            seconds = (result.outcome.seconds or 0) + (result.outcome.parse_seconds or 0)
            own = result.input.kind == "real" and not (result.input.user or result.variant)
            if own and result.part and (seconds >= SLOW_SECONDS or result.solution.id in after):
                after.setdefault(result.solution.id, {})[result.part] = round(seconds, 2)
        if after != before:
            write_record(workspace.make_state_folder() / "durations.json", {"seconds": after})
