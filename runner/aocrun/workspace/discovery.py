"""Finds solutions by their paths and their text, without ever importing one."""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.files.text import read_text
from aocrun.sites.advent.calendar import Day
from aocrun.workspace.root import Workspace

DAY_ID = re.compile(r"aoc_?([0-9]{4})_?day_?([0-9]{1,2})", re.IGNORECASE)
DAY_FILE = re.compile(r"day_?([0-9]{1,2})", re.IGNORECASE)
YEAR_FOLDER = re.compile(r"[a-z_-]*(20[0-9]{2})", re.IGNORECASE)
PASSED_OVER = ("node_modules", "site-packages")


def discover(workspace: Workspace) -> list[Solution]:
    """Every solution, in the order of their ids. Two may share one."""
    paths = python_files(workspace.root / "solutions")
    found = [native(workspace, path) for path in paths if is_solution_file(path)]
    if workspace.settings.adopted:
        from aocrun.adoption import with_adopted

        found = with_adopted(workspace, found)
    return sorted(found, key=lambda solution: (solution.id, solution.path))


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
    return (
        name.endswith(".py") and not name.startswith(("_", ".", "test_")) and name != "conftest.py"
    )


def native(workspace: Workspace, path: Path) -> Solution:
    day = day_of(path)
    puzzle_id = day.id if day else path.stem
    root = workspace.root if path.is_relative_to(workspace.root) else path.parent
    known_day = day if day and day.exists else None
    return Solution(puzzle_id, path, root, workspace.input_path(puzzle_id), known_day)


def day_named(name: str) -> Day | None:
    match = DAY_ID.fullmatch(name)
    return Day(int(match[1]), int(match[2])) if match else None


def day_of(path: Path) -> Day | None:
    if named := day_named(path.stem):
        return named
    day, year = DAY_FILE.fullmatch(path.stem), YEAR_FOLDER.fullmatch(path.parent.name)
    return Day(int(year[1]), int(day[1])) if day and year else None


def is_solution_file(path: Path) -> bool:
    return may_be_solution(path.name) and bool(
        day_of(path) or path.name.startswith("topcoder_") or defines_part1(source_of(path))
    )


def source_of(path: Path) -> str:
    try:
        return read_text(path, fallback="cp1252")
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


def title_of(solution: Solution) -> str:
    """The first line of the module's docstring."""
    head = r"(?:[ \t]*(?:#.*)?\n)*([rR]?)(\"\"\"|'''|\"|')\s*((?:\\.|[^\\\n])*?)(?:\2|\\?$)"
    match = re.match(head, source_of(solution.path)[:4000], re.MULTILINE)
    if match is None:
        return ""
    title = match[3] if match[1] else re.sub(r"\\([\\'\"])", r"\1", match[3])
    return title.strip().removesuffix(".")


@lru_cache(maxsize=16)
def tree_of(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
