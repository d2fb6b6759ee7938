"""`aoc new`: starts a solution."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.display.terminal import SCREEN
from aocrun.workspace.root import find_workspace


def new_command(
    puzzle: Annotated[
        list[str] | None, options.puzzle_argument("`2022 18` or an id. By default, today's puzzle.")
    ] = None,
    saved: options.SavedPage = None,
    wait: Annotated[bool, flag("--wait", "Count down to the unlock.")] = False,
) -> None:
    """Start a solution, with its input and examples.

    \b
    aoc new 2022 18
    aoc new --wait
    aoc new ec 2024 5      a quest of Everybody Codes
    aoc new topcoder_srm172 --from statement.html
    """
    from aocrun.workflows.scaffold import new

    workspace = find_workspace().require()
    new(workspace, puzzle or [], saved, wait, SCREEN)
