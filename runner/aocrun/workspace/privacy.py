"""Keeps inputs out of a public repository: ignored, encrypted, or in a submodule."""

import os
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.git import SUBMODULE_MODE, is_encrypted, repository_of, tracked
from aocrun.files.targets import checked_target
from aocrun.files.text import shown
from aocrun.workspace.root import Workspace


def prepare_for_input(workspace: Workspace, path: Path, pattern: str) -> None:
    """Before a download."""
    checked_target(path)
    if explanation := empty_submodule(workspace, path):
        raise AocError(explanation)
    workspace.ignore_in_git([".env", *rules_for_input(workspace, path, pattern)])


def rules_for_input(workspace: Workspace, path: Path, pattern: str) -> list[str]:
    """For .gitignore. Among the inputs, one rule covers every user's that fit the pattern."""
    if repository_of(path.parent) != repository_of(workspace.root) or is_encrypted(path):
        return []
    usual = workspace.inputs in path.parents and fnmatchcase(path.name, pattern)
    start = (workspace.inputs if usual else path).relative_to(workspace.root)
    rule = "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", start.as_posix())
    return [f"{rule}/**/{pattern}" if usual else rule]


def empty_submodule(workspace: Workspace, path: Path) -> str | None:
    """What to tell the user, if the path lies in a submodule that was never checked out."""
    folder = next(filter(os.path.isdir, path.parents))
    top = repository_of(workspace.root)
    if top is None or not (top / ".gitmodules").exists() or os.listdir(folder):
        return None
    if folder not in submodules(top):
        return None
    return f"{shown(folder)} is an empty submodule. Run `git submodule update --init`."


@cache
def submodules(top: Path) -> set[Path]:
    return {path for path, (mode, _) in tracked(top).items() if mode == SUBMODULE_MODE}
