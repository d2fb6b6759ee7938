"""Tells when `git stash --all` has taken .aoc/ from under a watch.

git does not bring a stash back over files that exist, so the watch must write none meanwhile.
"""

import os

from aocrun.files import checkouts
from aocrun.files.git import ask_git
from aocrun.workspace.root import Workspace

STASHED = "A stash holds .aoc/, so this watch waits for `git stash pop`. r runs all the same."


class Stashes:
    """Follows the folder from one look to the next. git is asked only once it has vanished."""

    def __init__(self, workspace: Workspace) -> None:
        self.root = workspace.root
        self.marker = workspace.state / ".gitignore"  # it is made with the folder
        self.was_there = False
        self.is_stashed = False

    def holds_state(self) -> bool:
        """Say whether the folder is in a stash, or git is still putting that back."""
        is_there = os.path.exists(self.marker)
        if self.was_there and not is_there:
            self.is_stashed = self.is_in_last_stash()
        elif self.is_stashed and is_there:
            self.is_stashed = checkouts.is_at_work(self.root)
        self.was_there = is_there
        return self.is_stashed

    def is_in_last_stash(self) -> bool:
        name = self.marker.relative_to(self.root).as_posix()
        # A stash's third parent has the files that git does not track.
        return ask_git(self.root, "cat-file", "-e", f"refs/stash^3:./{name}").code == 0

    def stop_waiting(self) -> None:
        self.is_stashed = False
