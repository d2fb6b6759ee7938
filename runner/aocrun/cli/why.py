"""`aoc why`: lists what the real input does to a solution that no example does."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import value
from aocrun.cli.values import limits_of
from aocrun.core.model import Choices
from aocrun.display.json_output import inquiry_json
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def why_command(
    context: typer.Context,
    puzzle: options.Puzzle = None,
    part: Annotated[
        int | None, value("--part", "N", "By default the open part, or the last.", min=1, max=3)
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what your input does to the code that no example does.

    For when the examples pass and the answer is wrong. Offline.

    \b
    aoc why
    aoc why 2022 18 --part 2 --json
    """
    from aocrun.display.why import show_inquiry
    from aocrun.workflows.why import inquire

    workspace = find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    state = PuzzleState(Ledger(workspace), solution.entry)
    choices = Choices(part, limits_of(workspace, timeout=None, memory=None))

    inquiry = inquire(state, solution, choices, SCREEN)

    if context.obj:
        context.obj.fields.update(inquiry_json(inquiry))
    else:
        show_inquiry(inquiry)
