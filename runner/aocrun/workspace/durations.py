"""Remembers which parts are slow, so that a run of many puzzles can start with them.

The durations are only hints, so a file that cannot be read is no error here.
"""

import contextlib
from collections.abc import Iterable

from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.files.formats import read_record, write_record
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import (
    read_timings,
)

SLOW_SECONDS = 0.25

UNREADABLE = (AocError, AttributeError, TypeError, ValueError)

Durations = dict[str, dict[int, float]]  # by puzzle and part


def read_durations(workspace: Workspace) -> Durations:
    """Return the slow parts' seconds, by the last run or else by `aoc bench --save`."""
    durations: Durations = {}
    with contextlib.suppress(AocError):
        durations |= benchmarked_durations(workspace)
    with contextlib.suppress(*UNREADABLE):
        durations |= remembered_durations(workspace)
    return {puzzle: only_slow(parts) for puzzle, parts in durations.items()}


def only_slow(parts: dict[int, float]) -> dict[int, float]:
    return {part: seconds for part, seconds in parts.items() if seconds >= SLOW_SECONDS}


def benchmarked_durations(workspace: Workspace) -> Durations:
    durations: Durations = {}
    for puzzle, timings in read_timings(workspace).items():
        durations[puzzle] = {}
        for part, timing in timings.items():
            durations[puzzle][part] = timing.seconds + (timing.parse_seconds or 0)
    return durations


def remembered_durations(workspace: Workspace) -> Durations:
    if workspace.bundled:
        return {}
    stored = read_record(workspace.state / "durations.json")
    durations = {}
    for puzzle, parts in stored.get("seconds", {}).items():
        durations[puzzle] = {int(part): float(seconds) for part, seconds in parts.items()}
    return durations


def remember_durations(workspace: Workspace, results: Iterable[Result]) -> None:
    """Store the seconds of each puzzle that is slow, or once was, on the owner's real input."""
    with contextlib.suppress(*UNREADABLE):
        before = remembered_durations(workspace)
        after = {puzzle: dict(parts) for puzzle, parts in before.items()}
        for result in results:
            if result.part is None or not is_the_main_run(result):
                continue
            puzzle = result.solution.id
            seconds = (result.outcome.times.solve or 0) + (result.outcome.times.parse or 0)
            if seconds >= SLOW_SECONDS or puzzle in after:
                after.setdefault(puzzle, {})[result.part] = round(seconds, 2)
        if after != before:
            write_record(workspace.make_state_folder() / "durations.json", {"seconds": after})


def is_the_main_run(result: Result) -> bool:
    return result.input.kind == "real" and not result.input.user and not result.variant
