"""Lists where the real inputs of many solutions belong."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from aocrun.core.model import Entry
from aocrun.puzzles.state import PuzzleState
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
