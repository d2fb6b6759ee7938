"""Tells which solution was edited last. A file that git wrote was edited when it was committed."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from aocrun.common.stamps import CLOCK_SLACK
from aocrun.core.model import Entry

Recency = tuple[bool, float]  # whether a save can have given the date, and the date


def edited_last(entries: Sequence[Entry]) -> Entry:
    """Return the solution that was edited last."""
    dates = dates_from_git(entries)
    return max(entries, key=lambda entry: edited_at(entry, dates))


def dates_from_git(entries: Sequence[Entry]) -> Mapping[Path, float]:
    """Return the commit's date of each file that git wrote, unless the latest save is an edit."""
    if len(entries) == 1:
        return {}
    from aocrun.files.checkouts import written_by_git

    root = entries[0].root
    paths = [path for entry in entries for path in entry.code_files]
    latest = max(paths, key=lambda path: recency(path, {}))
    return written_by_git(root, paths) if written_by_git(root, [latest]) else {}


def edited_at(entry: Entry, dates: Mapping[Path, float]) -> list[Recency]:
    """Give a key to sort by: when each of its files was edited, the latest first."""
    return sorted((recency(path, dates) for path in entry.code_files), reverse=True)


def recency(path: Path, dates: Mapping[Path, float]) -> Recency:
    """Give a key to sort by. A date that no save can have given counts as older than any other."""
    if path in dates:
        return True, dates[path]
    try:
        status = path.stat()
    except OSError:
        return False, 0.0
    # A save sets both times, and a date that was set by hand or by a copy only the first.
    latest = time.time() if sys.platform == "win32" else status.st_ctime
    return status.st_mtime <= latest + CLOCK_SLACK, status.st_mtime
