"""Tries each token on its site."""

import contextlib
from functools import partial

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.puzzles.catalog import Catalog
from aocrun.sites import DEFAULT_SITE, SITES
from aocrun.sites.interface import DeadToken, Site
from aocrun.workflows.doctor.diagnosis import Check, Diagnosis
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import find_contact, find_token, how_to_log_in, users_with_tokens


def token_checks(workspace: Workspace, listener: Listener) -> dict[str, Check]:
    """Return, by topic, a check for each site in use and for each other user who has a token."""
    checks: dict[str, Check] = {}
    for site in SITES.values():
        check = partial(check_token, site=site, listener=listener)
        if site is DEFAULT_SITE:
            checks["Token"] = check
        elif is_in_use(site, workspace):
            checks[f"{site.name.upper()} token"] = check
        with contextlib.suppress(AocError):  # another check reports it
            for user in users_with_tokens(workspace, site):
                checks[f"{user} ({site.name})"] = partial(check, user=user)
    return checks


def is_in_use(site: Site, workspace: Workspace) -> bool:
    """Say whether the user has a token for the site, or a solution to one of its puzzles."""
    try:
        if find_token(workspace, site):
            return True
    except AocError:
        return True  # so that its check says what is wrong
    try:
        return any(entry.puzzle.site == site.name for entry in Catalog(workspace).entries)
    except AocError:
        return False  # another check reports it


def check_token(
    workspace: Workspace, site: Site, listener: Listener, user: str | None = None
) -> Diagnosis:
    token = find_token(workspace, site, user)
    if token is None:
        text = f"None. To download and submit, {how_to_log_in(site, user)}."
        return Diagnosis("note", text)
    try:
        user_id = site.connect(token, find_contact(workspace), listener).user_id()
    except DeadToken:
        raise  # its own message says all
    except AocError as error:
        return Diagnosis("problem", f"From {token.source}; it could not be tried.\n{error}")
    return Diagnosis("fine", f"From {token.source}; alive, for user {user_id}")
