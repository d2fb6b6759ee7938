"""Finds the tokens that lie outside `.env`, such as the session.txt of a repo's own downloader."""

import contextlib
import itertools
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.common.names import NAMED_FOR_A_TOKEN, is_source
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import some
from aocrun.files.formats import read_record, write_record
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
from aocrun.files.ignoring import real_folder, real_path
from aocrun.files.secrets import REAL_TOKEN, as_searchable, found_in, is_token_in, searchable_text
from aocrun.files.text import shown
from aocrun.files.unignoring import ignored_among, take_back_rules
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.inputs import untrack_command
from aocrun.workspace.root import Workspace

ONLY_A_TOKEN = rf"\A\W*(?:session=)?({REAL_TOKEN})\s*\Z"
# These are meant for git, so a token in one is refused instead.
MEANT_FOR_GIT = (".env.example", "aoc.toml")
# This only narrows a search, so that no secret stands on git's command line.
MAY_BE_TOKEN = "[0-9a-f-]{32}|eyJ"
SOURCES_RECORD = "ignored-sources.json"  # which tells aoc's rules for source files from the user's
MOST_FOLDERS = 500  # that are searched where there is no repository, as in a home folder


@cache  # each version of a file is read once, and not on every save
def is_token_file(path: Path, _stamp: str) -> bool:
    """Say whether the file holds a known token, or is named for one and holds nothing else."""
    return path.name not in MEANT_FOR_GIT and shows_token(path)


def shows_token(path: Path) -> bool:
    return is_token_text(path.name, searchable_text(path))


def is_token_text(file_name: str, text: str) -> bool:
    if NAMED_FOR_A_TOKEN.search(file_name) and re.search(ONLY_A_TOKEN, text, re.ASCII):
        return True
    return is_token_in(text)


def has_token_in_index(top: Path, path: Path) -> bool:
    return is_token_text(path.name, as_searchable(stored_bytes(top, path)))


def refuse_staged_tokens(workspace: Workspace) -> None:
    """Refuse a token that the next commit would add, in any file of the repository."""
    top = repository_of(real_folder(workspace.root))
    staged_files = staged(top) if top else set()
    if top is None or not staged_files:
        return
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
    return [Private(path) for path in sorted(paths) if is_token_file(path, stamp(str(path)))]


def keep_stray_tokens_private(workspace: Workspace, listener: Listener) -> None:
    """Make git ignore each new file that holds a token, in every clone, and say which."""
    from aocrun.files.shared_rules import share_rules  # which a run has no need of

    root = workspace.root
    release_clean_sources(workspace)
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
    listener.note(f"There is a token in {names}, so git now ignores that.")


def files_of_no_repository(root: Path) -> set[Path]:
    """Return the files that git would find after a `git init` here."""
    paths: set[Path] = set()
    for folder, names in itertools.islice(folders_under(root), MOST_FOLDERS):
        if repository_of(folder) is None:
            paths.update(folder / name for name in names)
    return paths


def keep_token_files_private(workspace: Workspace, files: list[Private]) -> None:
    """Make git ignore the files, and record those that are source code, to release them later."""
    workspace.keep_private(files)
    sources = {file.path for file in files if is_source(file.path.name)}
    sources = {path for path in sources if workspace.root in path.parents}
    if sources and not workspace.bundled:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            recorded = ignored_sources(workspace)
            if not sources <= recorded:
                record_sources(workspace, recorded | sources)


def ignored_sources(workspace: Workspace) -> set[Path]:
    try:
        names = read_record(workspace.state / SOURCES_RECORD).get("paths")
    except AocError:  # it is only a memo, and `aoc doctor` names ignored code without it
        return set()
    if not isinstance(names, list):
        return set()
    return {workspace.root / name for name in names if isinstance(name, str)}


def record_sources(workspace: Workspace, paths: set[Path]) -> None:
    names = sorted(path.relative_to(workspace.root).as_posix() for path in paths)
    write_record(workspace.make_state_folder() / SOURCES_RECORD, {"paths": names})


def release_clean_sources(workspace: Workspace) -> str | None:
    """Let git take the source files that have lost their tokens, and return a note on the rest."""
    sources = ignored_sources(workspace)
    if not sources or repository_of(workspace.root) is None:
        return None
    # Whatever looks like a token counts, since this command may not know the one that it was.
    present = {path for path in sources if path.is_file()}
    clean = {path for path in present if not found_in(path, REAL_TOKEN)}
    if clean:
        with contextlib.suppress(AocError):  # the next command tries again
            for path in clean:
                take_back_rules(workspace.root, Private(real_path(path)), workspace.locked)
            record_sources(workspace, sources - clean)
    ignored = ignored_among(workspace.root, sorted(present - clean))
    if not ignored:
        return None
    names = some([shown(path) for path in ignored])
    return (
        f"git ignores {names} for a token, so a clone lacks that.\n"
        "Take the token out, and run this command again."
    )
