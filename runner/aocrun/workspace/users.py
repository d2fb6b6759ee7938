"""Who uses the workspace: each user's login token and folder of inputs, and the contact."""

import io
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.units import some
from aocrun.files import git
from aocrun.files.ignoring import real_path
from aocrun.files.secrets import secrets_in, token_variables, variable_with_token
from aocrun.files.text import shown, skim_text
from aocrun.sites import SITES, login_command_for, puzzle_by_id
from aocrun.sites.interface import Site, Token
from aocrun.workspace.inputs import untrack_command
from aocrun.workspace.root import Workspace, envrc_files_with_tokens

# What `echo >> .env` makes of a file whose last line has no end.
RUN_TOGETHER = rf"(?m)^[^#=\n]+=[^#\n]*?({token_variables()}|AOC_CONTACT) *="
WRAPPING = " \t\r\n\"'\u2018\u2019\u201c\u201d;"  # what gets copied along with a token
INPUT_NAME = re.compile(r"(.+?)(?:\.part[123])?\.txt")
FOLDER_NAME = re.compile(r"\w(?:[\w .@+-]{0,98}\w)?")


class Setting(NamedTuple):
    value: str
    source: str  # for a message: "AOC_SESSION in .env"
    file: Path | None = None  # unless it is from the environment


def find_setting(workspace: Workspace, name: str) -> Setting | None:
    """Look for a value in the environment, and then in `.env`."""
    if value := os.environ.get(name, "").strip():
        return Setting(value, f"{name} in the environment")
    path = workspace.root / ".env"
    workspace.keep_env_private()  # if it lacks the value, the user is told to put it there
    if workspace.bundled or not path.is_file():
        return None
    if value := read_env_value(path, name):
        return Setting(value, f"{name} in {shown(path)}", path)
    return None


def read_env_value(path: Path, name: str) -> str:
    """Return the last value that the file gives the name. A broken line with it is an error."""
    from dotenv.parser import parse_stream  # dotenv_values would log and expand variables

    value = ""
    for binding in parse_stream(io.StringIO(skim_text(path))):
        text = binding.original.string
        if name not in text:
            continue
        if second := re.search(RUN_TOGETHER, text):
            line = binding.original.line + text.count("\n", 0, second.start())
            raise AocError(
                f"{shown(path)}, line {line}: two settings share the line.\n"
                f"Start a new line before {second[1]}."
            )
        if binding.error:
            raise AocError(f"{shown(path)}: cannot read the line with {name}. Check its quotes.")
        if binding.key == name:
            value = (binding.value or "").strip()
    return value


def token_name(site: Site, user: str | None) -> str:
    """Return the name of the variable that holds a user's token, or the owner's."""
    suffix = "_" + re.sub("[^A-Z0-9]", "_", user.upper()) if user else ""
    return site.token_name + suffix


def users_with_tokens(workspace: Workspace, site: Site) -> list[str]:
    """List the users that a variable names, in the environment or `.env`, in small letters."""
    lines = [f"{name}={value}" for name, value in os.environ.items()]
    if not workspace.bundled and (workspace.root / ".env").is_file():
        lines += skim_text(workspace.root / ".env").splitlines()
    pattern = rf"""\s*(?:export )?{site.token_name}_([A-Z0-9_]+) *=[ "']*\w"""
    matches = (re.match(pattern, line) for line in lines)
    return [match[1].lower() for match in matches if match]


def refuse_token_in(workspace: Workspace, file_name: str) -> None:
    """Refuse a token in a file that is made to be committed, since that is a slip."""
    path = workspace.root / file_name
    if workspace.bundled or not path.is_file():
        return
    if name := variable_with_token(skim_text(path), token_variables()):
        raise AocError(
            f"{shown(path)} holds a login token, as {name}, and that file gets committed.\n"
            "Take it out, and give it to `aoc login`. "
            "If it has been pushed, log out of the site to end it."
        )


@cache  # a refusal is not kept, so `aoc watch` goes on once it is mended
def refuse_tracked_env(path: Path) -> None:
    """Refuse a `.env` with a token, if git tracks it in the clear."""
    target = real_path(path)
    if git.tracked_object(target) and not git.is_encrypted(target):
        raise tracked_env(target)


@cache
def refuse_tracked_envrc(root: Path) -> None:
    """Refuse an `.envrc` with a token in the same way, if it is in the workspace's repository."""
    for path in envrc_files_with_tokens(root):
        refuse_tracked_env(path)


def tracked_env(path: Path) -> AocError:
    return AocError(
        f"git tracks {shown(path)}, so it would commit your token.\n"
        f"Untrack it with `{untrack_command([path])}`. "
        "If a token has been pushed, log out of the site to end it."
    )


def find_token(workspace: Workspace, site: Site, user: str | None = None) -> Token | None:
    """Return the user's token: from the environment, from `.env`, or from another client."""
    refuse_token_in(workspace, ".env.example")
    setting = find_setting(workspace, token_name(site, user))
    if setting and setting.file:
        refuse_tracked_env(setting.file)
    elif setting and not workspace.bundled:
        refuse_tracked_envrc(workspace.root)
    pasted = Token(setting.value, setting.source) if setting else site.cache.token(user)
    if pasted is None:
        return None
    renewal = how_to_renew(site, user)
    secret = bare_token(site, pasted.secret)
    if secret is None:
        raise AocError(
            f"The token from {pasted.source} has characters that no token has.\n{renewal}"
        )
    return Token(secret, pasted.source, renewal)


def bare_token(site: Site, pasted: str) -> str | None:
    """Return the token without the quotes and names that people paste with it, if it can be one."""
    label = rf"(?i)^(cookie: *|export +)?({site.cookie}|{site.token_name}) *[=:]"
    secret = re.sub(label, "", pasted.strip(WRAPPING)).strip(WRAPPING)
    return secret if re.fullmatch(r"[\w.-]+", secret, re.ASCII) else None


def how_to_log_in(site: Site, user: str | None = None) -> str:
    """Return the step that gives a user a token, as a clause. `aoc login` is for one's own."""
    if user:
        return f"put {token_name(site, user)} in .env"
    return f"run `{login_command_for(site)}`"


def how_to_renew(site: Site, user: str | None) -> str:
    """Return a sentence on replacing a user's token."""
    name = token_name(site, user)
    if os.environ.get(name, "").strip():  # it would win over the new one
        return f"To replace it, unset {name} and {how_to_log_in(site, user)}."
    return f"To replace it, {how_to_log_in(site, user)}."


def require_token(workspace: Workspace, site: Site, user: str | None = None) -> Token:
    token = find_token(workspace, site, user)
    if token is None:
        whose = f"{user}'s" if user else "your"
        raise AocError(f"This needs {whose} login token: {how_to_log_in(site, user)}.")
    return token


def find_contact(workspace: Workspace) -> str | None:
    contact = find_setting(workspace, "AOC_CONTACT")
    if contact is None:
        return None
    if secrets_in(contact.value):
        raise AocError(
            f"{contact.source} holds a login token. Give only an address, such as an email."
        )
    return contact.value


def user_folder(workspace: Workspace, user: str) -> Path:
    return workspace.inputs / user


def known_users(workspace: Workspace, has_solution: Callable[[str], bool]) -> list[str]:
    """List those who have a folder of inputs or a token. `has_solution` is given an id."""
    users = users_with_folders(workspace, has_solution)
    for site in SITES.values():
        users.update(filter(FOLDER_NAME.fullmatch, site.cache.users()))
        # A variable's name has lost the user's own spelling, so any other one is preferred.
        spoken_for = {token_name(site, user) for user in users}
        for user in users_with_tokens(workspace, site):
            if token_name(site, user) not in spoken_for:
                users.add(user)
    return sorted(users)


def users_with_folders(workspace: Workspace, has_solution: Callable[[str], bool]) -> set[str]:
    users = set()
    for user in names_in_folder(workspace.inputs):
        if user.startswith("."):
            continue
        names = names_in_folder(user_folder(workspace, user))
        if any(names_an_input(name, has_solution) for name in names):
            users.add(user)
    return users


def names_an_input(file_name: str, has_solution: Callable[[str], bool]) -> bool:
    match = INPUT_NAME.fullmatch(file_name)
    if match is None:
        return False
    puzzle_id = match[1]
    return puzzle_by_id(puzzle_id).site is not None or has_solution(puzzle_id)


def names_in_folder(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def checked_user(workspace: Workspace, name: str, known: list[str]) -> str:
    """Return the known user of that name, in any case. Only a known name is made into a path."""
    if name in known:
        return name
    for user in known:
        if user.casefold() == name.casefold():
            return user
    who_is_known = f"The known ones are {some(known, 20)}." if known else "None is known yet."
    folder = shown(user_folder(workspace, "NAME"))
    raise AocError(
        f"There is no user {name!r}. {who_is_known}\n"
        f"A user is a folder of inputs, {folder}, or a token, AOC_SESSION_NAME in .env."
    )
