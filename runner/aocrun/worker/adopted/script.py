"""Gives an adopted file the surroundings that it has when its author starts it."""

from __future__ import annotations

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from typing import Any

from aocrun.common.paths import source_roots


class Surroundings:
    def __init__(self, folders: list[str]) -> None:
        self.folders, self.plain_chdir = folders, os.chdir

    def enter(self, working_folder: str) -> None:
        sys.path[:] = [self.folders[0], *sys.path, *self.folders[1:]]
        sys.meta_path.append(self)  # on the path, a utils/utils.py would hide the folder utils
        os.chdir(working_folder)
        os.chdir = self.chdir

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        return None if path else PathFinder.find_spec(name, source_roots(self.folders))

    def chdir(self, path: Any) -> None:
        """The code may name one of its own folders by where that is on another machine."""
        name = re.split(r"[/\\]", str(path).rstrip("/\\"))[-1]
        own = (folder for folder in self.folders if os.path.basename(folder) == name)
        self.plain_chdir(path if os.path.isdir(path) else next(own, path))


@contextlib.contextmanager
def to_its_end(as_script: bool) -> Iterator[None]:
    """A clean exit is no failure, and a script's end comes when its threads are done."""
    try:
        yield
    except SystemExit as stop:
        if stop.code not in (0, None):
            raise
    if as_script and (threading := sys.modules.get("threading")):
        for finish in getattr(threading, "_threading_atexits", [])[::-1]:
            finish()  # an executor that was never shut down would wait for ever
        own = threading.current_thread()
        while others := [each for each in threading.enumerate() if not each.daemon and each != own]:
            others[0].join()
