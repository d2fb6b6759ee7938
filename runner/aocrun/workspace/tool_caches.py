"""Makes git ignore a tool's cache, such as cargo's `target/`, as a whole.

No clone needs one, and where one of its files has a secret, the next build writes more of them.
"""

from collections.abc import Iterable
from pathlib import Path

from aocrun.common.paths import is_cache
from aocrun.files.ignore_files import Private
from aocrun.workspace.root import Workspace


def caches_around(workspace: Workspace, paths: Iterable[Path]) -> list[Path]:
    """Return the outermost caches, below the workspace's root, in which the files lie."""
    caches = set()
    for folder in {path.parent for path in paths}:
        below_root = [up for up in (folder, *folder.parents) if workspace.root in up.parents]
        if marked := [up for up in below_root if up.name == "__pycache__" or is_cache(str(up))]:
            caches.add(marked[-1])
    return sorted(caches)


def may_hold_values(path: Path) -> bool:
    """Say whether the file is numba's compiled code, which has the values of globals inside."""
    return path.suffix == ".nbc"


def keep_caches_private(workspace: Workspace, paths: Iterable[Path]) -> None:
    """Make git ignore each cache in which one of the files lies."""
    workspace.keep_private(map(Private, caches_around(workspace, paths)))
