"""Gives an adopted file the folder, imports and variables that it has when its author starts it."""

from __future__ import annotations

import contextlib
import os
import re
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Callable

from aocrun.common.paths import source_roots
from aocrun.common.programs import INPUT_MARK
from aocrun.worker.solution.opening import wrap_looks
from aocrun.worker.solution.own_imports import give_way_to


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


def follow_looks_at(input_path: str, folders: list[str]) -> None:
    """Have a look at the input, or at its folder, succeed from each of the folders above the code.

    A helper may ask whether its path exists before it opens it, and only that path shows which
    folder its author starts in.
    """
    if not os.path.isfile(input_path):
        return
    folder_by_path: dict[str, str] = {}
    for folder in folders:
        for target in (input_path, os.path.dirname(input_path)):
            with contextlib.suppress(ValueError):  # it is on another drive
                folder_by_path.setdefault(os.path.relpath(target, folder), folder)

    wrap_looks(lambda look: FollowedLook(look, folder_by_path))


class FollowedLook:
    """Stands for a function such as `os.stat`. It is no function, which a class would bind."""

    def __init__(self, look: Callable[..., Any], folder_by_path: dict[str, str]) -> None:
        self.__wrapped__ = look
        self.__name__ = look.__name__
        self.folder_by_path = folder_by_path

    def __call__(self, path: Any, *args: Any, **options: Any) -> Any:
        if isinstance(path, (str, os.PathLike)) and options.get("dir_fd") is None:
            folder = self.folder_by_path.get(os.path.normpath(path))
            if folder and not os.path.lexists(path):
                os.chdir(folder)
        return self.__wrapped__(path, *args, **options)


def set_variables(env: Mapping[str, str], input_path: str) -> None:
    """Set the variables of aoc.toml, and let a PYTHONPATH among them take effect."""
    for name, pattern in env.items():
        value = pattern.replace(INPUT_MARK, input_path)
        if name == "PYTHONPATH":
            folders = [os.path.abspath(folder) for folder in value.split(os.pathsep)]
            sys.path[1:1] = folders
            for folder in folders:
                give_way_to(folder)
            value = os.pathsep.join([os.environ[name], *folders])  # it has the hook for children
        os.environ[name] = value
