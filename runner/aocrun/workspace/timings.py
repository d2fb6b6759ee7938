"""Reads and writes timings.toml, where `aoc bench --save` keeps each part's median."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from aocrun.common.programs import Adopted
from aocrun.core.model import PARTS, Solution
from aocrun.files.formats import damaged, is_time
from aocrun.files.merged import editing_merged, read_merged
from aocrun.files.merged.lines import KeyPath
from aocrun.workspace.root import Workspace


class SavedTime(NamedTuple):
    """One part's medians, and what they were measured on."""

    seconds: float
    parse_seconds: float | None = None
    samples: int = 0
    input: str = ""
    python: str = ""
    machine: str = ""
    date: str = ""
    timing: str | None = None  # what was timed, if not a function
    all_parts: bool | None = None  # the time is of one run that solves every part
    timed_out: bool | None = None  # `seconds` is the limit at which the run was stopped
    saved: str | None = None


def puzzle_parse_seconds(timings: Sequence[SavedTime]) -> float:
    """Add up the parsing, once for each input. Parts that share one count the first part's."""
    by_input: dict[str, float] = {}
    for timing in timings:
        by_input.setdefault(timing.input, timing.parse_seconds or 0)
    return sum(by_input.values())


def puzzle_seconds(timings: Sequence[SavedTime]) -> float:
    """Return the time to solve all of one puzzle's parts. A run that solves all counts once."""
    whole_runs = {timing.input: timing.seconds for timing in timings if timing.all_parts}
    apart = [timing for timing in timings if timing.input not in whole_runs]
    solving = sum(timing.seconds for timing in apart)
    return sum(whole_runs.values()) + puzzle_parse_seconds(apart) + solving


def with_scripts_marked(timings: dict[int, SavedTime], solution: Solution) -> dict[int, SavedTime]:
    """Mark the times that 1.0.0 saved for a whole script, as later releases do.

    It gave an adopted file's functions a `parse_seconds`, and only a script none.
    """
    if not isinstance(solution.program, Adopted):
        return timings
    marked = dict(timings)
    for part, timing in timings.items():
        if timing.parse_seconds is None and not (timing.timing or timing.saved):
            marked[part] = timing._replace(timing="script", all_parts=solution.solves_in_one_run)
    return marked


def read_timings(workspace: Workspace) -> dict[str, dict[int, SavedTime]]:
    """Return the owner's saved times, by puzzle and part."""
    if workspace.bundled:
        return {}
    path = workspace.root / "timings.toml"
    stored = read_merged(path, later_time)
    try:
        return {puzzle: read_parts(parts) for puzzle, parts in stored.items()}
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise damaged(path, "each part of a puzzle must be a table with `seconds`") from None


def read_parts(parts: dict[str, Any]) -> dict[int, SavedTime]:
    return {part: read_timing(parts[f"part{part}"]) for part in PARTS if f"part{part}" in parts}


def read_timing(table: dict[str, Any]) -> SavedTime:
    """Return the stored time, without any key that a later release has added."""
    known_fields = {key: value for key, value in table.items() if key in SavedTime._fields}
    timing = SavedTime(**known_fields)
    if not all(isinstance(text, str) for text in (timing.input, timing.python, timing.machine)):
        raise ValueError(table)
    timing = timing._replace(seconds=float(timing.seconds))
    if timing.parse_seconds is not None:
        timing = timing._replace(parse_seconds=float(timing.parse_seconds))
    if not is_time(timing.seconds) or not is_time(timing.parse_seconds or 0):
        raise ValueError(table)
    return timing


def later_time(keys: KeyPath, ours: Any, theirs: Any) -> Any:
    """Return the later of two times that a merge left."""
    tables = [side if isinstance(side, dict) else {} for side in (ours, theirs)]
    return max(tables, key=when_saved)


def when_saved(table: dict[str, Any]) -> tuple[str, str]:
    """Return the date and then the moment, since older releases keep only the date."""
    return str(table.get("date", "")), str(table.get("saved", ""))


def save_timings(
    workspace: Workspace, timings: dict[tuple[str, int], SavedTime], user: str | None = None
) -> None:
    """Store times by puzzle and part. Another user's go where `read_timings` does not look."""
    read_timings(workspace)  # a damaged file is refused, and left as it is
    path = workspace.root / "timings.toml"
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time()))
    with workspace.locked(), editing_merged(path, later_time) as stored:
        for (puzzle, part), timing in timings.items():
            parts = stored.setdefault(puzzle, {})
            if user is not None:
                parts = parts.setdefault("users", {}).setdefault(user, {})
            if timing.timed_out and outlasts(parts.get(f"part{part}"), timing):
                continue
            fields = {key: value for key, value in timing._asdict().items() if value is not None}
            parts[f"part{part}"] = fields | {"saved": now}


def outlasts(stored: Any, timeout: SavedTime) -> bool:
    """Say whether a stored time is above a timeout's limit, so that the timeout adds nothing."""
    if not isinstance(stored, dict) or stored.get("input") != timeout.input:
        return False
    seconds = stored.get("seconds")
    return isinstance(seconds, (int, float)) and seconds > timeout.seconds
