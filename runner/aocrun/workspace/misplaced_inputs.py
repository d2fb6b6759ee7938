"""Finds an input that was saved in the inputs folder under a name that is not read."""

import contextlib
from pathlib import Path

from aocrun.common.names import EXAMPLE
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.sites import puzzle_at
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace


def misplaced_inputs(workspace: Workspace, entry: Entry) -> list[Path]:
    """Return the files whose paths name the entry's day, as 2021/day03.txt does, but no example."""
    not_inputs: set[str | None] = {None}
    with contextlib.suppress(AocError):  # running the examples says what is wrong
        not_inputs.update(example.text for example in read_examples(entry))

    found = []
    for folder, names in folders_under(workspace.inputs):
        for name in sorted(names):
            path = folder / name
            relative = path.relative_to(workspace.inputs)
            if path.suffix not in ("", ".txt", ".in") or path.stem == entry.id:
                continue  # a file that is named by the id is some user's input, in its place
            if any(map(EXAMPLE.search, relative.parts)):
                continue
            puzzle = puzzle_at(relative.with_suffix(".py"))
            if puzzle and puzzle.id == entry.id and text_if_input(path) not in not_inputs:
                found.append(path)
    return found
