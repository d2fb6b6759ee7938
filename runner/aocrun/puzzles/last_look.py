"""Ends every command with a look at what is staged, and what `git add -A` would take.

Every command loads this, so the search itself is loaded only if there is a file to search.
"""

import contextlib
import sys
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.git import new_or_changed, repository_of, staged
from aocrun.workspace.holders_memo import read_holders
from aocrun.workspace.root import Workspace, workspace_at


def take_last_look(root: Path, listener: Listener, *, is_doctors: bool = False) -> None:
    """Call this when all else is printed, since the shell may be saving that."""
    try:
        workspace = workspace_at(root)
    except AocError:  # whatever needs a broken aoc.toml reports it
        workspace = Workspace(root)
    if repository_of(root) is None:
        return
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):  # nobody is reading any more
            stream.flush()
    exposed = new_or_changed(root)
    in_index = staged(root)
    if not exposed and not in_index and not read_holders(workspace):
        return
    from aocrun.puzzles.stray_inputs import name_secrets_in_index, sweep

    with contextlib.suppress(AocError, OSError):  # the next command tries again
        sweep(workspace, exposed | in_index, listener, is_doctors=is_doctors)
        if not is_doctors:  # which fails for these
            name_secrets_in_index(workspace, exposed & in_index, listener)
