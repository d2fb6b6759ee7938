"""`aoc init`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.core.errors import AocError
from aocrun.display.terminal import SCREEN, say


def init_command(
    yes: Annotated[bool, typer.Option("--yes", help="Adopt what is found without asking.")] = False,
    year: Annotated[
        int | None, typer.Option("--year", metavar="Y", help="The year of a repo that names none.")
    ] = None,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes --year 2021
    """
    from aocrun.adoption.proposal import accept, ask_for_year, propose
    from aocrun.display.adoption import show_next_steps, show_proposal
    from aocrun.workflows.init import refuse_inner_folder

    refuse_inner_folder(Path.cwd())
    proposal = propose(Path.cwd(), year)
    if proposal.yearless and not yes:
        reply = SCREEN.ask(f"Which year is {proposal.yearless[0].path} for?") or ""
        proposal = propose(Path.cwd(), int(reply)) if reply.isdecimal() else proposal
    if not (proposal.layouts or proposal.solutions or proposal.text):
        if proposal.yearless:
            raise AocError(ask_for_year(proposal.yearless))
        show_proposal(proposal)
        plain_workspace()
        return
    show_proposal(proposal)
    if proposal.text is None:
        say("aoc.toml has all of this already; nothing was changed.")
        return
    consent = yes or SCREEN.confirm("Write this to aoc.toml? No other file is changed.")
    if consent is None:
        raise AocError("Nothing was written: there is no terminal to ask in. Add --yes.")
    if not consent:
        say("Nothing was written.")
        return
    accept(proposal)
    show_next_steps(proposal)


def plain_workspace() -> None:
    from aocrun.workflows.init import make_workspace

    made = make_workspace(Path.cwd())
    if not made:
        say("This is a workspace already; nothing was changed.")
        return
    say(f"Made {', '.join(made)}.")
    say("Next: copy .env.example to .env and fill it in, then run `aoc new YEAR DAY`.")
