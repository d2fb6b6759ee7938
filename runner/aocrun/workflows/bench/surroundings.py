"""Gives a revision's copy what git does not keep: untracked files, and the repo's neighbours."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from aocrun.common.paths import is_cache
from aocrun.files.git import git

# Of one untracked file or folder.
MOST_BYTES = 100 * 2**20
MOST_FILES = 5000

TOOLS_FOLDERS = (".git", ".aoc", "__pycache__", "node_modules")
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# Through one of these, the copy would pass for a part of a real repository or workspace.
NEVER_LINKED = (".git", ".aoc", "aoc.toml")


def place_of_copy(repository: Path, scratch: Path) -> Path:
    """Return a place that lies as deep in `scratch` as the repository does on its disk."""
    return scratch / "disk" / repository.relative_to(repository.anchor)


def link_neighbours(repository: Path, copy: Path) -> None:
    """Make a path that leaves the copy, such as `../shared`, lead where it does from the repo."""
    for folder, likeness in zip(repository.parents, copy.parents, strict=False):
        # A folder may be closed to listing, and Windows may allow no links.
        with contextlib.suppress(OSError):
            for name in os.listdir(folder):
                if name not in NEVER_LINKED and not os.path.lexists(likeness / name):
                    os.symlink(folder / name, likeness / name)


def copy_untracked(repository: Path, copy: Path, leftovers: set[str]) -> list[Path]:
    """Copy what git does not track, but for `leftovers`. Return what is too large for that."""
    names = git(repository, "ls-files", "--others", "--directory", "-z").split("\0")[:-1]
    too_large = []
    for name in names:
        top = repository / name
        paths = paths_within_limits(top, copy)
        if paths is None:
            too_large.append(top)
            paths = [top] if top.is_dir() else []
        for path in paths:
            if str(path) not in leftovers or path.is_dir():
                add_to_copy(path, copy / path.relative_to(repository), copy)
    return too_large


def paths_within_limits(top: Path, copy: Path) -> list[Path] | None:
    """List the files and folders at or under `top`, or return None once they prove too much."""
    paths = []
    size = 0
    for number, path in enumerate(walk(top, copy)):
        if os.path.isfile(path):
            paths.append(path)
            size += os.path.getsize(path)
        elif os.path.isdir(path):
            paths.append(path)
        if number > MOST_FILES or size > MOST_BYTES:
            return None
    return paths


def walk(path: Path, copy: Path) -> Iterator[Path]:
    """Yield the path and all below it, through links too, but for what tools keep there."""
    is_environment = any(os.path.exists(path / mark) for mark in ENVIRONMENT_MARKS)
    if path == copy or path.name in TOOLS_FOLDERS or is_environment or is_cache(str(path)):
        return
    yield path
    with contextlib.suppress(OSError):  # it is a file, or closed to us
        for name in os.listdir(path):
            yield from walk(path / name, copy)


def add_to_copy(path: Path, target: Path, copy: Path) -> None:
    """Copy the file or the bare folder, unless the revision has its own, or a link leads out."""
    if os.path.lexists(target) or not Path(os.path.realpath(target)).is_relative_to(copy):
        return
    with contextlib.suppress(OSError):  # a revision that needs it will fail, and name it
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():  # even an empty one, since a solution may write into it
            target.mkdir()
        else:
            shutil.copy2(path, target)
