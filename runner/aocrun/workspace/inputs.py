"""Reads puzzle inputs."""

import sys
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.text import LARGEST_FILE, decode, read_bytes, shown
from aocrun.sites import SITES


def as_input(data: bytes, name: str) -> str:
    """The text that `parse` gets, unless it plainly is no puzzle input."""
    text = decode(data, name).rstrip("\n")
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


def read_standard_input() -> str:
    return as_input(sys.stdin.buffer.read(LARGEST_FILE + 1), "Standard input")
