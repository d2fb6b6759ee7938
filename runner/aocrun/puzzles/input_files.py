"""Lists where the real inputs of many solutions belong, and keeps their copies private."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from aocrun.common.names import EXAMPLE
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.hiding import without_input
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import keep_inputs_private
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


def input_paths(
    workspace: Workspace, entries: Iterable[Entry], users: Sequence[str] = ()
) -> list[Path]:
    """Return each place once, the user's own and those of `users`, whether or not it is filled."""
    ledger = Ledger(workspace)
    paths: list[Path] = []
    for entry in entries:
        for user in (None, *users):
            state = PuzzleState(ledger, entry, user)
            paths += map(state.input_path, entry.puzzle.parts)
    return list(dict.fromkeys(paths))


def keep_copy_private(workspace: Workspace, entry: Entry, path: Path, text: str) -> None:
    """Make git ignore the file that --input names, if it may hold the puzzle's real input."""
    state = PuzzleState(Ledger(workspace), entry)
    with contextlib.suppress(AocError):  # a broken real input must not stop a run on another
        if path.is_file() and may_be_real(state, path, text):
            keep_inputs_private(workspace, [Path(os.path.abspath(path))])


def may_be_real(state: PuzzleState, path: Path, text: str) -> bool:
    """Compare with the real input. Until a site's is at hand, all but an example may be it."""
    real_texts = {state.input(part) for part in state.puzzle.parts}
    if real_texts != {None} or state.site is None:
        return text in real_texts
    if EXAMPLE.search(path.name):
        return False
    return all(example.text != text for example in read_examples(state.entry))


def without_real_inputs(workspace: Workspace, entry: Entry, message: str) -> str:
    """Return the message as it may go into a log, with none of the puzzle's inputs whole."""
    state = PuzzleState(Ledger(workspace), entry)
    for part in state.puzzle.parts:
        with contextlib.suppress(AocError):  # what cannot be read was not run
            message = without_input(message, state.input(part) or "")
    return message
