"""Confirms an unconfirmed example, or takes it out, once a star or the user has ruled on it."""

from aocrun.core.errors import AocError
from aocrun.core.model import Example, Result
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.example_edits import revise, set_aside


def settle(state: PuzzleState, results: list[Result], part: int) -> str | None:
    """After a part's star, confirm the examples that it passed, and set aside those it failed.

    Return what to tell the user.
    """
    confirmed = 0
    failed = 0
    try:
        for result in results:
            if result.part != part or result.variant is not None:
                continue
            written = result.input.example
            if written is None or not written.guessed:
                continue
            if result.status == "correct":
                passed = result.repaired or written
                confirmed += revise(state.workspace, state.entry, part, written, passed)
            elif result.failed and result.outcome.cause != "input_unread":
                failed += set_aside(state.workspace, state.entry, part, written)
    except AocError as error:  # the star is safe by now
        return str(error)

    path = shown(state.entry.examples_path)
    lines = []
    if confirmed:
        lines.append(f"The star confirms {count(confirmed, 'example')} in {path}.")
    if failed:
        examples = count(failed, "unconfirmed example")
        lines.append(f"The accepted code fails {examples}, now turned into a comment in {path}.")
    return "\n".join(lines) or None


def drop(state: PuzzleState, example: Example, part: int) -> None:
    """Take one part of an unconfirmed example out of its file."""
    if not revise(state.workspace, state.entry, part, example, None):
        raise AocError(f"{shown(state.entry.examples_path)} has changed, so nothing was dropped.")
