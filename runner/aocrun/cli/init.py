"""`aoc init`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.display.terminal import SCREEN, say
from aocrun.errors import AocError


def init_command(
    yes: Annotated[bool, typer.Option("--yes", help="Adopt what is found without asking.")] = False,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes
    """
    from aocrun.display.adoption import show_next_steps, show_proposal
    from aocrun.workflows.adopt import accept, ask_for_year, propose
    from aocrun.workflows.init import refuse_inner_folder

    refuse_inner_folder(Path.cwd())
    proposal = propose(Path.cwd())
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
