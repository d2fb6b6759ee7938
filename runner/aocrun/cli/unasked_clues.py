"""Uses the lockout after a miss of `aoc submit` to do as `aoc why` does."""

import sys

from aocrun.common.keyboard import has_keyboard
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError, Cancelled
from aocrun.core.listener import Relay
from aocrun.core.model import Choices, Solution
from aocrun.display.key_mode import key_is_waiting, unbuffered_keys
from aocrun.display.terminal import SCREEN, say
from aocrun.display.why import show_inquiry
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.why import inquire


def look_for_clues_unasked(state: PuzzleState, solution: Solution, choices: Choices) -> None:
    """Show the clues after a miss, if somebody is there. The submission's exit code stands."""
    if not (has_keyboard() and sys.stdout.isatty()):
        return
    try:
        with unbuffered_keys(drop_unread=False):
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
