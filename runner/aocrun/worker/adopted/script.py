"""Gives an adopted file the surroundings that it has when its author starts it."""

from __future__ import annotations

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from typing import Any

SOURCE_ROOTS = ("src", "lib", "libs", "util", "utils", "common", "helpers", "shared", "tools")


def folders_up(path: os.PathLike[str] | str, root: os.PathLike[str] | str) -> list[str]:
    """The file's folder, and those above it as far as the root."""
    folders = [os.path.dirname(path)]
    while len(folders[-1]) > len(str(root)):
        folders.append(os.path.dirname(folders[-1]))
    return folders


def source_roots(folders: list[str]) -> list[str]:
    """Where an editor or PYTHONPATH may have pointed the author's Python."""
    return [*filter(os.path.isdir, (os.path.join(a, b) for a in folders for b in SOURCE_ROOTS))]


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
