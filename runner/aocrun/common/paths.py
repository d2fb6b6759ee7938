"""Whose a file is, the user's or a library's, and where a script's helpers may lie."""

from __future__ import annotations

import os
import sys

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
FOREIGN_FOLDERS = ("site-packages", "dist-packages")
SOURCE_ROOTS = ("src", "lib", "libs", "util", "utils", "common", "helpers", "shared", "tools")
PYTHONS_OWN = (os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
NOBODYS = tuple(os.path.join(each, "") for each in (*PYTHONS_OWN, PACKAGE, "/proc", "/sys", "/dev"))
ON_PYTHONPATH = [
    os.path.join(os.path.abspath(folder), "")
    for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep)
    if folder
]


def is_editable(path: str) -> bool:
    """Whatever is not installed. All on PYTHONPATH is the user's, whatever its folder's name."""
    inner = min((path.removeprefix(folder) for folder in ON_PYTHONPATH), key=len, default=path)
    return not (path.startswith(NOBODYS) or any(name in inner for name in FOREIGN_FOLDERS))


def users_path(path: str, root: str) -> str | None:
    """`path` from the workspace's root, if it is the user's own code."""
    if not lies_in(path, root):
        return None
    if lies_in(path, PACKAGE) and not lies_in(root, PACKAGE):
        return None  # the runner's own checkout is a workspace too
    relative = path[len(os.path.join(root, "")) :]
    folders = relative.split(os.sep)[:-1]
    if any(name in FOREIGN_FOLDERS or name.startswith(".") for name in folders):
        return None
    return relative.replace(os.sep, "/")


def lies_in(path: str, folder: str) -> bool:
    """Windows gives the same place as both c:\\ and C:\\."""
    return os.path.normcase(path).startswith(os.path.normcase(os.path.join(folder, "")))


def folders_up(path: os.PathLike[str] | str, root: os.PathLike[str] | str) -> list[str]:
    """The file's folder, and those above it as far as the root."""
    folders = [os.path.dirname(path)]
    while len(folders[-1]) > len(str(root)):
        folders.append(os.path.dirname(folders[-1]))
    return folders


def source_roots(folders: list[str]) -> list[str]:
    """Where an editor or PYTHONPATH may have pointed the author's Python."""
    return [*filter(os.path.isdir, (os.path.join(a, b) for a in folders for b in SOURCE_ROOTS))]


def writes(mode: object) -> bool:
    """People open their input with "r+" and "a+" too, so those count as reading."""
    if isinstance(mode, int):
        return bool(mode & (os.O_WRONLY | os.O_RDWR))
    letters = set(str(mode))
    return bool(letters & set("wx")) or ("a" in letters and "+" not in letters)
