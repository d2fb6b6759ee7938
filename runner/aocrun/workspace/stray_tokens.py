"""Finds the tokens that lie outside `.env`, such as the session.txt of a repo's own downloader."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.listener import Listener
from aocrun.core.units import some
from aocrun.files.git import is_encrypted, repository_of, untracked
from aocrun.files.ignoring import Private, share_rules
from aocrun.files.secrets import REAL_TOKEN, found_in, has_token
from aocrun.files.text import shown
from aocrun.workspace.root import Workspace

NAMED_FOR_A_TOKEN = re.compile(r"session|cookie|token", re.IGNORECASE)
ONLY_A_TOKEN = rf"\A\W*(?:session=)?({REAL_TOKEN})\s*\Z"
# These are meant for git, so a token in one is refused instead.
MEANT_FOR_GIT = (".env.example", "aoc.toml")


@cache  # each version of a file is read once, and not on every save
def is_token_file(path: Path, _stamp: str) -> bool:
    """Say whether the file holds a known token, or is named for one and holds nothing else."""
    if path.name in MEANT_FOR_GIT:
        return False
    if NAMED_FOR_A_TOKEN.search(path.name) and found_in(path, ONLY_A_TOKEN):
        return True
    return has_token(path)


def token_files_among(paths: Iterable[Path]) -> list[Private]:
    return [Private(path) for path in sorted(paths) if is_token_file(path, stamp(str(path)))]


def keep_stray_tokens_private(workspace: Workspace, listener: Listener) -> None:
    """Make git ignore each new file that holds a token, in every clone, and say which."""
    root = workspace.root
    if repository_of(root):
        new_files = untracked(root)
    else:  # nothing says which folders are the user's own
        new_files = {path for path in root.iterdir() if path.name != ".env"}
    files = [file for file in token_files_among(new_files) if not is_encrypted(file.path)]
    if not files:
        return
    share_rules(root, files, workspace.locked)
    workspace.keep_private(files)
    names = some([shown(file.path) for file in files])
    listener.note(f"There is a token in {names}, so git now ignores that.")
