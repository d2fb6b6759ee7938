"""`aoc login`: takes a token, tries it on its site, and stores it with the contact."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.secrets import REAL_TOKEN, SHORTEST_TOKEN, keep_secret, secrets_in
from aocrun.files.text import shown
from aocrun.sites import login_command_for
from aocrun.sites.interface import Site, Token
from aocrun.workspace.env_file import refuse_exposed_env, store_settings
from aocrun.workspace.root import Workspace
from aocrun.workspace.stray_tokens import keep_stray_tokens_private, refuse_staged_tokens
from aocrun.workspace.users import (
    bare_token,
    find_contact,
    read_env_value,
    refuse_token_in,
)

CONTACT_QUESTION = (
    "The site asks tools to send a contact with each request, such as an email.\n"
    "Your contact, or Enter for none:"
)


class Questions(NamedTuple):
    """The two ways to get a reply from the user."""

    read_unseen: Callable[[str], str]
    ask: Callable[[str], str | None]  # it gives None if there is no terminal


def log_in(workspace: Workspace, site: Site, questions: Questions, listener: Listener) -> None:
    """Store a live token. `.env` is written last and once, so any failure leaves it as it was."""
    path = workspace.root / ".env"
    # Whatever would stop the write comes up before the user goes looking for the token.
    refuse_token_in(workspace, ".env.example")
    refuse_exposed_env(workspace)
    refuse_staged_tokens(workspace)
    stored = read_env_value(path, site.token_name) if path.exists() else ""
    contact = find_contact(workspace)

    listener.note(site.how_to_get_token)
    or_keep = ", or press Enter to keep yours" if stored else ""
    pasted = questions.read_unseen(f"Paste it here{or_keep} (it stays unseen): ")
    try:
        if pasted.strip() or not stored:
            token = checked_token(site, pasted, "what you pasted")
        else:
            token = checked_token(site, stored, f"{site.token_name} in {shown(path)}")
        refuse_staged_tokens(workspace)  # now that this one is known under any name
        user_id = site.connect(token, contact, listener).user_id()
    except AocError as error:
        raise AocError(f"{error}\nNothing was written.") from None

    settings = {site.token_name: token.secret}
    if contact is None:
        contact = ask_contact(questions, listener)
        if contact:
            settings["AOC_CONTACT"] = contact
    store_settings(workspace, settings)

    listener.note(f"Logged in to {site.title} as user {user_id}. The token is in {shown(path)}.")
    keep_stray_tokens_private(workspace, listener)
    if is_overruled(site, token):
        listener.note(
            f"But another token is in the environment, as {site.token_name}, and that one wins.\n"
            "Unset it, also in your shell's start-up file."
        )


def checked_token(site: Site, pasted: str, source: str) -> Token:
    """Return the token in the text, which is a secret from now on."""
    command = login_command_for(site)
    again = f"Copy the cookie's whole value and nothing else, and run `{command}` again."
    if not pasted.strip():
        raise AocError(f"No token was given.\n{again}")
    secret = bare_token(site, pasted)
    if secret is None:
        raise AocError(f"That has characters that no token has.\n{again}")
    if len(secret) < SHORTEST_TOKEN:
        raise AocError(f"That is too short for a token.\n{again}")
    keep_secret(secret)
    renewal = f"Log in to the site again, and give `{command}` the new one."
    return Token(secret, source, renewal)


def ask_contact(questions: Questions, listener: Listener) -> str | None:
    """Return the contact that the user types, or None if they give none or have no terminal."""
    while True:
        contact = questions.ask(CONTACT_QUESTION)
        if not contact:
            return None
        if secrets_in(contact) or re.search(REAL_TOKEN, contact):
            listener.note("That is a token. Give only an address.")
        elif not contact.isprintable():
            listener.note("That holds a key that is no letter, such as an arrow. Type it again.")
        else:
            return contact


def is_overruled(site: Site, token: Token) -> bool:
    """Say whether the environment holds another token, which every command would use instead."""
    exported = os.environ.get(site.token_name, "").strip()
    return bool(exported) and bare_token(site, exported) != token.secret
