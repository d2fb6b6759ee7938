"""Keeps what the worker imports during a job apart from what the solution imports.

A helper may be named like a standard module, such as token.py. The worker must get the standard
one and the solution its own, whichever asks first, and on whatever thread.
"""

from __future__ import annotations

import os
import sys
from _thread import get_ident
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from itertools import takewhile
from types import ModuleType

from aocrun.common.paths import PYTHONS_OWN

PATH_AT_START = list(sys.path)
# Those written in C, such as `math`, lie in a folder of their own, unless they are built in.
STANDARD_FOLDERS = [
    os.path.dirname(os.__file__),
    *filter(os.path.isdir, (path for path in sys.path if path.endswith(("lib-dynload", "DLLs")))),
]
# Python 3.9 has no list of its standard modules.
STANDARD_NAMES = getattr(sys, "stdlib_module_names", None) or {
    file.partition(".")[0] for folder in STANDARD_FOLDERS for file in os.listdir(folder)
}
# The modules that were loaded before the worker began, and that `python FILE` has too.
PLAIN_MODULES = set(takewhile(lambda name: name != "aocrun", sys.modules))
LOOKED_UP = ("warnings", "_py_warnings")  # they find themselves in `sys.modules` at each use


class OwnFinder:
    """For a thread that is doing the worker's imports, it searches the path that Python began with.

    It stays installed, and `sys.path` is left alone, since another thread may be reading both.
    """

    def __init__(self) -> None:
        self.asked: dict[int, list[str]] = {}  # the modules, for each such thread

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        asked = self.asked.get(get_ident())
        if asked is None:
            return None
        asked.append(name)
        if path is not None or name in sys.builtin_module_names:
            return None
        return PathFinder.find_spec(name, PATH_AT_START)


FINDER = OwnFinder()
sys.meta_path.insert(0, FINDER)
SET_ASIDE: dict[str, ModuleType] = {}  # standard modules that only the worker is to see


@contextmanager
def without_users_folders(*, unseen: bool = False) -> Iterator[None]:
    """Import for the worker, and afterwards give the user's namesakes their names back.

    With `unseen`, no library that is imported here stays in `sys.modules`.
    """
    thread = get_ident()
    if thread in FINDER.asked:
        yield
        return
    users_modules = {name: sys.modules.pop(name) for name in with_submodules(imported_namesakes())}
    lent = [name for name in SET_ASIDE if name not in sys.modules]
    sys.modules.update({name: SET_ASIDE[name] for name in lent})
    FINDER.asked[thread] = []
    try:
        yield
    finally:
        brought = {*FINDER.asked.pop(thread), *lent} & sys.modules.keys()
        leaving = [name for name in brought if must_leave(name, unseen)]
        SET_ASIDE.update({name: sys.modules.pop(name) for name in leaving})
        sys.modules.update(users_modules)


def give_way_to(folder: str) -> None:
    """Set aside each standard module that the worker has loaded, if the folder has a namesake."""
    try:
        stems = {entry.partition(".")[0] for entry in os.listdir(folder)}
    except OSError:
        return
    hidden = [
        name
        for name in stems.intersection(STANDARD_NAMES) - PLAIN_MODULES
        if name in sys.modules and is_in(name, [folder]) and is_in(name, STANDARD_FOLDERS)
    ]
    for name in with_submodules(hidden):
        SET_ASIDE[name] = sys.modules.pop(name)


def is_in(name: str, folders: list[str]) -> bool:
    """Tell whether one of the folders has a module or a package of this name."""
    spec = PathFinder.find_spec(name, folders)
    return spec is not None and spec.has_location  # a mere folder hides no module


def with_submodules(packages: list[str]) -> list[str]:
    """List the imported modules that have one of these top-level names."""
    if not packages:  # as nearly always, so no module's name is touched
        return []
    return [name for name in list(sys.modules) if name.partition(".")[0] in packages]


def imported_namesakes() -> list[str]:
    """List the imported modules that have a standard module's name, but lie somewhere else."""
    namesakes = []
    for name in STANDARD_NAMES:  # to go through all modules would make a fork copy their pages
        module = sys.modules.get(name)
        if type(module) is not ModuleType:
            continue
        file = vars(module).get("__file__")
        if not isinstance(file, str) or file.startswith(PYTHONS_OWN):
            continue
        if PathFinder.find_spec(name, STANDARD_FOLDERS):
            namesakes.append(name)
    return namesakes


def must_leave(name: str, unseen: bool) -> bool:
    """Tell whether a module that the worker has imported must be taken out of `sys.modules`."""
    package = name.partition(".")[0]
    if package == "aocrun":
        return False
    if unseen and package not in LOOKED_UP:
        return True
    if package in sys.builtin_module_names:
        return False
    users_folders = [folder for folder in sys.path if folder not in PATH_AT_START]
    return is_in(package, users_folders)
