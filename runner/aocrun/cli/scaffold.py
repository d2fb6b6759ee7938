"""`aoc new` and `aoc examples`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.core.model import PARTS
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace

Saved = Annotated[
    Path | None,
    typer.Option("--from", metavar="FILE", help="A saved puzzle page or TopCoder statement."),
]


def new_command(
    puzzle: Annotated[
        list[str] | None,
        options.puzzle_argument("`2022 18` or an id. By default, today's puzzle."),
    ] = None,
    saved: Saved = None,
    wait: Annotated[bool, typer.Option("--wait", help="Count down to the unlock.")] = False,
) -> None:
    """Start a solution, with its input and examples.

    \b
    aoc new 2022 18
    aoc new --wait
    aoc new ec 2024 5      a quest of Everybody Codes
    aoc new topcoder_srm172 --from statement.html
    """
    from aocrun.workflows.scaffold.new import new

    new(find_workspace().require(), puzzle or [], saved, wait, SCREEN)


def examples_command(
    puzzle: options.Puzzle = None,
    saved: Saved = None,
    pick: Annotated[
        bool, typer.Option("--pick", help="Choose from the page's blocks and values.")
    ] = False,
) -> None:
    """Add examples from the puzzle's page, or from a saved file.

    \b
    aoc examples
    aoc examples 2022 18 --pick
    aoc examples topcoder_srm172 --from statement.txt
    """
    from aocrun.display.picker import ask_for_examples
    from aocrun.workflows.scaffold.examples import add_and_tell, pick_examples, statement_for

    workspace = find_workspace().require()
    state = PuzzleState(
        Ledger(workspace), Catalog(workspace, SCREEN).select_one(puzzle or []).entry
    )
    statement = statement_for(state, saved, SCREEN)
    if pick:
        pick_examples(state, statement, SCREEN, ask_for_examples)
    else:
        add_and_tell(state, statement, SCREEN, PARTS)
