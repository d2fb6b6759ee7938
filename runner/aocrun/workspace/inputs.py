"""Reads puzzle inputs."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.secrets import secrets_in
from aocrun.files.text import decode, holds_token, read_bytes, shown
from aocrun.sites import SITES

# What git leaves in a file's place until it is given a key or a server, by how that starts.
PLACEHOLDERS = {
    b"\0GITCRYPT\0": "is locked by git-crypt.\nRun `git-crypt unlock`, with your key.",
    b"version https://git-lfs.github.com/spec/": (
        "is a Git LFS pointer, and not the input itself.\nRun `git lfs pull`."
    ),
}


def as_input(data: bytes, name: str) -> str:
    """The text that `parse` gets, unless it plainly is no puzzle input."""
    for start, explanation in PLACEHOLDERS.items():
        if data.startswith(start):
            raise AocError(f"{name} {explanation}")
    text = decode(data, name).rstrip("\n")
    if secrets_in(text):
        raise holds_token(name)
    if not text.strip():
        raise AocError(f"{name} is empty. Save the puzzle's input there, or delete the file.")
    for site in SITES.values():
        if what := site.not_an_input(text):
            raise AocError(
                f"{name} holds {what}, not an input.\n"
                "Delete it, then log in and save the input again, "
                f"or put {site.token_name} in .env."
            )
    return text


def read_input(path: Path, *, pipes: bool = False) -> str:
    return as_input(read_bytes(path, pipes=pipes), shown(path))
