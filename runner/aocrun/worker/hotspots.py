"""Profiles a job, keeping the user's own functions."""

from __future__ import annotations

import cProfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aocrun.worker.failure import users_path

MOST_HOTSPOTS = 10


@contextmanager
def profiled(root: str) -> Iterator[list[tuple[Any, ...]]]:
    """Yields a list that is filled, hottest first, when the block ends."""
    rows: list[tuple[Any, ...]] = []
    # Time in a built-in then counts towards its caller, which is the code that can be changed.
    profile = cProfile.Profile(builtins=False)
    try:
        with profile:
            yield rows
    finally:
        profile.create_stats()
        for (path, line, function), (_, calls, own, total, _) in profile.stats.items():
            place = users_path(path, root)
            if place:
                rows.append((function, f"{place}:{line}", calls, own, total))
        rows.sort(key=lambda row: -row[3])
        del rows[MOST_HOTSPOTS:]
