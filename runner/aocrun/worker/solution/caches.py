"""Keeps a run on an example from leaving its data in a cache, which a real run would then read.

A cache is a file of the workspace that the run looks for, or reads, before it writes it.

1. If it was missing when the run first asked for it, the runner removes it after the run,
   unless a file that the run has read is gone by then.
2. If the run has read it, the run writes to a copy for as long as the file itself is there.
"""

from __future__ import annotations

import io
import os
import sys
from types import FrameType
from typing import Any, Callable

from aocrun.common.paths import is_editable, lies_in
from aocrun.common.protocol import Request, Send
from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution import opening

# These modules look for a file on their caller's behalf.
PASSING_ON = ("genericpath", "pathlib", "aocrun.worker.adopted.surroundings")


class CacheGuard:
    """Follows the files that a run asks for, and applies the two rules."""

    def __init__(self, request: Request, send: Send) -> None:
        self.send = send
        self.root = request.root
        self.input_paths = request.input_paths  # which other rules protect
        self.asked_for: set[str] = set()  # by a look, a read or a write
        self.missed: set[str] = set()  # at the first look or read
        self.read_first: set[str] = set()
        self.written: set[str] = set()
        self.copies: dict[str, str] = {}

    def install(self) -> None:
        opening.listen(self.route)
        opening.wrap_looks(lambda look: HeardLook(look, self.note_look))

    def note_look(self, path: str) -> None:
        # Only the first counts: a file that the run has moved aside is still the user's.
        if path not in self.asked_for and not os.path.lexists(path):
            self.missed.add(path)
        self.asked_for.add(path)

    def route(self, name: str, is_written: bool) -> str | None:
        """Return the copy to open in place of a file, if it has one."""
        path = os.path.abspath(name)
        if path in self.input_paths or not lies_in(path, self.root) or not is_editable(path):
            return None
        if is_written:
            self.note_write(path)
        else:
            self.note_read(path)
        return self.copies.get(path) if os.path.lexists(path) else None

    def note_read(self, path: str) -> None:
        self.note_look(path)
        if path not in self.written:
            self.read_first.add(path)

    def note_write(self, path: str) -> None:
        self.asked_for.add(path)
        if not os.path.lexists(path):
            self.copies.pop(path, None)
            if path in self.missed:
                self.send({"new_cache": path})
        elif path in self.read_first and path not in self.written and os.path.isfile(path):
            with io.FileIO(path) as file:  # not `open`, which leads here
                self.copies[path] = temporary_file(file.readall())
        self.written.add(path)


class HeardLook:
    """Stands for a function such as `os.stat`. It is no function, which a class would bind."""

    def __init__(self, look: Callable[..., Any], note_look: Callable[[str], None]) -> None:
        self.__wrapped__ = look
        self.__name__ = look.__name__
        self.note_look = note_look

    def __call__(self, path: Any, *args: Any, **options: Any) -> Any:
        if isinstance(path, (str, os.PathLike)) and is_users_own(sys._getframe(1)):
            self.note_look(os.path.abspath(path))
        return self.__wrapped__(path, *args, **options)

    def __reduce__(self) -> tuple[Any, ...]:
        return opening.pickled_as(self.__wrapped__)


def is_users_own(frame: FrameType | None) -> bool:
    """Tell whether the user's code asks. A library may look before it saves a picture, say."""
    while frame and frame.f_globals.get("__name__", "").startswith(PASSING_ON):
        frame = frame.f_back
    if frame is None or frame.f_globals.get("__name__", "").startswith("aocrun."):
        return False
    name = frame.f_code.co_filename
    return not name.startswith("<frozen") and is_editable(name)
