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
    profile = cProfile.Profile(builtins=False)
    try:
        with profile:
            yield rows
    finally:
        profile.create_stats()
        rows += sorted(users_rows(profile.stats, root), key=lambda row: -row[3])[:MOST_HOTSPOTS]


def users_rows(stats: dict[Any, Any], root: str) -> Iterator[tuple[Any, ...]]:
    """Time in a library counts towards its caller, which is the code that can be changed."""
    lent: dict[Any, float] = {}
    for (path, _, _), (*_, callers) in stats.items():
        if not users_path(path, root):
            for caller, (_, _, own, total) in callers.items():
                # A built-in, which has no file, often calls the user's code back.
                lent[caller] = lent.get(caller, 0.0) + (own if path == "~" else total)
    for key, (_, calls, own, total, _) in stats.items():
        path, line, function = key
        if place := users_path(path, root):
            yield function, f"{place}:{line}", calls, min(own + lent.get(key, 0.0), total), total
