"""`aoc examples`: takes examples from a puzzle's page."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.core.model import PARTS
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def examples_command(
    puzzle: options.Puzzle = None,
    saved: options.SavedPage = None,
    pick: Annotated[bool, flag("--pick", "Choose from the page's blocks and values.")] = False,
) -> None:
    """Add examples from the puzzle's page, or from a saved file.

    \b
    aoc examples
    aoc examples 2022 18 --pick
    aoc examples topcoder_srm172 --from statement.txt
    """
    from aocrun.display.picking import ask_for_examples
    from aocrun.workflows.examples import add_and_tell, pick_examples, statement_for

    workspace = find_workspace().require()
    entry = Catalog(workspace, SCREEN).select_one(puzzle or []).entry
    state = PuzzleState(Ledger(workspace), entry)
    statement = statement_for(state, saved, SCREEN)
    if pick:
        pick_examples(state, statement, SCREEN, ask_for_examples)
    else:
        add_and_tell(state, statement, SCREEN, PARTS)
