"""Reads a token that another client of a site has saved."""

import os
from pathlib import Path

from aocrun.files.text import read_text
from aocrun.sites.interface import Token


def token_in_file(file: Path) -> Token | None:
    """Return the file's first word, if there is such a file and it has one."""
    if not os.path.isfile(file):
        return None
    words = read_text(file).split()
    return Token(words[0], str(file)) if words else None
