"""Tells the files that the user wrote, and keeps a copy of those that aoc makes git ignore.

Git overwrites an ignored file without a word, where it would refuse to touch a new one.
"""

import contextlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import is_source
from aocrun.core.errors import AocError
from aocrun.core.units import some
from aocrun.files.git import index_bytes, tracked_paths
from aocrun.files.ignoring import index_entry, is_in_reach, real_folder, real_path, repository_of
from aocrun.files.secrets import without_secrets
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import once_for_tables

KEPT = "kept"


def is_written_by_hand(workspace: Workspace, path: Path) -> bool:
    """Say whether the file is code, examples or notes, which a clone should have."""
    if is_source(path.name) or path.suffix in (".toml", ".md", ".ipynb"):
        return True
    return bool(path.suffix) and path.suffix in endings_of(workspace.settings.adopted)


def solution_endings(setting: object) -> set[str]:
    """Return the endings of the solutions that aoc.toml names, which may be in any language."""
    if isinstance(setting, list):
        return set().union(*map(solution_endings, setting))
    if not isinstance(setting, Mapping):
        return set()
    if isinstance(solution := setting.get("solution"), str):
        return {Path(solution).suffix}
    return solution_endings(list(setting.values()))


endings_of = once_for_tables(solution_endings)  # since it is asked for each file


def keep_copies(workspace: Workspace, paths: Iterable[Path]) -> None:
    """Save the text of each file that the user wrote and git does not track, less any token."""
    for path in paths:
        copy = place_of_copy(workspace, path)
        if copy is None:
            continue
        # Latin-1 gives back every byte, whatever the file's encoding.
        data = without_secrets(contents(str(path)).decode("latin-1")).encode("latin-1")
        # Once git has put its own version there, the copy is all that is left of the user's.
        if not data or data == contents(str(copy)) or is_tracked(real_path(path)):
            continue
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            workspace.make_state_folder()
            write_file(copy, data)


def place_of_copy(workspace: Workspace, path: Path) -> Path | None:
    """Return where the file's copy belongs, or None if it needs none."""
    root = real_folder(workspace.root)
    top = repository_of(root)
    path = real_path(path)
    if not is_written_by_hand(workspace, path) or not is_in_reach(path, root, top):
        return None
    return workspace.state / KEPT / path.relative_to(top or root)


def is_tracked(path: Path) -> bool:
    top = repository_of(path.parent)
    if top is None:
        return False
    # The list is made once in a command, so only the index shows a pull during a watch.
    name = os.fsencode(path.relative_to(top).as_posix())
    return index_entry(name) in (index_bytes(top) or b"") or path in tracked_paths(top)


def lines_on_copies(workspace: Workspace, paths: Iterable[Path]) -> list[str]:
    """Return a line that names the files' copies, if they have any."""
    places = [place_of_copy(workspace, path) for path in paths]
    names = [shown(copy) for copy in places if copy and copy.is_file()]
    if not names:
        return []
    return [f"git may overwrite what it ignores, so a copy is kept in {some(names)}."]
