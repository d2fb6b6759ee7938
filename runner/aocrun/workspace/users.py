"""Who uses the workspace: each user's login token and folder of inputs, and the contact."""

import io
import os
import re
from collections.abc import Collection
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.units import some
from aocrun.files.secrets import secrets_in, token_variables, variable_with_token
from aocrun.files.text import shown, skim_text
from aocrun.sites import SITES, puzzle_by_id
from aocrun.sites.interface import Site, Token
from aocrun.workspace.root import Workspace

# What `echo >> .env` makes of a file whose last line has no end.
RUN_TOGETHER = rf"(?m)^[^#=\n]+=[^#\n]*?({token_variables()}|AOC_CONTACT) *="
INPUT_NAME = re.compile(r"(.+?)(?:\.part[123])?\.txt")
FOLDER_NAME = re.compile(r"\w(?:[\w .@+-]{0,98}\w)?")


def setting(workspace: Workspace, name: str) -> tuple[str, str] | None:
    """A value from the environment or else `.env`, and which of them it was."""
    if value := os.environ.get(name, "").strip():
        return value, f"{name} in the environment"
    path = workspace.root / ".env"
    workspace.keep_env_private()  # if it lacks the value, the user is told to put it there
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


def token_name(site: Site, user: str | None) -> str:
    suffix = "_" + re.sub("[^A-Z0-9]", "_", user.upper()) if user else ""
    return site.token_name + suffix


def users_with_tokens(workspace: Workspace, site: Site) -> list[str]:
    """By the names in the environment and in `.env`, in small letters."""
    lines = [f"{name}={value}" for name, value in os.environ.items()]
    if not workspace.bundled and (workspace.root / ".env").is_file():
        lines += skim_text(workspace.root / ".env").splitlines()
    pattern = rf"""\s*(?:export )?{site.token_name}_([A-Z0-9_]+) *=[ "']*\w"""
    return [match[1].lower() for line in lines if (match := re.match(pattern, line))]


def refuse_token_in(workspace: Workspace, file_name: str) -> None:
    """The file is made to be committed, so a token in it is a slip."""
    path = workspace.root / file_name
    if workspace.bundled or not path.is_file():
        return
    if name := variable_with_token(skim_text(path), token_variables()):
        raise AocError(
            f"{shown(path)} holds a login token, as {name}, and that file gets committed.\n"
            "Move the token to .env. If it has been pushed, log out of the site to end it."
        )


def find_token(workspace: Workspace, site: Site, user: str | None = None) -> Token | None:
    refuse_token_in(workspace, ".env.example")
    found = setting(workspace, token_name(site, user))
    pasted = Token(*found) if found else site.cache.token(user)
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


def require_token(workspace: Workspace, site: Site, user: str | None = None) -> Token:
    token = find_token(workspace, site, user)
    if token is None:
        whose = f"{user}'s" if user else "your"
        raise AocError(
            f"This needs {whose} login token: put {token_name(site, user)} in .env.\n"
            f"{site.how_to_get_token}"
        )
    return token


def find_contact(workspace: Workspace) -> str | None:
    found = setting(workspace, "AOC_CONTACT")
    if found and secrets_in(found[0]):
        raise AocError(f"{found[1]} holds a login token. Give only an address, such as an email.")
    return found and found[0]


def user_folder(workspace: Workspace, user: str) -> Path:
    return workspace.input_path("any").parent / user


def known_users(workspace: Workspace, ids: Collection[str]) -> list[str]:
    """`ids` are those of the solutions."""

    def is_input(name: str) -> bool:
        match = INPUT_NAME.fullmatch(name)
        return match is not None and (match[1] in ids or puzzle_by_id(match[1]).site is not None)

    folders = (name for name in names_in(user_folder(workspace, "")) if not name.startswith("."))
    users = {name for name in folders if any(map(is_input, names_in(user_folder(workspace, name))))}
    for site in SITES.values():
        users.update(filter(FOLDER_NAME.fullmatch, site.cache.users()))
        taken = {token_name(site, user) for user in users}
        named = users_with_tokens(workspace, site)
        users.update(user for user in named if token_name(site, user) not in taken)
    return sorted(users)


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def checked_user(workspace: Workspace, name: str, known: list[str]) -> str:
    """Only a known name is ever made into a path."""
    if alike := [user for user in known if user.casefold() == name.casefold()]:
        return name if name in known else alike[0]
    folder = shown(user_folder(workspace, "NAME"))
    raise AocError(
        f"There is no user {name!r}. "
        + (f"The known ones are {some(known, 20)}." if known else "None is known yet.")
        + f"\nA user is a folder of inputs, {folder}, or a token, AOC_SESSION_NAME in .env."
    )
