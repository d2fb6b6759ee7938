"""Follows the files that a run has only asked about, and the folders that it has listed."""

import os

from aocrun.common.stamps import FOUND, LISTED, MISSED, UNRELATED, names_stamp, stamp
from aocrun.runs.snapshot import Snapshot, is_own_output
from aocrun.workflows.watch.polling import Pace, version

LOOK_SECONDS = 0.1  # between two looks at them all, if they are few
LOOK_SHARE = 0.002  # of one core


class Looks:
    """Knows them as they were at the end of one run."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.ended = snapshot.ended
        known = {*snapshot.stamps, *snapshot.written}
        self.sights = {
            path: sight
            for path, sight in snapshot.looks.items()
            if path not in known and may_matter(path)
        }
        self.versions = {path: version(path) for path in self.sights}
        self.stamps = {path: stamp_of(path) for path in self.sights}
        self.pace = Pace(LOOK_SECONDS, LOOK_SHARE)

    def changed_under_run(self) -> bool:
        """Say whether the run would have seen something else, had it looked at its end."""
        for path, sight in self.sights.items():
            is_there = self.versions[path] is not None
            if sight == MISSED and is_there:
                return True
            # What went with its folder was most likely temporary.
            if sight == FOUND and not is_there and os.path.isdir(os.path.dirname(path)):
                return True
            if sight.startswith(LISTED) and is_there and sight != LISTED + self.stamps[path]:
                return True
        return False

    def take_change(self) -> bool:
        """Say whether one of them has come, gone or changed since the last call."""
        if not self.pace.is_due():
            return False
        with self.pace.working():
            before = self.versions
            self.versions = {path: version(path) for path in before}
        saved = {path: stamp_of(path) for path in before if self.versions[path] != before[path]}
        has_changed = any(saved[path] != self.stamps[path] for path in saved)
        self.stamps |= saved
        return has_changed


def stamp_of(path: str) -> str:
    return names_stamp(path) if path.endswith(os.sep) else stamp(path)


def may_matter(path: str) -> bool:
    """Say whether it is none of the files that a watch or an editor changes by itself."""
    if UNRELATED.fullmatch(os.path.basename(path)):
        return False
    return {".aoc", ".git"}.isdisjoint(path.split(os.sep)) and not is_own_output(path)
