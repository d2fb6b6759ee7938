"""`aoc init`, `aoc new` and `aoc examples`."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.core.errors import AocError
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.progress import Progress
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
    from aocrun.display.picker import choose
    from aocrun.workflows.scaffold.examples import add_and_tell, pick_examples, statement_for

    workspace = find_workspace().require()
    progress = Progress(
        Ledger(workspace), Catalog(workspace, SCREEN).select_one(puzzle or []).entry
    )
    statement = statement_for(progress, saved, SCREEN)
    if pick:
        pick_examples(progress, statement, SCREEN, choose)
    else:
        add_and_tell(progress, statement, SCREEN)


def init_command(
    yes: Annotated[bool, typer.Option("--yes", help="Adopt what is found without asking.")] = False,
    year: Annotated[
        int | None, typer.Option("--year", metavar="Y", help="The year of a repo that names none.")
    ] = None,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes --year 2021
    """
    from aocrun.adoption.proposal import accept, ask_for_year, propose
    from aocrun.display.adoption import show_next_steps, show_proposal
    from aocrun.workflows.init import refuse_inner_folder

    refuse_inner_folder(Path.cwd())
    proposal = propose(Path.cwd(), year)
    if proposal.yearless and not yes:
        reply = SCREEN.ask(f"Which year is {proposal.yearless[0].path} for?") or ""
        proposal = propose(Path.cwd(), int(reply)) if reply.isdecimal() else proposal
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
