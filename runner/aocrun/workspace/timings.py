"""How long the parts take.

`aoc bench --save` keeps medians in timings.toml. The durations of the slow parts are remembered
besides, so that a run of many puzzles can start with them.
"""

import contextlib
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from aocrun.common.programs import Adopted
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Result, Solution
from aocrun.files.formats import damaged, is_time, read_record, write_record
from aocrun.files.merged import editing_merged, read_merged
from aocrun.files.merged.lines import KeyPath
from aocrun.workspace.root import Workspace

SLOW_SECONDS = 0.25

Durations = dict[str, dict[int, float]]  # by puzzle and part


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
    """Once for each input: parts that share one count the first part's parse."""
    return sum({each.input: each.parse_seconds or 0 for each in reversed(timings)}.values())


def puzzle_seconds(timings: Sequence[SavedTime]) -> float:
    """The time to solve all of one puzzle's parts."""
    whole_runs = {each.input: each.seconds for each in timings if each.all_parts}
    apart = [each for each in timings if each.input not in whole_runs]
    solving = sum(each.seconds for each in apart)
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
    path = workspace.root / "timings.toml"
    stored = {} if workspace.bundled else read_merged(path, later)
    try:
        return {
            puzzle: {
                part: read_timing(parts[f"part{part}"]) for part in PARTS if f"part{part}" in parts
            }
            for puzzle, parts in stored.items()
        }
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise damaged(path, "each part of a puzzle must be a table with `seconds`") from None


def read_timing(table: dict[str, Any]) -> SavedTime:
    timing = SavedTime(**{key: value for key, value in table.items() if key in SavedTime._fields})
    if not all(isinstance(text, str) for text in (timing.input, timing.python, timing.machine)):
        raise ValueError
    parse = None if timing.parse_seconds is None else float(timing.parse_seconds)
    if not (is_time(float(timing.seconds)) and is_time(parse or 0)):
        raise ValueError
    return timing._replace(seconds=float(timing.seconds), parse_seconds=parse)


def later(place: KeyPath, *timings: Any) -> Any:
    """Of two that a merge left. Older releases keep only the date."""
    tables = (each if isinstance(each, dict) else {} for each in timings)
    return max(tables, key=lambda each: (str(each.get("date", "")), str(each.get("saved", ""))))


def save_timings(
    workspace: Workspace, timings: dict[tuple[str, int], SavedTime], user: str | None = None
) -> None:
    """Another user's are kept apart, where `read_timings` does not look."""
    read_timings(workspace)
    path = workspace.root / "timings.toml"
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time()))
    with workspace.locked(), editing_merged(path, later) as stored:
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


def read_durations(workspace: Workspace) -> Durations:
    """By the last run, or else by `aoc bench --save`. They are only hints, so none is an error."""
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
