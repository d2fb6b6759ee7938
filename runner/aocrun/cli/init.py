"""`aoc init` makes a workspace, or adopts a repo that has a layout of its own."""

from pathlib import Path
from typing import Annotated

from aocrun.cli.options import flag, value


def init_command(
    yes: Annotated[bool, flag("--yes", "Adopt what is found without asking.")] = False,
    year: Annotated[int | None, value("--year", "Y", "The year of a repo that names none.")] = None,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes --year 2021
    """
    from aocrun.display.dialogue import ScreenDialogue
    from aocrun.workflows.init.steps import initialise

    initialise(Path.cwd(), ScreenDialogue(), year=year, yes=yes)
