"""`aoc bench --against`: a temporary copy of the repository as it was at a git revision."""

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

MOST_NOTES_IN_ERROR = 5


class Revision(NamedTuple):
    solutions: dict[str, Solution]  # by id
    notes: list[str]  # on those that it lacks
    folders: tuple[Path, ...] = ()  # the repository, and its copy


@contextlib.contextmanager
def checked_out(
    workspace: Workspace, solutions: list[Solution], name: str | None
) -> Iterator[Revision]:
    """Copy the named revision, and remove it afterwards. With no name, the revision is empty."""
    if name is None:
        yield Revision(solutions={}, notes=[])
        return

    repository, commit = find_commit(workspace.require().root, name)
    with tempfile.TemporaryDirectory(prefix="aoc-") as scratch:
        tree = Path(scratch).resolve() / "tree"
        absent_submodules = export(repository, commit, tree, tree.with_name("index"))
        notes = [
            f"{name}'s submodule {shown(submodule)} is not here, so it was left out. "
            "`git submodule update --init` gets it."
            for submodule in absent_submodules
        ]

        old_root = tree / workspace.root.relative_to(repository)
        catalog = Catalog(workspace._replace(root=old_root))
        old_solutions = {}
        for solution in solutions:
            old_path = old_root / solution.path.relative_to(solution.root)
            if old_path.is_file():
                old_entry = set_up_in_copy(solution.entry, old_root, tree)
                old_solutions[solution.id] = catalog.solution(old_entry)
            else:
                notes.append(f"{name} has no {shown(solution.path)} to compare with.")

        if not old_solutions:
            way_out = "Name a revision that has it, or commit it first."
            raise AocError("\n".join([*notes[:MOST_NOTES_IN_ERROR], way_out]))
        yield Revision(old_solutions, notes, folders=(repository, tree))


def find_commit(root: Path, name: str) -> tuple[Path, str]:
    """Return the repository's top folder, and the commit that the name stands for."""
    repository = repository_of(root)
    if repository is None:
        raise AocError(
            f"--against needs git and a repository, and {root} is not in one.\n"
            "Run `git init`, and commit the version to compare with."
        )
    git(repository, "rev-parse", "--git-dir")  # says why, if git is absent or refuses the folder
    reply = ask_git(repository, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    if reply.code:
        raise AocError(f"git knows no revision {name!r} here. `git log --oneline` lists them.")
    return repository, reply.out


def set_up_in_copy(entry: Entry, old_root: Path, tree: Path) -> Entry:
    """Return the entry as it lies in the copy. Inputs go too, if an adopted file may open them."""
    old_entry = entry._replace(path=old_root / entry.path.relative_to(entry.root), root=old_root)
    if not entry.adopted:
        return old_entry

    def copy_input(path: Path) -> Path:
        if not path.is_file() or ".." in path.parts:  # one beside the repo is read where it is
            return path
        target = old_root / path.relative_to(entry.root)
        remove_links(target, tree)
        write_file(target, read_bytes(path))
        return target

    part_inputs = {part: copy_input(path) for part, path in entry.part_inputs.items()}
    return old_entry._replace(input_path=copy_input(entry.input_path), part_inputs=part_inputs)


def remove_links(target: Path, tree: Path) -> None:
    """Remove any link on the way from `tree` to `target`: it could lead a write out of the copy."""
    for step in reversed([target, *target.parents]):
        if tree in step.parents and step.is_symlink():
            step.unlink()
