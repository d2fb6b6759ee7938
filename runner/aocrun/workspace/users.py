"""Other people, or other accounts, whose inputs lie in folders beside the user's own."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.units import some
from aocrun.files.text import shown
from aocrun.sites import SITES, puzzle_by_id
from aocrun.workspace.credentials import token_name, users_with_tokens
from aocrun.workspace.root import Workspace

INPUT_NAME = re.compile(r"(.+?)(?:\.part[123])?\.txt")
FOLDER_NAME = re.compile(r"\w(?:[\w .@+-]{0,98}\w)?")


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
        users.update(
            user
            for user in users_with_tokens(workspace, site)
            if token_name(site, user) not in taken
        )
    return sorted(users)


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def checked_user(workspace: Workspace, name: str, known: list[str]) -> str:
    """Only a known name is ever made into a path."""
    alike = [user for user in known if user.casefold() == name.casefold()]
    if name in known or alike:
        return name if name in known else alike[0]
    folder = shown(user_folder(workspace, "NAME"))
    raise AocError(
        f"There is no user {name!r}. "
        + (f"The known ones are {some(known, 20)}." if known else "None is known yet.")
        + f"\nA user is a folder of inputs, {folder}, or a token, AOC_SESSION_NAME in .env."
    )
