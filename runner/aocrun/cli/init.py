"""`aoc init`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.common.keyboard import has_keyboard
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
    from aocrun.adoption.proposal import ask_for_year, propose
    from aocrun.cli.asking import ask_for_a_file, try_a_day
    from aocrun.display.adoption import show_next_steps, show_proposal
    from aocrun.files.storage import rewrite_text
    from aocrun.workflows.init import make_workspace, refuse_inner_folder

    refuse_inner_folder(Path.cwd())
    proposal, asks = propose(Path.cwd(), year), has_keyboard() and not yes
    if proposal.yearless and asks:
        reply = SCREEN.ask(f"Which year is {proposal.yearless[0].path} for?") or ""
        proposal = propose(Path.cwd(), int(reply)) if reply.isdecimal() else proposal
    found = proposal.layouts or proposal.solutions or proposal.text
    if proposal.yearless and not found:
        raise AocError(ask_for_year(proposal.yearless))
    show_proposal(proposal)
    if not found:
        if proposal.survey.dayless and not asks:
            say("If they are solutions, run `aoc init` in a terminal: it asks for one day's file.")
        if not (told := proposal.survey.dayless and asks and ask_for_a_file()):
            if made := make_workspace(Path.cwd()):
                say(f"Made {', '.join(made)}.")
                say("Next: copy .env.example to .env and fill it in, then run `aoc new YEAR DAY`.")
            else:
                say("This is a workspace already; nothing was changed.")
            return
        show_proposal(proposal := propose(Path.cwd(), year, told))
    if proposal.text is None:
        say("aoc.toml has all of this already; nothing was changed.")
    elif yes or SCREEN.confirm("Write this to aoc.toml? No other file is changed."):
        rewrite_text(Path.cwd() / "aoc.toml", proposal.text)
        say("Wrote aoc.toml.")
    elif asks:
        say("Nothing was written.")
        return
    else:
        raise AocError("Nothing was written: there is no terminal to ask in. Add --yes.")
    if asks:
        try_a_day()
    show_next_steps(proposal)
