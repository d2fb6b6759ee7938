"""`aoc submit`: sends an answer to its site."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.misplaced_answer import suggesting_answer
from aocrun.cli.options import flag, value
from aocrun.cli.values import limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import NO_WORKSPACE, Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def submit_command(
    puzzle: options.Puzzle = None,
    answer: Annotated[str | None, value("--answer", "X", "Send this instead of running.")] = None,
    dry_run: Annotated[bool, flag("--dry-run", "Do all but send.")] = False,
    wait: Annotated[bool, flag("--wait", "Count down through a lockout.")] = False,
    no_examples: options.NoExamples = False,
    force: Annotated[bool, flag("--force", "Send past the guards.")] = False,
    yes: Annotated[bool, flag("--yes", "Trust an answer that is in doubt.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> int:
    """Send the answer, unless that would waste a guess.

    \b
    aoc submit
    aoc submit 2022 18 --wait
    aoc submit 2022 10 --part 2 --answer EHZFZHCZ
    """
    from aocrun.display.report import show_failures
    from aocrun.display.submission import show_receipt
    from aocrun.puzzles.accounts import Accounts
    from aocrun.workflows.scaffold import add_part
    from aocrun.workflows.submit.candidate import FailedRun
    from aocrun.workflows.submit.meant import confirm_puzzle
    from aocrun.workflows.submit.steps import SubmitOptions
    from aocrun.workflows.submit.submission import submit_anew
    from aocrun.workflows.why import calls_for_clues

    workspace = find_workspace()
    if workspace.bundled:
        raise AocError(NO_WORKSPACE)
    catalog = Catalog(workspace, SCREEN)
    if answer is None:
        with suggesting_answer(catalog, puzzle or []):
            solution = catalog.select_one(puzzle or [])
        entry = solution.entry
    else:  # an answer that is typed needs no solution
        solution = None
        entry = catalog.select_entry(puzzle or [])
    confirm_puzzle(catalog, puzzle or [], entry)
    state = PuzzleState(Ledger(workspace), entry)
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, examples="none" if no_examples else "quick")
    submit_options = SubmitOptions(part, answer, dry_run, wait, force, yes, no_examples)
    accounts = Accounts(SCREEN)

    try:
        receipt = submit_anew(state, solution, choices, submit_options, accounts)
    except FailedRun as failure:
        show_failures(failure.results, echoed=True)
        raise

    show_receipt(receipt)
    if receipt.opened_part:
        add_part(state, receipt.opened_part, accounts)
    if solution and calls_for_clues(receipt.reply):
        from aocrun.cli.unasked_clues import look_for_clues_unasked

        look_for_clues_unasked(state, solution, choices._replace(part=receipt.part))
    return receipt.exit_code
