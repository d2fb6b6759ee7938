"""`aoc submit` and `aoc answer`."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import limits_of
from aocrun.core.errors import AocError
from aocrun.core.history import Verdict
from aocrun.core.model import Choices
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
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
    from aocrun.display.results import show_failures
    from aocrun.display.submission import show_receipt
    from aocrun.puzzles.account import Accounts
    from aocrun.workflows.scaffold.examples import add_part
    from aocrun.workflows.submit.candidate import FailedRun
    from aocrun.workflows.submit.steps import SubmitOptions
    from aocrun.workflows.submit.submission import submit_anew

    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    solution = catalog.select_one(puzzle or []) if answer is None else None
    entry = solution.entry if solution else catalog.select_entry(puzzle or [])
    state = PuzzleState(Ledger(workspace), entry)
    choices = Choices(
        part,
        limits_of(workspace, timeout, memory),
        examples="none" if no_examples else "quick",
    )
    wishes, accounts = SubmitOptions(part, answer, dry_run, wait, force, yes), Accounts(SCREEN)
    try:
        receipt = submit_anew(state, solution, choices, wishes, accounts)
    except FailedRun as failure:
        show_failures(failure.results, echoed=True)
        raise
    show_receipt(receipt)
    if receipt.opened_part:
        add_part(state, receipt.opened_part, accounts)
    return receipt.exit_code


def answer_command(
    puzzle: options.Puzzle = None,
    part: Annotated[
        int | None, value("--part", "N", "By default, the open part.", min=1, max=3)
    ] = None,
    correct: Annotated[str | None, value("--correct", "X", "X is the answer.")] = None,
    wrong: Annotated[str | None, value("--wrong", "X", "X is wrong.")] = None,
    too_high: Annotated[str | None, value("--too-high", "X", "X is too high.")] = None,
    too_low: Annotated[str | None, value("--too-low", "X", "X is too low.")] = None,
    forget: Annotated[str | None, value("--forget", "X", "Take back X.")] = None,
    user: options.User = None,
) -> None:
    """Record what is known of an answer, or show the history.

    \b
    aoc answer 2022 18
    aoc answer 2022 18 --part 2 --too-high 3000
    aoc answer 2022 18 --forget 3000
    """
    from aocrun.display.submission import show_histories
    from aocrun.workflows.answer import AnswerEditor

    offered: dict[Verdict, str | None] = {
        "correct": correct,
        "wrong": wrong,
        "too_high": too_high,
        "too_low": too_low,
        "forgotten": forget,
    }
    verdicts = {verdict: answer for verdict, answer in offered.items() if answer is not None}
    if len(verdicts) > 1:
        raise AocError("Give one of --correct, --wrong, --too-high, --too-low and --forget.")
    workspace = find_workspace()
    if verdicts:
        workspace.require()
    catalog = Catalog(workspace, SCREEN)
    entry = catalog.select_entry(puzzle or [])
    editor = AnswerEditor(PuzzleState(Ledger(workspace), entry, catalog.user(user)), SCREEN)
    editor.check_part(part)
    for verdict, answer in verdicts.items():
        part = editor.record(part, answer, verdict)
        whose = f", {user}'s input" if user else ""
        say(f"{entry.id} part {part}{whose}: {answer} is {verdict.replace('_', ' ')}.")
    if not verdicts:
        histories = editor.histories()
        show_histories(entry.puzzle, {part: histories[part]} if part else histories)
