"""Reads puzzle inputs, and keeps them out of a public repo: ignored, encrypted or a submodule."""

import os
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from aocrun.common.names import EXAMPLE
from aocrun.core.errors import AocError
from aocrun.core.units import shell_word
from aocrun.files.git import (
    SUBMODULE_MODE,
    is_encrypted,
    repository_of,
    tracked,
    tracked_as_empty,
    tracked_object,
    tracks_as_empty,
)
from aocrun.files.ignore_files import EVERYTHING, Private
from aocrun.files.ignoring import names_git_crypt, real_folder, real_path
from aocrun.files.secrets import secrets_in
from aocrun.files.targets import checked_target
from aocrun.files.text import decode, holds_token, read_bytes, shown
from aocrun.sites import SITES, login_command_for, puzzle_by_id
from aocrun.sites.interface import Site
from aocrun.workspace.inputs_folder import as_file_of_inputs_folder
from aocrun.workspace.root import Workspace

LARGEST_COPY = 2**20  # bytes; no site's input comes near it
# What git leaves in a file's place until it is given a key or a server, by how that starts.
PLACEHOLDERS = {
    b"\0GITCRYPT\0": "is locked by git-crypt.\nRun `git-crypt unlock`, with your key.",
    b"version https://git-lfs.github.com/spec/": (
        "is a Git LFS pointer, and not the input itself.\nRun `git lfs pull`."
    ),
}

placeholders_in = cache(tracked_as_empty)


def as_input(data: bytes, name: str) -> str:
    """Return the text that `parse` gets, or refuse what plainly is no puzzle input."""
    for start, explanation in PLACEHOLDERS.items():
        if data.startswith(start):
            raise AocError(f"{name} {explanation}")
    text = decode(data, name).rstrip("\n")
    if secrets_in(text):
        raise holds_token(name)
    if not text.strip():
        raise AocError(f"{name} is empty. Save the puzzle's input there, or move the file aside.")
    for site in SITES.values():
        if what := site.not_an_input(text):
            raise AocError(
                f"{name} holds {what}, not an input.\n"
                "Log in and save the input again, "
                f"or move the file aside and run `{login_command_for(site)}`."
            )
    return text


def read_input(path: Path, *, pipes: bool = False) -> str:
    return as_input(read_bytes(path, pipes=pipes), shown(path))


def read_real_input(workspace: Workspace, path: Path) -> str:
    """Make git ignore a real input, and return its text."""
    keep_inputs_private(workspace, [path])
    try:
        text = read_input(path)
    except AocError as error:  # whose way out is to save the input there
        raise AocError(f"{untrack_first(path)}{error}") from None
    refuse_filled_placeholder(path)
    return text


def refuse_filled_placeholder(path: Path) -> None:
    """Refuse a real input in a file that git tracks as empty, until the user decides on it."""
    if remedy := untrack_first_if_listed(path):
        raise AocError(f"{remedy}To share the input instead, `git add` that file.")


def untrack_first_if_listed(path: Path) -> str:
    """Return the lines of `untrack_first`, without starting git for each of many files."""
    path = real_path(path)
    # The list is made once in a command. A file on it is asked about anew, as it may be mended.
    return untrack_first(path) if path in placeholders_around(path.parent) else ""


@cache
def placeholders_around(folder: Path) -> set[Path]:
    top = repository_of(folder)
    return placeholders_in(top) if top else set()


def untrack_first(path: Path) -> str:
    """Return the lines that must precede any advice to fill the input's place, if it needs any."""
    path = real_path(path)
    if not tracks_as_empty(path) or is_encrypted(path):
        return ""
    return (
        f"git tracks {shown(path)} as an empty file, so it would commit your input.\n"
        f"First run `{untrack_command([path])}`.\n"
    )


def untrack_command(paths: Iterable[Path]) -> str:
    """Spell the command that makes git forget the files, and leaves them on the disk."""
    names = " ".join(shell_word(shown(path)) for path in paths)
    # Without -f, git refuses a file that was staged and then edited.
    return f"git rm --cached -f {names}"


def text_if_input(path: Path) -> str | None:
    """Return the file's text as `parse` would get it, or None if it can be no site's input."""
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_COPY:
            return None
        return read_input(path)
    except (AocError, OSError):
        return None


def is_left_empty(path: Path) -> bool:
    """Say whether the file is there, holds only white space, and is not tracked by git."""
    if not path.is_file() or path.stat().st_size > LARGEST_COPY or read_bytes(path).strip():
        return False
    return tracked_object(real_path(path)) is None


def prepare_for_input(workspace: Workspace, path: Path) -> None:
    """Refuse a download that has no safe place, and make git ignore one that has."""
    checked_target(path)
    if explanation := empty_submodule(workspace, path):
        raise AocError(explanation)
    workspace.keep_private([private_input(workspace, path)], to_be_written=True)
    if remedy := untrack_first(path):
        raise AocError(f"{remedy}Then run the command again.")
    workspace.keep_env_private()


def keep_inputs_private(workspace: Workspace, paths: Iterable[Path]) -> None:
    """Make git ignore real inputs, before they are used or the user is told to save them."""
    files = []
    for path in paths:
        file = private_input(workspace, path)
        files.append(file)
        if file.layout and file.layout != EVERYTHING:
            files += [private_input(workspace, copy) for copy in copies_beside(path)]
            files += in_a_years_folder(workspace, file)
        if is_named_by_id(path) and may_ignore_by_name(workspace, path):
            # No file has this name, so it gets no rule but the one for all of its kind.
            any_name = re.sub("[0-9]", "0", path.name)
            files.append(ignored_by_name(workspace, workspace.root / any_name))
    workspace.keep_private({file.path: file for file in files}.values())


def in_a_years_folder(workspace: Workspace, file: Private) -> list[Private]:
    """Describe a layout that has no year as it will be after `mkdir 2021; mv day* 2021/`.

    Its names alone would be too wide a rule: examples/day01.txt may come at any time.
    """
    from aocrun.workspace.layout_rules import FIELDS, spared_by

    year = FIELDS["{year}"]
    if file.folder is None or year in file.layout[0]:
        return []
    if not may_ignore_by_name(workspace, file.path):
        return []
    layout = tuple(f"{year}/{pattern}" for pattern in file.layout)
    # No file has this path, so it gets no rule but those for all of its kind.
    any_path = file.folder / "2000" / re.sub(r"\W", "_", file.layout[0])
    return [Private(any_path, file.folder, layout=layout, spared=spared_by(layout))]


def is_named_by_id(path: Path) -> bool:
    """Say whether the file has the very name of a site's input, as aoc2021_day02.txt does."""
    name = re.fullmatch(r"(\w+)(?:\.part[123])?\.txt", path.name)
    return name is not None and puzzle_by_id(name[1]).site is not None


def may_ignore_by_name(workspace: Workspace, path: Path) -> bool:
    """Say whether there is a repository, in which git-crypt is not meant to take this input."""
    root = real_folder(workspace.root)
    return is_in_repository(root) and not names_git_crypt(real_folder(path.parent))


@cache
def is_in_repository(folder: Path) -> bool:
    return repository_of(folder) is not None


def ignored_by_name(workspace: Workspace, path: Path) -> Private:
    """Describe the file for git, with every day's input of such a name in any folder."""
    pattern = re.sub("[0-9]", "[0-9]", path.name)
    return Private(path, real_folder(workspace.root), layout=(f"**/{pattern}",))


@cache  # once in a command, and not on every save
def copies_beside(path: Path) -> list[Path]:
    """Return the files in the input's folder that have the same bytes, and no example's name."""
    try:
        size = path.stat().st_size
        if not 0 < size <= LARGEST_COPY:
            return []
        others = [other for other in files_by_size(path.parent).get(size, []) if other != path]
        others = [other for other in others if not EXAMPLE.search(other.name)]
        return [other for other in others if other.read_bytes() == path.read_bytes()]
    except OSError:
        return []


@cache
def files_by_size(folder: Path) -> dict[int, list[Path]]:
    files: dict[int, list[Path]] = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                files.setdefault(entry.stat().st_size, []).append(folder / entry.name)
    return files


def place_to_save(workspace: Workspace, path: Path) -> str:
    """Make git ignore the input's place, and return its name for a message."""
    keep_inputs_private(workspace, [path])
    return shown(path)


def private_input(workspace: Workspace, path: Path) -> Private:
    """Describe the file for git. Its rules cover the inputs folder, its layout or its site."""
    if private := as_file_of_inputs_folder(workspace, path):
        return private
    if workspace.settings.adopted:
        from aocrun.workspace.layout_rules import as_input_of_a_layout

        if private := as_input_of_a_layout(workspace, path):
            return private
    for site in SITES.values():
        if fnmatchcase(path.name, names_of_inputs(site)):
            return Private(path, workspace.inputs, names_of_inputs(site))
    return Private(path)


def names_of_inputs(site: Site) -> str:
    """Return a pattern that no solution or example file matches, even beside the inputs."""
    return f"{site.input_names}.txt"


def keep_inputs_folder_private(workspace: Workspace) -> None:
    """Make git ignore the inputs folder, although no solution may read anything in it."""
    any_path = workspace.input_path("any")
    if not workspace.inputs.is_dir() or empty_submodule(workspace, any_path):
        return
    if any_file := as_file_of_inputs_folder(workspace, any_path):
        workspace.keep_private([any_file])


def is_in_an_inputs_place(workspace: Workspace, path: Path) -> bool:
    """Say whether a site's input belongs at this path, even if no solution uses it."""
    has_such_name = any(fnmatchcase(path.name, names_of_inputs(site)) for site in SITES.values())
    if has_such_name and workspace.inputs in path.parents:
        return True
    if EXAMPLE.search(os.path.relpath(path, workspace.root)):
        return False
    if is_named_by_id(path):
        return True
    if not workspace.settings.adopted:
        return False
    from aocrun.workspace.layout_rules import layout_patterns

    return bool(layout_patterns(workspace, path))


def empty_submodule(workspace: Workspace, path: Path) -> str | None:
    """Return what to tell the user, if the path lies in a submodule never checked out."""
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
