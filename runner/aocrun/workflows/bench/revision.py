"""The solutions as a git revision has them, for `aoc bench --against`."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Solution
from aocrun.files.git import ask_git, export, git, repository_of
from aocrun.files.storage import write_file
from aocrun.files.text import read_bytes, shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import Workspace


class Revision(NamedTuple):
    solutions: dict[str, Solution]  # by id
    notes: list[str]  # on those that it lacks
    folders: tuple[Path, ...] = ()  # the repository, and its copy


@contextlib.contextmanager
def checked_out(
    workspace: Workspace, solutions: list[Solution], name: str | None
) -> Iterator[Revision]:
    """A copy, which is removed afterwards. With no name, an empty one."""
    revision = Revision({}, [])
    if name is None:
        yield revision
        return
    top, commit = find_commit(workspace.require().root, name)
    with tempfile.TemporaryDirectory(prefix="aoc-") as scratch:
        tree = Path(scratch).resolve() / "tree"
        for absent in export(top, commit, tree, tree.with_name("index")):
            revision.notes.append(
                f"{name}'s submodule {shown(absent)} is not here, so it was left out. "
                "`git submodule update --init` gets it."
            )
        root = tree / workspace.root.relative_to(top)
        catalog = Catalog(workspace._replace(root=root))
        for solution in solutions:
            if (root / solution.path.relative_to(solution.root)).is_file():
                entry = moved(solution.entry, root, tree)
                revision.solutions[solution.id] = catalog.solution(entry)
            else:
                revision.notes.append(f"{name} has no {shown(solution.path)} to compare with.")
        if not revision.solutions:
            way_out = "Name a revision that has it, or commit it first."
            raise AocError("\n".join([*revision.notes[:5], way_out]))
        yield revision._replace(folders=(top, tree))


def find_commit(root: Path, name: str) -> tuple[Path, str]:
    """The repository's top folder, and the commit that the name stands for."""
    top = repository_of(root)
    if top is None:
        raise AocError(
            f"--against needs git and a repository, and {root} is not in one.\n"
            "Run `git init`, and commit the version to compare with."
        )
    git(top, "rev-parse", "--git-dir")  # says why, if git is absent or refuses the folder
    said = ask_git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    if said.code:
        raise AocError(f"git knows no revision {name!r} here. `git log --oneline` lists them.")
    return top, said.out


def moved(entry: Entry, root: Path, tree: Path) -> Entry:
    copy = entry._replace(path=root / entry.path.relative_to(entry.root), root=root)
    if not entry.adopted:
        return copy

    def copied(path: Path) -> Path:
        """An adopted file may open its input itself."""
        if not path.is_file():
            return path
        target = root / path.relative_to(entry.root)
        # The revision's links could lead the write out of the copy.
        for step in reversed([target, *target.parents]):
            if tree in step.parents and step.is_symlink():
                step.unlink()
        write_file(target, read_bytes(path))
        return target

    part_inputs = {part: copied(path) for part, path in entry.part_inputs.items()}
    return copy._replace(input_path=copied(entry.input_path), part_inputs=part_inputs)
