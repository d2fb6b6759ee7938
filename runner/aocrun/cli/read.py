"""`aoc read`: shows a puzzle's page."""

from aocrun.cli import options
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def read_command(puzzle: options.Puzzle = None) -> None:
    """Show the puzzle, with each part that is unlocked.

    \b
    aoc read 2022 18
    aoc read | less
    """
    from aocrun.display.page import show_page
    from aocrun.puzzles.accounts import Accounts

    workspace = find_workspace()
    entry = Catalog(workspace, SCREEN).select_entry(puzzle or [])
    state = PuzzleState(Ledger(workspace), entry)
    show_page(Accounts(SCREEN).page(state))
