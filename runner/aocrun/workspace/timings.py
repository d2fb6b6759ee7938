"""Reads and writes timings.toml."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from aocrun.core.model import PARTS
from aocrun.files.formats import damaged, is_time
from aocrun.files.merges import Place, editing_merged, read_merged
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


def puzzle_parse_seconds(timings: Sequence[SavedTime]) -> float:
    """Once for each input: parts that share one count the first part's parse."""
    return sum({each.input: each.parse_seconds or 0 for each in reversed(timings)}.values())


def puzzle_seconds(timings: Sequence[SavedTime]) -> float:
    """The time to solve all of one puzzle's parts."""
    whole_runs = {each.input: each.seconds for each in timings if each.all_parts}
    apart = [each for each in timings if each.input not in whole_runs]
    solving = sum(each.seconds for each in apart)
    return sum(whole_runs.values()) + puzzle_parse_seconds(apart) + solving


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


def later(place: Place, *timings: Any) -> Any:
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
            fields = {key: value for key, value in timing._asdict().items() if value is not None}
            parts[f"part{part}"] = fields | {"saved": now}
