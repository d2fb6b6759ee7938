"""`aoc why`: lists what the real input does to a solution that no example does."""

import sys
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import value
from aocrun.cli.values import limits_of
from aocrun.common.keyboard import has_keyboard
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError, Cancelled
from aocrun.core.listener import Relay
from aocrun.core.model import Choices, Solution
from aocrun.display.json_output import inquiry_json
from aocrun.display.terminal import SCREEN, say
from aocrun.display.waiting_key import key_is_waiting, keys_noticed
from aocrun.display.why import show_inquiry
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.why import inquire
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
    workspace = find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    state = PuzzleState(Ledger(workspace), solution.entry)
    choices = Choices(part, limits_of(workspace, timeout=None, memory=None))

    inquiry = inquire(state, solution, choices, SCREEN)

    if context.obj:
        context.obj.fields.update(inquiry_json(inquiry))
    else:
        show_inquiry(inquiry)


def look_for_clues_unasked(state: PuzzleState, solution: Solution, choices: Choices) -> None:
    """Show the clues after a miss, if somebody is there. The submission's exit code stands."""
    if not (has_keyboard() and sys.stdout.isatty()):
        return
    try:
        with keys_noticed():
            inquiry = inquire(state, solution, choices, UntilUserActs(solution))
    except (Cancelled, KeyboardInterrupt):
        say(f"Stopped looking for clues. `{state.command('why')}` starts again.", "dim")
    except AocError as error:
        say(str(error), "dim")
    else:
        say()
        show_inquiry(inquiry)


class UntilUserActs(Relay):
    """Cancels the work at a key, or at a save of the solution."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(SCREEN)
        self.stamps = {str(path): stamp(str(path)) for path in solution.files}

    def cancelled(self) -> bool:
        is_saved = any(stamp(path) != before for path, before in self.stamps.items())
        return is_saved or key_is_waiting()
