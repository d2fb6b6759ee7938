"""Tells whether a source has changed since a file was built, even if it came with an old date."""

from __future__ import annotations

import os
import sys
import time

from aocrun.common.paths import lies_in
from aocrun.common.stamps import CLOCK_SLACK

COPYING_SECONDS = 10  # how far apart the files of one copied workspace may arrive


def was_saved_after(source: str, built: str) -> bool:
    if not os.path.isfile(source):
        return False
    # No build could catch up with a source that is dated in the future.
    is_newer = os.path.getmtime(built) < os.path.getmtime(source) <= time.time()
    return is_newer or was_put_back_after(source, built)


def was_put_back_after(source: str, built: str) -> bool:
    """Say whether the source is dated before the built file, but came after it, as by `mv`."""
    if sys.platform == "win32":  # where ctime is when the file was made
        return False
    built_at = os.path.getmtime(built)
    if built_at < os.path.getmtime(source):
        return False
    in_place_at = arrived_at(built, beside=source)
    if in_place_at > built_at + CLOCK_SLACK:  # it was copied too, maybe with the source
        built_at = in_place_at + COPYING_SECONDS
    return built_at < arrived_at(source, beside=built) <= time.time()


def arrived_at(path: str, beside: str) -> float:
    """Return when the file last changed or moved, even with a folder that the other is not in."""
    moments = [os.path.getctime(path)]
    folder = os.path.dirname(path)
    while folder != os.path.dirname(folder) and not lies_in(beside, folder):
        status = os.stat(folder)
        if status.st_ctime_ns != status.st_mtime_ns:  # a new name in it would have set both
            moments.append(status.st_ctime)
        folder = os.path.dirname(folder)
    return max(moments)
