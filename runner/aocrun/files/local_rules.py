"""Writes and gives up the local `.gitignore` beside a private file, which ignores itself.

`ignoring.py` loads this only when such a file may have to change.
"""

import contextlib
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files import git
from aocrun.files.git import tracked_paths
from aocrun.files.ignore_files import (
    LOCAL_HEADING,
    Lock,
    Private,
    rules_for_copies,
    rules_in,
    write_rules,
)
from aocrun.files.storage import remove_file
from aocrun.files.text import read_bytes


def write_local_rules(top: Path, file: Private, lock: Lock) -> None:
    """Give the file a rule that moves with its folder."""
    folder = file.path.parent
    path = folder / ".gitignore"
    if not path.exists() and (path in tracked_paths(top) or git.is_stashed(top, path)):
        return  # the user's own will come back
    rules = [file.exact_rule(folder), *rules_for_copies(file, folder, to_be_written=False)]
    with lock():
        before = read_bytes(path) if path.exists() else LOCAL_HEADING
        write_rules(path, before, rules)


def remove_if_needless(top: Path, local_file: Path, lock: Lock) -> None:
    """Delete a local `.gitignore` that hides only what is safe to commit."""
    if is_safe_to_commit(top, local_file):
        with lock(), contextlib.suppress(AocError):
            remove_file(local_file)
        rules_in.cache_clear()


def is_safe_to_commit(top: Path, local_file: Path) -> bool:
    """Say whether all that it names is in a submodule, or has a filter of git-crypt's."""
    if git.repository_of(local_file.parent) != top:
        return True
    names = [rule[1:] for rule in rules_in(local_file).positions if rule.startswith("/")]
    paths = [local_file.parent / name for name in names if name != local_file.name]
    return len(git.crypt_filters(top, paths)) == len(paths)
