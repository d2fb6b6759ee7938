"""Confirms an unconfirmed example, or takes it out, once a star or the user has ruled on it."""

from aocrun.core.errors import AocError
from aocrun.core.model import Example, Result
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.example_edits import revise, set_aside


def settle(state: PuzzleState, results: list[Result], part: int) -> str | None:
    """After a part's star, confirm the examples that it passed, and set aside those it failed.

    Returns what to tell the user.
    """
    workspace = state.workspace
    confirmed = 0
    failed = 0
    try:
        for result in results:
            written = result.input.example
            if not (written and written.guessed) or (result.part, result.variant) != (part, None):
                continue
            if result.status == "correct":
                passed = result.repaired or written
                confirmed += revise(workspace, state.entry, part, written, passed)
            elif result.failed:
                failed += set_aside(workspace, state.entry, part, written)
    except AocError as error:  # the star is safe by now
        return str(error)
    path = shown(state.entry.examples_path)
    told = []
    if confirmed:
        told.append(f"The star confirms {count(confirmed, 'example')} in {path}.")
    if failed:
        examples = count(failed, "unconfirmed example")
        told.append(f"The accepted code fails {examples}, now turned into a comment in {path}.")
    return "\n".join(told) or None


def drop(state: PuzzleState, example: Example, part: int) -> None:
    if not revise(state.workspace, state.entry, part, example, None):
        raise AocError(f"{shown(state.entry.examples_path)} has changed, so nothing was dropped.")
