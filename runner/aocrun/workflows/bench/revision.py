"""The solutions as a git revision has them, for `aoc bench --against`."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Solution
from aocrun.files.programs import export
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import Workspace


class Revision(NamedTuple):
    solutions: dict[str, Solution]  # by id
    notes: list[str]  # on those that it lacks


@contextlib.contextmanager
def checked_out(
    workspace: Workspace, solutions: list[Solution], name: str | None
) -> Iterator[Revision]:
    """A copy, which is removed afterwards. With no name, an empty one."""
    revision = Revision({}, [])
    if name is None:
        yield revision
        return
    with tempfile.TemporaryDirectory(prefix="aoc-") as scratch:
        root = export(workspace.require().root, name, Path(scratch).resolve())
        catalog = Catalog(workspace._replace(root=root))
        for solution in solutions:
            if (root / solution.path.relative_to(solution.root)).is_file():
                revision.solutions[solution.id] = catalog.solution(moved(solution.entry, root))
            else:
                revision.notes.append(f"{name} has no {shown(solution.path)} to compare with.")
        if not revision.solutions:
            way_out = "Name a revision that has it, or commit it first."
            raise AocError("\n".join([*revision.notes[:5], way_out]))
        yield revision


def moved(entry: Entry, root: Path) -> Entry:
    copy = entry._replace(path=root / entry.path.relative_to(entry.root), root=root)
    if entry.adopted and entry.input_path.is_file():  # it may open that itself
        copy = copy._replace(input_path=root / entry.input_path.relative_to(entry.root))
        copy.input_path.parent.mkdir(parents=True, exist_ok=True)
        copy.input_path.unlink(missing_ok=True)
        shutil.copyfile(entry.input_path, copy.input_path)
    return copy
