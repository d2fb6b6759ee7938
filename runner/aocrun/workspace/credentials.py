"""Finds the login token and the contact."""

import io
import os
import re

from aocrun.core.errors import AocError
from aocrun.files.secrets import VARIABLES, secrets_in
from aocrun.files.text import shown, skim_text
from aocrun.sites.interface import Site, Token
from aocrun.workspace.root import Workspace

# What `echo >> .env` makes of a file whose last line has no end.
RUN_TOGETHER = rf"(?m)^[^#=\n]+=[^#\n]*?({VARIABLES}|AOC_CONTACT) *="


def setting(workspace: Workspace, name: str) -> tuple[str, str] | None:
    """A value from the environment or else `.env`, and which of them it was."""
    if value := os.environ.get(name, "").strip():
        return value, f"{name} in the environment"
    path = workspace.root / ".env"
    if workspace.bundled or not path.is_file():
        return None
    from dotenv.parser import parse_stream  # dotenv_values would log and expand variables

    value = ""
    for binding in parse_stream(io.StringIO(skim_text(path))):
        text = binding.original.string
        if name in text and (second := re.search(RUN_TOGETHER, text)):
            line = binding.original.line + text.count("\n", 0, second.start())
            raise AocError(
                f"{shown(path)}, line {line}: two settings share the line.\n"
                f"Start a new line before {second[1]}."
            )
        if binding.error and name in text:
            raise AocError(f"{shown(path)}: cannot read the line with {name}. Check its quotes.")
        if binding.key == name:
            value = (binding.value or "").strip()
    return (value, f"{name} in {shown(path)}") if value else None


def find_token(workspace: Workspace, site: Site) -> Token | None:
    found = setting(workspace, site.token_name)
    pasted = Token(*found) if found else site.cache.token()
    if pasted is None:
        return None
    wrapping = " \t\"'\u2018\u2019\u201c\u201d;"
    label = rf"(?i)^(cookie: *)?{site.cookie} *[=:]"
    secret = re.sub(label, "", pasted.secret.strip(wrapping)).strip(wrapping)
    if not re.fullmatch(r"[\w.-]+", secret, re.ASCII):
        raise AocError(
            f"The token from {pasted.source} has characters that no token has.\n"
            f"{site.how_to_get_token}"
        )
    return Token(secret, pasted.source)


def require_token(workspace: Workspace, site: Site) -> Token:
    token = find_token(workspace, site)
    if token is None:
        raise AocError(
            f"This needs your login token: put {site.token_name} in .env.\n{site.how_to_get_token}"
        )
    return token


def find_contact(workspace: Workspace) -> str | None:
    found = setting(workspace, "AOC_CONTACT")
    if found and secrets_in(found[0]):
        raise AocError(f"{found[1]} holds a login token. Give only an address, such as an email.")
    return found and found[0]
