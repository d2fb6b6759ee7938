"""Gives an adopted file the folder, imports and variables that it has when its author starts it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from aocrun.common.paths import source_roots
from aocrun.common.programs import INPUT_MARK


class Surroundings:
    """Finds imports and folders from each of the folders above a file."""

    def __init__(self, folders: list[str]) -> None:
        self.folders = folders  # from the file's own up to the root
        self.plain_chdir = os.chdir

    def enter(self, working_folder: str) -> None:
        own_folder, *folders_above = self.folders
        sys.path[:] = [own_folder, *sys.path, *folders_above]
        sys.meta_path.append(self)  # on the path, a utils/utils.py would hide the folder utils
        os.chdir(working_folder)
        os.chdir = self.chdir

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """Look in the source roots for a top-level module that no other finder has found."""
        if path:
            return None
        return PathFinder.find_spec(name, source_roots(self.folders))

    def chdir(self, path: Any) -> None:
        """Change folder. The code may name one of its own by where that is on another machine."""
        if not os.path.isdir(path):
            name = re.split(r"[/\\]", str(path).rstrip("/\\"))[-1]
            namesakes = (folder for folder in self.folders if os.path.basename(folder) == name)
            path = next(namesakes, path)
        self.plain_chdir(path)


def set_variables(env: Mapping[str, str], input_path: str) -> None:
    """Set the variables of aoc.toml, and let a PYTHONPATH among them take effect."""
    for name, pattern in env.items():
        value = pattern.replace(INPUT_MARK, input_path)
        if name == "PYTHONPATH":
            folders = [os.path.abspath(folder) for folder in value.split(os.pathsep)]
            sys.path[1:1] = folders
            value = os.pathsep.join([os.environ[name], *folders])  # it has the hook for children
        os.environ[name] = value
