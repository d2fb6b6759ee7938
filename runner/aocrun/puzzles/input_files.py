"""Lists where the real inputs of many solutions belong, and keeps their copies private."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from aocrun.common.names import EXAMPLE
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.hiding import without_input
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import keep_inputs_private, refuse_filled_placeholder, text_if_input
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace, find_workspace

# Each version of a file is compared with a puzzle's inputs once, and not on every save.
compared: set[tuple[str, Path, str]] = set()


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
    if path.is_file() and may_be_real(state, path, text):
        path = Path(os.path.abspath(path))
        keep_inputs_private(workspace, [path])
        if text in real_texts(state):
            refuse_filled_placeholder(path)


def keep_copies_private(entry: Entry, paths: Sequence[Path]) -> None:
    """Make git ignore those of the files that hold a site's real input for the entry."""
    if entry.puzzle.site is None:  # there, a sample often serves as the input
        return
    stamps = {path: stamp(str(path)) for path in paths if path.is_relative_to(entry.root)}
    paths = [path for path in stamps if (entry.id, path, stamps[path]) not in compared]
    if not paths:
        return
    compared.update((entry.id, path, stamps[path]) for path in paths)
    workspace = find_workspace(entry.root)
    texts = real_texts(PuzzleState(Ledger(workspace), entry))
    keep_inputs_private(workspace, [path for path in paths if text_if_input(path) in texts])


def real_texts(state: PuzzleState) -> set[str]:
    """Return the real inputs that are at hand. A broken one must not stop a run on another."""
    texts = set()
    for part in state.puzzle.parts:
        try:
            texts.add(state.input(part))
        except AocError:  # which may only refuse to use it
            texts.add(text_if_input(state.input_path(part)))
    return {text for text in texts if text is not None}


def may_be_real(state: PuzzleState, path: Path, text: str) -> bool:
    """Compare with the real input. Until a site's is at hand, all but an example may be it."""
    texts = real_texts(state)
    if texts or state.site is None:
        return text in texts
    if EXAMPLE.search(path.name):
        return False
    try:
        return all(example.text != text for example in read_examples(state.entry))
    except AocError:  # nor must a broken example file stop it
        return True


def without_real_inputs(workspace: Workspace, entry: Entry, message: str) -> str:
    """Return the message as it may go into a log, with none of the puzzle's inputs whole."""
    state = PuzzleState(Ledger(workspace), entry)
    for part in state.puzzle.parts:
        with contextlib.suppress(AocError):  # what cannot be read was not run
            message = without_input(message, state.input(part) or "")
    return message
