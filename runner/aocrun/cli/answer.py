"""`aoc answer`: records verdicts by hand, and shows the history."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.misplaced_answer import suggesting_answer
from aocrun.cli.options import value
from aocrun.core.errors import AocError
from aocrun.core.history import Verdict
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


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
    words = puzzle or []
    may_be_answer = [] if verdicts else words
    with suggesting_answer(catalog, may_be_answer):
        entry = catalog.select_entry(words)
    state = PuzzleState(Ledger(workspace), entry, catalog.user(user))
    editor = AnswerEditor(state, SCREEN)
    editor.check_part(part)

    if verdicts:
        [(verdict, answer)] = verdicts.items()
        part = editor.record(part, answer, verdict)
        whose = f", {user}'s input" if user else ""
        say(f"{entry.id} part {part}{whose}: {answer} is {verdict.replace('_', ' ')}.")
    else:
        histories = editor.histories()
        show_histories(entry.puzzle, {part: histories[part]} if part else histories)
        for note in editor.notes_on_dropped():
            SCREEN.note(note)
