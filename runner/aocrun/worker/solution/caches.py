"""Keeps a run on an example from leaving its data in a cache, which a real run would then read.

A cache is a file that the user's code looks for, or reads, before it writes it. If it was there,
the run writes to a copy. If it was not, the runner removes it after the run.
"""

from __future__ import annotations

import io
import os
import sys
from types import FrameType
from typing import Any, Callable

from aocrun.common.paths import is_editable
from aocrun.common.protocol import Request, Send
from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution import opening

PASSING_ON = (
    "genericpath",
    "pathlib",
    "aocrun.worker.adopted.surroundings",
)  # they look on their caller's behalf


class CacheGuard:
    def __init__(self, request: Request, send: Send) -> None:
        self.send = send
        self.input_paths = request.input_paths  # which other rules protect
        self.looked_for: set[str] = set()
        self.read_first: set[str] = set()
        self.written: set[str] = set()
        self.copies: dict[str, str] = {}

    def install(self) -> None:
        opening.listen(self.route)
        opening.wrap_looks(lambda look: HeardLook(look, self.looked_for))

    def route(self, name: str, is_written: bool) -> str | None:
        """Return the copy to open in place of a file, if it has one."""
        path = os.path.abspath(name)
        if path in self.copies or path in self.input_paths or not is_editable(path):
            return self.copies.get(path)
        if not is_written:
            self.looked_for.add(path)
            if path not in self.written:
                self.read_first.add(path)
            return None

        is_first_write = path not in self.written
        self.written.add(path)
        if not os.path.lexists(path):
            if path in self.looked_for:
                self.send({"new_cache": path})
        elif is_first_write and path in self.read_first and os.path.isfile(path):
            with io.FileIO(path) as file:  # not `open`, which leads here
                self.copies[path] = temporary_file(file.readall())
        return self.copies.get(path)


class HeardLook:
    """Stands for a function such as `os.stat`. It is no function, which a class would bind."""

    def __init__(self, look: Callable[..., Any], looked_for: set[str]) -> None:
        self.__wrapped__ = look
        self.__name__ = look.__name__
        self.looked_for = looked_for

    def __call__(self, path: Any, *args: Any, **options: Any) -> Any:
        if isinstance(path, (str, os.PathLike)) and is_users_own(sys._getframe(1)):
            self.looked_for.add(os.path.abspath(path))
        return self.__wrapped__(path, *args, **options)


def is_users_own(frame: FrameType | None) -> bool:
    """Tell whether the user's code asks. A library may look before it saves a picture, say."""
    while frame and frame.f_globals.get("__name__", "").startswith(PASSING_ON):
        frame = frame.f_back
    if frame is None or frame.f_globals.get("__name__", "").startswith("aocrun."):
        return False
    name = frame.f_code.co_filename
    return not name.startswith("<frozen") and is_editable(name)
