"""Tells the files that git has written, as in a pull or a checkout, from those that were edited.

A file is git's work if it is as a commit has it, and was written only after that commit was made.
"""

import os
import time
from collections.abc import Collection
from pathlib import Path

from aocrun.files.git import ask_git, repository_of
from aocrun.files.text import skim_text

DATE_SECONDS = 1  # a commit's date is rounded down to that
SETTLING_SECONDS = 0.3  # git moves the branch only after it has written the files and the index
LOCK_SECONDS = 10  # an older lock may be that of a git that was killed


def written_by_git(folder: Path, paths: Collection[Path]) -> dict[Path, int]:
    """Return those of the files that git wrote, each with the date of its last commit."""
    top = repository_of(folder)
    if top is None:
        return {}
    indexed = indexed_at(top)  # git writes its index last, so it need not be asked of a later save
    earlier = [path for path in paths if path.is_relative_to(top) and written_at(path) <= indexed]
    names = {path.relative_to(top).as_posix(): path for path in earlier}
    if not names:
        return {}

    dates = commit_dates(top, list(names))
    late = [name for name in dates if written_at(names[name]) >= dates[name] + DATE_SECONDS]
    if not late:
        return {}
    # Unlike `git diff`, this never takes the index's lock from the user's own git.
    edited = ask_git(top, "diff-index", "--name-only", "--ignore-submodules", "-z", "HEAD", "--")
    return {names[name]: dates[name] for name in set(late).difference(edited.out.split("\0"))}


def commit_dates(top: Path, names: list[str]) -> dict[str, int]:
    """Return when each committed file was last changed, by its author's date: a rebase keeps it."""
    options = ("--root", "--no-merges", "--no-renames", "--no-follow", "--no-show-signature")
    scope = ("-1", "--", f":(literal){names[0]}") if len(names) == 1 else ("--",)
    said = ask_git(top, "log", *options, "--name-only", "-z", "--format=/%at", *scope)
    dates: dict[str, int] = {}
    date = 0
    for field in said.out.split("\0"):
        if field.startswith("/"):  # as no file's name does
            date = int(field[1:] or 0)
        else:
            dates.setdefault(field.removeprefix("\n"), date)
    return {name: dates[name] for name in names if name in dates}


def is_at_work(folder: Path) -> bool:
    """Say whether git may be in the middle of changing the files."""
    top = repository_of(folder)
    if top is None:
        return False
    now = time.time()
    is_locked = abs(now - written_at(git_folder(top) / "index.lock")) < LOCK_SECONDS
    return is_locked or abs(now - indexed_at(top)) < SETTLING_SECONDS


def indexed_at(top: Path) -> float:
    return written_at(git_folder(top) / "index")


def git_folder(top: Path) -> Path:
    """Return the folder with the index. In a worktree or a submodule, `.git` only names it."""
    place = top / ".git"
    if os.path.isfile(place):
        return top / skim_text(place).removeprefix("gitdir:").strip()
    return place


def written_at(path: Path) -> float:
    """Return when the file was last written, or 0 if it is gone."""
    try:
        return path.stat().st_mtime
    except (OSError, ValueError):
        return 0.0
