"""Finds solutions by their paths and their text, without ever importing one."""

import contextlib
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Puzzle
from aocrun.files.text import read_bytes, skim_text
from aocrun.sites import puzzle_at
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    import ast

PASSED_OVER = ("node_modules", "site-packages")
EXAMPLE_KEY = r"(?m)^\s*(\[\[\s*example\s*\]\]|example\s*=\s*\[)"


def native_entries(workspace: Workspace) -> list[Entry]:
    """Find the solutions in solutions/, with those that have lost their `part1`."""
    solutions, others = [], []
    for path in python_files(workspace.root / "solutions"):
        if not may_be_solution(path.name):
            continue
        if puzzle_at(path) or has_part1(path):
            solutions.append(native(workspace, path))
        else:
            others.append(native(workspace, path))
    taken = {entry.id for entry in solutions}
    others = [entry for entry in others if entry.id not in taken]
    answered = with_known_answers(workspace, [entry.id for entry in others])
    broken = [entry for entry in others if entry.id in answered or has_example_file(entry)]
    return solutions + broken


def has_example_file(entry: Entry) -> bool:
    """A helper may have a TOML file of its own beside it, which holds no example."""
    return re.search(EXAMPLE_KEY, source_of(entry.examples_path)) is not None


def with_known_answers(workspace: Workspace, ids: list[str]) -> list[str]:
    """Pick the ids that have a recorded answer. The records are parsed only if they name one."""
    stored = source_of(workspace.root / "answers.toml") if ids else ""
    named = [puzzle_id for puzzle_id in ids if puzzle_id in stored]
    if not named:
        return []
    from aocrun.workspace.ledger import Ledger

    try:
        return list(filter(Ledger(workspace).has_answers, named))
    except AocError:  # whatever needs the damaged records reports them
        return []


def folders_under(top: Path) -> Iterator[tuple[Path, list[str]]]:
    """Each folder that may hold the user's code, with the names of its files."""
    seen: set[str] = set()
    for folder, subfolders, files in os.walk(top, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen or ("pyvenv.cfg" in files and seen):
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not name.startswith((".", "__")) and name not in PASSED_OVER
        )
        yield Path(folder), files


def python_files(top: Path) -> Iterator[Path]:
    for folder, names in folders_under(top):
        if not any(step.startswith("_") for step in folder.relative_to(top).parts):
            yield from (folder / name for name in names if name.endswith(".py"))


def may_be_solution(name: str) -> bool:
    is_helper = name.startswith(("_", ".", "test_")) or name == "conftest.py"
    return name.endswith(".py") and not is_helper


def native(workspace: Workspace, path: Path) -> Entry:
    puzzle = puzzle_at(path) or Puzzle.plain(path.stem)
    root = workspace.root if path.is_relative_to(workspace.root) else path.parent
    return Entry(puzzle, path, root, workspace.input_path(puzzle.id))


def has_part1(path: Path) -> bool:
    with contextlib.suppress(AocError):
        return defines_part1(skim_text(path))
    # One that is badly saved must not vanish: running it says what is wrong.
    with contextlib.suppress(AocError):
        return b"def part1" in read_bytes(path).replace(b"\0", b"")
    return False


def source_of(path: Path) -> str:
    try:
        return skim_text(path)
    except AocError:
        return ""


def defines_part1(source: str) -> bool:
    if "part1" not in source:
        return False
    import symtable
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            name = symtable.symtable(source, "", "exec").lookup("part1")
    except KeyError:
        return False
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # A solution with a mistake in it is still a solution, and running it shows the mistake.
        return re.search(r"^(def +)?part1\b", source, re.MULTILINE) is not None
    return name.is_assigned() or name.is_imported()


def title_of(path: Path) -> str:
    """The first line of the module's docstring."""
    head = r"(?:[ \t]*(?:#.*)?\n)*([rR]?)(\"\"\"|'''|\"|')\s*((?:\\.|[^\\\n])*?)(?:\2|\\?$)"
    match = re.match(head, source_of(path)[:4000], re.MULTILINE)
    if match is None:
        return ""
    title = match[3] if match[1] else re.sub(r"\\([\\'\"])", r"\1", match[3])
    is_heading = re.fullmatch(r"\W*part\W*([123]|one|two)\W*", title, re.IGNORECASE)
    return "" if is_heading else title.strip().removesuffix(".")


@lru_cache(maxsize=16)
def tree_of(source: str) -> "ast.Module | None":
    """Trees are shared, so none may be changed."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def takes_no_input(path: Path) -> bool:
    """Whether its `part1` has no positional parameter."""
    import ast

    source = source_of(path)
    if (tree := tree_of(source)) is None:  # running it shows the mistake
        return re.search(r"^def +part1\(\s*(\)|\*\s*,)", source, re.MULTILINE) is not None
    for node in reversed(tree.body):
        names = [getattr(node, "name", None)]
        if isinstance(node, ast.Assign):
            names = [getattr(target, "id", None) for target in node.targets]
        if "part1" in names:
            arguments = getattr(getattr(node, "value", node), "args", None)
            return isinstance(arguments, ast.arguments) and not (
                arguments.posonlyargs or arguments.args or arguments.vararg
            )
    return False
