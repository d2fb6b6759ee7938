"""Reads puzzle inputs, and keeps them out of a public repo: ignored, encrypted or a submodule."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.git import SUBMODULE_MODE, repository_of, tracked
from aocrun.files.ignoring import Private
from aocrun.files.secrets import secrets_in
from aocrun.files.targets import checked_target
from aocrun.files.text import decode, holds_token, read_bytes, shown
from aocrun.sites import SITES, login_command_for
from aocrun.workspace.root import Workspace

# What git leaves in a file's place until it is given a key or a server, by how that starts.
PLACEHOLDERS = {
    b"\0GITCRYPT\0": "is locked by git-crypt.\nRun `git-crypt unlock`, with your key.",
    b"version https://git-lfs.github.com/spec/": (
        "is a Git LFS pointer, and not the input itself.\nRun `git lfs pull`."
    ),
}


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


def prepare_for_input(workspace: Workspace, path: Path) -> None:
    """Refuse a download that has no safe place, and make git ignore one that has."""
    checked_target(path)
    if explanation := empty_submodule(workspace, path):
        raise AocError(explanation)
    workspace.keep_private([private_input(workspace, path)], to_be_written=True)
    workspace.keep_env_private()


def keep_inputs_private(workspace: Workspace, paths: Iterable[Path]) -> None:
    """Make git ignore real inputs, before they are used or the user is told to save them."""
    workspace.keep_private(private_input(workspace, path) for path in paths)


def place_to_save(workspace: Workspace, path: Path) -> str:
    """Make git ignore the input's place, and return its name for a message."""
    keep_inputs_private(workspace, [path])
    return shown(path)


def private_input(workspace: Workspace, path: Path) -> Private:
    """Describe the file for git. Its rules cover all the inputs of its layout, or its site."""
    if workspace.settings.adopted:
        from aocrun.workspace.layout_rules import layout_patterns

        if patterns := layout_patterns(workspace, path):
            return Private(path, workspace.root, layout=patterns)
    for site in SITES.values():
        if fnmatchcase(path.name, site.input_names):
            return Private(path, workspace.inputs, site.input_names)
    return Private(path)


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
