"""Finds the tokens that lie outside `.env`, such as the session.txt of a repo's own downloader."""

import contextlib
import itertools
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import some
from aocrun.files.formats import read_record, write_record
from aocrun.files.git import is_encrypted, repository_of, untracked
from aocrun.files.ignoring import Private, real_path, share_rules
from aocrun.files.secrets import REAL_TOKEN, found_in, has_token
from aocrun.files.text import shown
from aocrun.files.unignoring import ignored_among, take_back_rules
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.root import Workspace

NAMED_FOR_A_TOKEN = re.compile(r"session|cookie|token", re.IGNORECASE)
ONLY_A_TOKEN = rf"\A\W*(?:session=)?({REAL_TOKEN})\s*\Z"
# These are meant for git, so a token in one is refused instead.
MEANT_FOR_GIT = (".env.example", "aoc.toml")
SOURCE_ENDINGS = (
    *COMPILED_ENDINGS,
    *(".py", ".ipynb", ".sh", ".ps1", ".bat", ".js", ".mjs", ".ts", ".rb", ".pl", ".php"),
    *(".lua", ".jl", ".r", ".ex", ".exs", ".clj", ".h", ".hpp"),
)
SOURCES_RECORD = "ignored-sources.json"  # which tells aoc's rules for source files from the user's
MOST_FOLDERS = 500  # that are searched where there is no repository, as in a home folder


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
    sources = {file.path for file in files if is_source(file.path)}
    sources = {path for path in sources if workspace.root in path.parents}
    if sources and not workspace.bundled:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            recorded = ignored_sources(workspace)
            if not sources <= recorded:
                record_sources(workspace, recorded | sources)


def is_source(path: Path) -> bool:
    return path.suffix.lower() in SOURCE_ENDINGS or path.name.lower() in ("makefile", "justfile")


def ignored_sources(workspace: Workspace) -> set[Path]:
    names = read_record(workspace.state / SOURCES_RECORD).get("paths")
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
