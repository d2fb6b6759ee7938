"""Finds solutions by their paths and their text, without ever importing one."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Puzzle
from aocrun.files.text import read_bytes, skim_text
from aocrun.sites import puzzle_at
from aocrun.workspace.copies import is_stray_copy
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    import ast

PASSED_OVER = ("node_modules", "site-packages")
# The first line of a docstring, below any comments and blank lines.
DOCSTRING_START = (
    r"(?:[ \t]*(?:#.*)?\n)*"
    r"(?P<raw>[rR]?)(?P<quote>\"\"\"|'''|\"|')\s*"
    r"(?P<line>(?:\\.|[^\\\n])*?)"
    r"(?:(?P=quote)|\\?$)"
)
# What `aoc new` writes by default, with any title and parameters.
STUB = (
    r'""".*"""\s+def parse\(text\):\s+return text\.splitlines\(\)\s+(#.*\s+)?'
    r"(def part[123]\(.*\):\s+return None\s*)+"
)
PART_HEADING = r"\W*part\W*([123]|one|two)\W*"
HEAD_LENGTH = 4000
NEAR_FOLDERS = 50
EXAMPLE_KEY = r"(?m)^\s*(\[\[\s*example\s*\]\]|example\s*=\s*\[)"


class NativeFiles(NamedTuple):
    """What is in solutions/."""

    entries: list[Entry]  # with those that have lost their `part1`
    copies: list[Path]  # stray ones, which are passed over
    without_part1: list[Entry]  # helpers, unless the user names one


def native_entries(workspace: Workspace) -> list[Entry]:
    return native_files(workspace).entries


def native_files(workspace: Workspace, only_id: str | None = None) -> NativeFiles:
    """Sort the files in solutions/ by what they are. With `only_id`, no other is opened."""
    solutions = []
    others = []
    copies = []
    template = Path(os.path.normpath(workspace.root / (workspace.settings.template or "")))
    for path in python_files(workspace.root / "solutions"):
        if not may_be_solution(path.name):
            continue
        named = puzzle_at(path)
        puzzle = named or Puzzle.plain(path.stem)
        if only_id not in (None, puzzle.id):
            continue
        entry = Entry(puzzle, path, workspace.root, workspace.input_path(puzzle.id))
        if is_stray_copy(path):
            copies.append(path)
        elif named or (path != template and has_part1(path)):
            solutions.append(entry)
        else:
            others.append(entry)
    taken = {entry.id for entry in solutions}
    others = [entry for entry in others if entry.id not in taken]
    broken = former_solutions(workspace, others)
    helpers = [entry for entry in others if entry not in broken and entry.path != template]
    return NativeFiles(solutions + broken, copies, helpers)


def former_solutions(workspace: Workspace, entries: list[Entry]) -> list[Entry]:
    """Pick the files whose answers or examples show that they have only lost their `part1`."""
    answered = with_known_answers(workspace, [entry.id for entry in entries])
    return [entry for entry in entries if entry.id in answered or has_example_file(entry)]


def has_example_file(entry: Entry) -> bool:
    """Say whether it has examples. A helper's TOML file of its own holds none."""
    return re.search(EXAMPLE_KEY, source_of(entry.examples_path)) is not None


def with_known_answers(workspace: Workspace, ids: list[str]) -> list[str]:
    """Pick the ids that have a recorded answer. The records are parsed only if they name one."""
    if not ids:
        return []
    stored = source_of(workspace.root / "answers.toml")
    named = [puzzle_id for puzzle_id in ids if puzzle_id in stored]
    if not named:
        return []
    from aocrun.workspace.ledger import Ledger

    try:
        return list(filter(Ledger(workspace).has_answers, named))
    except AocError:  # whatever needs the damaged records reports them
        return []


def folders_under(top: Path) -> Iterator[tuple[Path, list[str]]]:
    """Yield each folder that may hold the user's code, with the names of its files."""
    seen: set[str] = set()
    waiting = [(top, os.path.realpath(top))]  # each with its real path, the next one last
    while waiting:
        folder, real = waiting.pop()
        if real in seen:
            continue
        try:
            subfolders, files = listing_of(folder)
        except OSError:
            continue
        if "pyvenv.cfg" in files and seen:  # the top folder always counts
            continue
        seen.add(real)
        for name in sorted(subfolders, reverse=True):
            if name.startswith((".", "__")) or name in PASSED_OVER:
                continue
            inside = os.path.join(real, name)
            if subfolders[name]:  # to ask this of every folder would double the time
                inside = os.path.realpath(inside)
            waiting.append((folder / name, inside))
        yield folder, files


def listing_of(folder: Path) -> tuple[dict[str, bool], list[str]]:
    """Return the names of the subfolders, each with whether it may be a link, and of the rest."""
    subfolders = {}
    files = []
    with os.scandir(folder) as entries:
        for entry in entries:
            try:
                is_folder = entry.is_dir()
            except OSError:  # as for a link that leads to itself
                is_folder = False
            if is_folder:
                subfolders[entry.name] = os.name == "nt" or entry.is_symlink()  # or a junction
            else:
                files.append(entry.name)
    return subfolders, files


def python_files(top: Path) -> Iterator[Path]:
    """Yield the Python files, but none from a folder whose name starts with an underscore."""
    for folder, names in folders_under(top):
        if not is_helpers_folder(folder, top):
            yield from (folder / name for name in names if name.endswith(".py"))


def is_helpers_folder(folder: Path, top: Path) -> bool:
    return any(step.startswith("_") for step in folder.relative_to(top).parts)


def python_file_near(top: Path) -> Path | None:
    """Return a Python file from the first few folders, since the top one may be a home folder."""
    for folder, names in itertools.islice(folders_under(top), NEAR_FOLDERS):
        for name in sorted(names):
            if may_be_solution(name):
                return folder / name
    return None


def may_be_solution(name: str) -> bool:
    is_helper = name.startswith(("_", ".", "test_")) or name == "conftest.py"
    return name.endswith(".py") and not is_helper


def native(workspace: Workspace, path: Path) -> Entry:
    """Return the entry of a module that follows the contract, as against an adopted file."""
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
    """Return the file's text, or nothing if it cannot be read."""
    try:
        return skim_text(path)
    except AocError:
        return ""


def is_untouched_stub(path: Path) -> bool:
    return re.fullmatch(STUB, source_of(path)) is not None


def defines_part1(source: str) -> bool:
    """Say whether the module binds the name `part1`, by `def`, assignment or import."""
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
    """Return the first line of the module's docstring, unless it only says "Part 1"."""
    match = re.match(DOCSTRING_START, source_of(path)[:HEAD_LENGTH], re.MULTILINE)
    if match is None:
        return ""
    title = match["line"]
    if not match["raw"]:
        title = re.sub(r"\\([\\'\"])", r"\1", title)
    if re.fullmatch(PART_HEADING, title, re.IGNORECASE):
        return ""
    return title.strip().removesuffix(".")


@lru_cache(maxsize=16)
def tree_of(source: str) -> "ast.Module | None":
    """Parse the source, or return None if it is no Python. Trees are shared: change none."""
    import ast
    import warnings

    from aocrun.files.newer_syntax import in_older_syntax

    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(source)
            except SyntaxError:
                return ast.parse(in_older_syntax(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def takes_no_input(path: Path) -> bool:
    """Say whether the file's `part1` has no positional parameter."""
    source = source_of(path)
    tree = tree_of(source)
    if tree is None:  # running it shows the mistake
        return re.search(r"^def +part1\(\s*(\)|\*\s*,)", source, re.MULTILINE) is not None
    parameters = parameters_of_part1(tree)
    if parameters is None:
        return False
    return not (parameters.posonlyargs or parameters.args or parameters.vararg)


def parameters_of_part1(tree: "ast.Module") -> "ast.arguments | None":
    """Return those of the last definition, if that is a `def` or a lambda."""
    import ast

    for node in reversed(tree.body):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name == "part1":
            return node.args
        if isinstance(node, ast.ClassDef) and node.name == "part1":
            return None
        if isinstance(node, ast.Assign) and "part1" in map(ast.unparse, node.targets):
            return node.value.args if isinstance(node.value, ast.Lambda) else None
    return None
