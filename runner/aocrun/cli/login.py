"""`aoc login`: stores a site's login token."""

import sys
from typing import Annotated

import typer

from aocrun.core.errors import AocError
from aocrun.display.terminal import SCREEN
from aocrun.files.text import decode
from aocrun.sites import DEFAULT_SITE, SITES, login_command_for
from aocrun.sites.interface import Site
from aocrun.workspace.root import find_workspace

MOST_PIPED_BYTES = 2**16


def login_command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SITE]", help="`ec` for Everybody Codes.", show_default=False),
    ] = None,
) -> None:
    """Store your login token, to download and submit.

    It says where the token is, reads it unseen or from a pipe, tries it, and puts it in .env.

    \b
    aoc login
    aoc login ec
    pbpaste | aoc login
    """
    from aocrun.workflows.login import Questions, log_in

    site = site_named(words or [])
    log_in(find_workspace().require(), site, Questions(read_unseen, SCREEN.ask), SCREEN)


def site_named(words: list[str]) -> Site:
    """Return the site. The error repeats no word, since one may be a token."""
    if not words:
        return DEFAULT_SITE
    name = " ".join(words).lower()
    if name in SITES:
        return SITES[name]
    choices = " or ".join(f"`{login_command_for(site)}`" for site in SITES.values())
    raise AocError(
        f"Run just {choices}, which asks for the token.\n"
        "It is never an argument, since your shell's history would keep it."
    )


def read_unseen(prompt: str) -> str:
    """Return a line that is typed with no echo, or else what is piped in."""
    import getpass

    from aocrun.common.keyboard import has_keyboard

    if not has_keyboard():
        return decode(sys.stdin.buffer.read(MOST_PIPED_BYTES), "What was piped in", "replace")
    try:
        return getpass.getpass(prompt, sys.stderr)
    except (EOFError, UnicodeError):
        print(file=sys.stderr)
        raise AocError("No token was given, so nothing was written.") from None
    except KeyboardInterrupt:
        print(file=sys.stderr)  # so that the shell's prompt starts a line
        raise
