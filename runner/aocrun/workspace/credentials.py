"""Finds the login token and the contact."""

import io
import os
import re
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.text import read_text, shown
from aocrun.workspace.root import Workspace

SHORTEST_TOKEN = 16  # a shorter text could turn up anywhere by chance, so it is not hidden
HOW_TO_GET = "Log in to the site, and copy its `session` cookie from the developer tools (F12)."


class Token:
    """Not a tuple, so that no repr can show the secret."""

    def __init__(self, secret: str, source: str) -> None:
        self.secret, self.source = secret, source


def aocd_folder(*, config: bool = False) -> Path:
    folder = os.environ.get("AOCD_DIR") or "~/.config/aocd"
    return Path(os.path.expanduser((config and os.environ.get("AOCD_CONFIG_DIR")) or folder))


def setting(workspace: Workspace, name: str) -> tuple[str, str] | None:
    """A value from the environment or else `.env`, and which of them it was."""
    if value := os.environ.get(name, "").strip():
        return value, f"{name} in the environment"
    path = workspace.root / ".env"
    if workspace.bundled or not path.is_file():
        return None
    from dotenv.parser import parse_stream  # dotenv_values would log and expand variables

    value = ""
    for binding in parse_stream(io.StringIO(read_text(path, fallback="cp1252"))):
        if binding.error and name in binding.original.string:
            raise AocError(f"{shown(path)}: cannot read the line with {name}. Check its quotes.")
        if binding.key == name:
            value = (binding.value or "").strip()
    return (value, f"{name} in {shown(path)}") if value else None


def find_token(workspace: Workspace) -> Token | None:
    found = setting(workspace, "AOC_SESSION")
    file = aocd_folder(config=True) / "token"
    if found is None and os.path.isfile(file) and (words := read_text(file).split()):
        found = words[0], str(file)
    if found is None:
        return None
    pasted, source = found
    wrapping = " \t\"'\u2018\u2019\u201c\u201d;"
    secret = re.sub(r"(?i)^(cookie: *)?session *[=:]", "", pasted.strip(wrapping)).strip(wrapping)
    if not re.fullmatch(r"[\w.-]+", secret, re.ASCII):
        raise AocError(f"The token from {source} has characters that no token has.\n{HOW_TO_GET}")
    return Token(secret, source)


def require_token(workspace: Workspace) -> Token:
    token = find_token(workspace)
    if token is None:
        raise AocError(f"This needs your login token: put AOC_SESSION in .env.\n{HOW_TO_GET}")
    return token


def find_contact(workspace: Workspace) -> str | None:
    found = setting(workspace, "AOC_CONTACT")
    return found and found[0]
