"""`aoc bench --against`: a temporary copy of the repository as it was at a git revision."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.common.programs import Command
from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Solution
from aocrun.files.git import ask_git, export, git, repository_of
from aocrun.files.storage import write_file
from aocrun.files.text import read_bytes, shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workflows.bench.caches import files_written_by_runs
from aocrun.workflows.bench.surroundings import copy_untracked, link_neighbours, place_of_copy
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
        tree = place_of_copy(repository, Path(scratch).resolve())
        absent_submodules = export(repository, commit, tree, Path(scratch) / "index")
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

        # A program's untracked files may be today's build, which must not run as the revision.
        if not any(map(has_program, solutions)):
            caches = files_written_by_runs(workspace, [])
            for path in copy_untracked(repository, tree, leftovers=caches):
                notes.append(f"{shown(path)} is too large to copy, so {name} ran without it.")
        link_neighbours(repository, tree)
        yield Revision(old_solutions, notes, folders=(repository, tree))


def has_program(solution: Solution) -> bool:
    """Say whether the solution, or a variant of it, is run by a command."""
    versions = [solution, *solution.program_variants.values()]
    return any(isinstance(version.program, Command) for version in versions)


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
    """Return the entry as it lies in the copy. Its inputs go too, as they are now."""
    old_entry = entry._replace(path=old_root / entry.path.relative_to(entry.root), root=old_root)

    def copy_input(path: Path) -> Path:
        is_inside = path.is_relative_to(entry.root) and ".." not in path.parts
        if not path.is_file() or not is_inside:  # one beside the repo is read where it is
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
