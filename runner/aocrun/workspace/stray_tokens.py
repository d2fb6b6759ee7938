"""Finds the tokens that lie outside `.env`, such as the session.txt of a repo's own downloader."""

import itertools
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.common.names import NAMED_FOR_A_TOKEN
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import some
from aocrun.files.archives import inside_archive
from aocrun.files.git import (
    is_encrypted,
    matching_in_index,
    newly_staged,
    repository_of,
    staged,
    stored_bytes,
    untracked,
)
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import real_folder
from aocrun.files.secrets import (
    REAL_TOKEN,
    as_searchable,
    is_token_in,
    keep_secret,
    known_secrets,
    searchable_text,
)
from aocrun.files.text import shown
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.holders_memo import A_TOKEN, read_holders, write_holders
from aocrun.workspace.inputs import untrack_command
from aocrun.workspace.own_work import keep_copies, lines_on_copies
from aocrun.workspace.root import Workspace

ONLY_A_TOKEN = rf"\A\W*(?:session=)?({REAL_TOKEN})\s*\Z"
# These are meant for git, so a token in one is refused instead.
MEANT_FOR_GIT = (".env.example", "aoc.toml")
# This only narrows a search, so that no secret stands on git's command line.
MAY_BE_TOKEN = "[0-9a-f-]{32}|eyJ"
MOST_FOLDERS = 500  # that are searched where there is no repository, as in a home folder


def is_token_file(path: Path, version: str) -> bool:
    """Say whether the file holds a known token, or is named for one and holds nothing else."""
    return has_one_of(frozenset(known_secrets()), path, version)


@cache  # each version of a file is read once, unless another token has come to light
def has_one_of(_secrets: frozenset[str], path: Path, _version: str) -> bool:
    return path.name not in MEANT_FOR_GIT and shows_token(path)


def shows_token(path: Path) -> bool:
    return is_token_text(path.name, as_searchable(inside_archive(path)) or searchable_text(path))


def is_token_text(file_name: str, text: str) -> bool:
    if NAMED_FOR_A_TOKEN.search(file_name) and (alone := re.search(ONLY_A_TOKEN, text, re.ASCII)):
        keep_secret(alone[1])
    return is_token_in(text)


def recall_tokens(workspace: Workspace) -> None:
    """Learn the tokens that earlier commands have found, from the files that hold them."""
    for path, secret in read_holders(workspace).items():
        if secret == A_TOKEN:
            shows_token(path)


def has_token_in_index(top: Path, path: Path) -> bool:
    return is_token_text(path.name, as_searchable(stored_bytes(top, path)))


def refuse_staged_tokens(workspace: Workspace) -> None:
    """Refuse a token that the next commit would add, in any file of the repository."""
    top = repository_of(real_folder(workspace.root))
    staged_files = staged(top) if top else set()
    if top is None or not staged_files:
        return
    recall_tokens(workspace)
    likely = staged_files & matching_in_index(top, MAY_BE_TOKEN)
    likely.update(filter(shows_token, staged_files))  # git's search misses UTF-16
    holders = sorted(path for path in likely if has_token_in_index(top, path))
    if not holders:
        return
    # Without a rule, the next `git add -A` would undo the remedy.
    new_files = newly_staged(top).intersection(holders)
    keep_token_files_private(workspace, token_files_among(new_files))
    raise AocError(
        f"The next commit would hold a login token, in {some([shown(path) for path in holders])}.\n"
        f"Run `{untrack_command(holders)}`, or take the token out and `git add` the file.\n"
        "Then run this command again."
    )


def token_files_among(paths: Iterable[Path]) -> list[Private]:
    stamps = {path: stamp(str(path)) for path in sorted(paths)}
    for path in stamps:  # a later file may give away a token that an earlier one holds
        is_token_file(path, stamps[path])
    return [Private(path) for path in stamps if is_token_file(path, stamps[path])]


def keep_stray_tokens_private(workspace: Workspace, listener: Listener) -> None:
    """Make git ignore each new file that holds a token, in every clone, and say which."""
    from aocrun.files.shared_rules import share_rules  # which a run has no need of

    recall_tokens(workspace)
    root = workspace.root
    if repository_of(root):
        new_files = untracked(root)
    else:
        new_files = files_of_no_repository(root) - {root / ".env"}
    files = [file for file in token_files_among(new_files) if not is_encrypted(file.path)]
    if not files:
        return
    share_rules(root, files, workspace.locked)
    keep_token_files_private(workspace, files)
    names = some([shown(file.path) for file in files])
    note = f"There is a token in {names}, so git now ignores that."
    listener.note("\n".join([note, *lines_on_copies(workspace, [file.path for file in files])]))


def files_of_no_repository(root: Path) -> set[Path]:
    """Return the files that git would find after a `git init` here."""
    paths: set[Path] = set()
    for folder, names in itertools.islice(folders_under(root), MOST_FOLDERS):
        if repository_of(folder) is None:
            paths.update(folder / name for name in names)
    return paths


def keep_token_files_private(workspace: Workspace, files: list[Private]) -> None:
    """Make git ignore the files, and note them, so that source code is given back once clean."""
    keep_copies(workspace, [file.path for file in files])
    workspace.keep_private(files)
    if files:
        write_holders(workspace, read_holders(workspace) | {file.path: A_TOKEN for file in files})
