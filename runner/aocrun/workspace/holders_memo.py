"""Remembers which files git ignores for what they hold.

That tells aoc's rules from the user's, and lets each file be named only once.
"""

import contextlib
import os
from pathlib import Path

from aocrun.common.paths import can_be_looked_at
from aocrun.core.errors import AocError
from aocrun.files.formats import read_record, write_record
from aocrun.workspace.root import Workspace

MEMO = "holders.json"
A_TOKEN = "token"

Holders = dict[Path, str]  # by file, `A_TOKEN` or the fingerprint of an input


def read_holders(workspace: Workspace) -> Holders:
    """Return what was noted. It is only a memo, and `aoc doctor` names ignored code without it."""
    try:
        files = read_record(workspace.state / MEMO)["files"]
        noted = {Path(os.path.normpath(workspace.root / name)): str(files[name]) for name in files}
    except (AocError, IndexError, KeyError, TypeError):
        return {}
    return {path: secret for path, secret in noted.items() if can_be_looked_at(path)}


def write_holders(workspace: Workspace, holders: Holders) -> None:
    files = {os.path.relpath(path, workspace.root): secret for path, secret in holders.items()}
    with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
        write_record(workspace.make_state_folder() / MEMO, {"files": files})
