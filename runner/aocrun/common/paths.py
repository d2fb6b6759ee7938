"""Tells whose a file is, the user's or a library's, and where a script's helpers may lie."""

from __future__ import annotations

import os
import sys

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
FOREIGN_FOLDERS = ("site-packages", "dist-packages")
SOURCE_ROOTS = ("src", "lib", "libs", "util", "utils", "common", "helpers", "shared", "tools")
PYTHONS_OWN = (os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
SYSTEMS_OWN = ("/proc", "/sys", "/dev")
CACHE_MARK = "CACHEDIR.TAG"  # by which cargo and others mark a folder as their own
MOST_DATA_FILES = 20  # of the user's, that one job reports

# Each of these ends with a separator, so that it is a prefix only of what lies in it.
NOBODYS = tuple(os.path.join(folder, "") for folder in (*PYTHONS_OWN, PACKAGE, *SYSTEMS_OWN))
ON_PYTHONPATH = [
    os.path.join(os.path.abspath(folder), "")
    for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep)
    if folder
]


def is_editable(path: str) -> bool:
    """Return whether the user may edit this file, as any that is not installed."""
    if path.startswith(NOBODYS):
        return False
    # All on PYTHONPATH is the user's, whatever that folder's own name.
    remainders = [path.removeprefix(folder) for folder in ON_PYTHONPATH]
    inner = min(remainders, key=len, default=path)
    return not any(name in inner for name in FOREIGN_FOLDERS)


def users_path(path: str, root: str) -> str | None:
    """Return the path from the workspace's root, or None if it is not the user's own code."""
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
    """Return whether the path is inside the folder. Windows gives one place as c:\\ and C:\\."""
    prefix = os.path.normcase(os.path.join(folder, ""))
    return os.path.normcase(path).startswith(prefix)


def folders_up(path: os.PathLike[str] | str, root: os.PathLike[str] | str) -> list[str]:
    """Return the file's folder, and those above it as far as the root."""
    folders = [os.path.dirname(path)]
    while len(folders[-1]) > len(str(root)):
        folders.append(os.path.dirname(folders[-1]))
    return folders


def is_cache(folder: str) -> bool:
    """Return whether a tool has marked the folder as its cache, which is never the user's work."""
    return os.path.exists(os.path.join(folder, CACHE_MARK))


def lies_in_cache(path: str, root: os.PathLike[str] | str) -> bool:
    """Return whether the file is in a tool's cache, somewhere below the root."""
    below_root = folders_up(path, root)[:-1]
    return any(map(is_cache, below_root))


def source_roots(folders: list[str]) -> list[str]:
    """Return the subfolders at which an editor or PYTHONPATH may have pointed a script's Python."""
    roots = []
    for folder in folders:
        for name in SOURCE_ROOTS:
            path = os.path.join(folder, name)
            if os.path.isdir(path):
                roots.append(path)
    return roots


def writes(mode: object) -> bool:
    """Return whether the mode of `open`, or the flags of `os.open`, are for writing.

    People open their input with "r+" and "a+" too, so those count as reading.
    """
    if isinstance(mode, int):
        return bool(mode & (os.O_WRONLY | os.O_RDWR))
    letters = str(mode)
    if "w" in letters or "x" in letters:
        return True
    return "a" in letters and "+" not in letters


def can_be_looked_at(path: os.PathLike[str]) -> bool:
    """Say whether the system takes the name. The file may be absent, as on another branch."""
    try:
        os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return True
    except (OSError, ValueError):
        return False
    return True
