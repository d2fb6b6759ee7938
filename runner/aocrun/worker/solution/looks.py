"""Notes the files that the user's code only asks about, and the folders that it lists.

The runner is told at the job's end, so that a look costs the part next to nothing.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from aocrun.common.paths import is_editable
from aocrun.common.stamps import FOUND, LISTED, MISSED, OWN_WORK, names_stamp
from aocrun.worker.solution import opening
from aocrun.worker.solution.callers import is_users_code, passes_on

MOST_LOOKS = 1000


class LookTracer:
    def __init__(self) -> None:
        self.found: dict[str, bool] = {}  # by the name as it was given, at the last look
        self.sights: dict[str, str] = {}  # by path; that of a listed folder ends with a separator
        self.changed: set[str] = set()  # by the job itself

    def install(self) -> None:
        opening.wrap_looks(lambda look: Look(look, self.note_look))
        opening.wrap_in_os("lstat", lambda look: Look(look, self.note_look))
        for name in ("listdir", "scandir"):
            opening.wrap_in_os(name, lambda lister: opening.Announced(lister, self.note_listing))
        for name in ("mkdir", "remove", "unlink", "rmdir", "rename", "replace"):
            opening.wrap_in_os(name, lambda change: opening.Announced(change, self.note_change))

    def note_look(self, name: str, is_found: bool) -> None:
        if self.found.get(name) is not is_found and self.is_wanted():
            self.found[name] = is_found
            self.sights[os.path.abspath(name)] = FOUND if is_found else MISSED

    def note_listing(self, path: Any = None) -> None:
        if isinstance(path, int) or not self.is_wanted():
            return
        folder = os.path.join(os.path.abspath(os.fsdecode(path or os.curdir)), "")
        if folder not in self.sights:
            self.sights[folder] = LISTED + names_stamp(folder)

    def note_change(self, *args: Any, **_: Any) -> None:
        if args and isinstance(args[0], (str, os.PathLike)):
            self.changed.add(os.path.abspath(args[0]))

    def is_wanted(self) -> bool:
        """Tell whether there is room for one more look, and the user's own code is taking it."""
        if len(self.sights) >= MOST_LOOKS:
            return False
        frame: FrameType | None = sys._getframe(2)
        while frame and (passes_on(frame) or is_stand_in(frame)):
            frame = frame.f_back
        return frame is not None and is_users_code(frame)

    def report(self, written: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield each path with what was seen there, unless the job has changed that itself."""
        own_work = self.changed.union(written)
        own_work |= {os.path.join(os.path.dirname(path), "") for path in own_work}
        for path, sight in list(self.sights.items()):
            if is_editable(path):
                is_own_work = path in own_work or path.rstrip(os.sep) in own_work
                yield path, OWN_WORK if is_own_work else sight


def is_stand_in(frame: FrameType) -> bool:
    """Tell whether the frame is that of one of our wrappers around a function of `os`."""
    is_ours = str(frame.f_globals.get("__name__")).startswith("aocrun.")
    return is_ours and frame.f_code.co_name == "__call__"


class Look(opening.Announced):
    """Stands for a function that asks about a file, and announces whether that was found."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        result = False
        try:
            result = self.__wrapped__(*args, **options)
            return result
        finally:
            if args and isinstance(args[0], (str, os.PathLike)) and "dir_fd" not in options:
                self.announce(os.fsdecode(args[0]), result is not False)
