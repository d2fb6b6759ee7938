"""Tells who uses a file: the user's own code, or a library for its own ends."""

from __future__ import annotations

import io
import os
import re
from functools import cache
from types import FrameType

from aocrun.common.paths import is_editable, lies_in
from aocrun.worker.solution.own_imports import without_users_folders

# These modules look for a file on their caller's behalf.
PASSING_ON = {
    "genericpath",
    "glob",
    "os",
    "pathlib",
    "aocrun.worker.adopted.surroundings",
    "aocrun.worker.solution.databases",
    "aocrun.worker.solution.opening",
}


def passes_on(frame: FrameType) -> bool:
    """Tell whether this frame only looks on its caller's behalf."""
    module = frame.f_globals.get("__name__", "")
    if module in ("posixpath", "ntpath"):
        return frame.f_code.co_name == "lexists"  # `realpath` only spells a name out
    if module == "aocrun.worker.adopted.feed":
        return frame.f_code.co_name == "stat"  # its stand-in for that of `os`
    if frame.f_code.co_name in ("makedirs", "mkdir", "resolve"):  # whose caller learns nothing
        return False
    return module in PASSING_ON or module.startswith("pathlib.")


def is_users_code(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    if is_our_code(frame) or name.startswith("<frozen"):
        return False
    return is_editable(name)


def is_our_code(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("aocrun.")


def users_frame(frame: FrameType | None) -> FrameType | None:
    """Return the user's frame that asks, if one does. A library may look before it saves, say."""
    while frame and passes_on(frame):
        frame = frame.f_back
    return frame if frame and is_users_code(frame) else None


def is_compiled(path: str) -> bool:
    """Tell whether the path is of Python's or numba's compiled code, a draft of it, or a folder."""
    numbas = os.environ.get("NUMBA_CACHE_DIR")
    if numbas and lies_in(path, numbas):
        return True
    if "__pycache__" not in path.split(os.sep):
        return False
    if numbas and lies_in(numbas, path):
        return True
    return bool(re.search(r"^__pycache__$|\.(pyc|nbi|nbc)\b", os.path.basename(path)))


def is_librarys_own(path: str, root: str, frame: FrameType | None) -> bool:
    """Tell whether the file is compiled code, or one that a library uses as it is imported."""
    if is_compiled(path):
        return True
    if lies_in(path, root):
        return False
    while frame and not is_users_code(frame):
        if getattr(frame.f_globals.get("__spec__"), "_initializing", False):
            return True
        frame = frame.f_back
    return False


@cache
def only_makes_a_folder(source: str, line: int) -> bool:
    """Tell whether the line has the test of an `if` that makes a folder and does no more."""
    with without_users_folders():
        import ast

    try:
        with io.FileIO(source) as file:
            tree = ast.parse(file.readall())
    except (OSError, SyntaxError, ValueError):
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and node.lineno <= line <= (node.test.end_lineno or 0):
            called = getattr(getattr(node.body[0], "value", None), "func", None)
            name = getattr(called, "attr", None) or getattr(called, "id", None)
            return name in ("mkdir", "makedirs") and len(node.body) == 1 and not node.orelse
    return False
