"""`aoc init`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.display.terminal import say


def init_command(
    yes: Annotated[bool, typer.Option("--yes", help="Adopt what is found without asking.")] = False,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes
    """
    from aocrun.workflows.init import make_workspace

    made = make_workspace(Path.cwd())
    if not made:
        say("This is a workspace already; nothing was changed.")
        return
    say(f"Made {', '.join(made)}.")
    say("Next: copy .env.example to .env and fill it in, then run `aoc new YEAR DAY`.")
