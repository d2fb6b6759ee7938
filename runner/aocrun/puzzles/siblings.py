"""Finds a day's files of code that its solution does not use, and that were saved after it.

A file is the day's if it lies beside the solution, in a folder that has the day's number or under
a name that begins alike, up to that number; if it lies there or in the root above solutions/, has
a part, and its name gives that day and no other year; or if a layout has it for that day.
"""

import contextlib
import os
import re
from collections.abc import Collection
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import SOURCE_ENDINGS, has_name
from aocrun.common.programs import Command
from aocrun.core.model import Puzzle, Solution
from aocrun.puzzles.edits import recency
from aocrun.workspace.root import Workspace

NO_PROGRAMS = (".h", ".hpp", ".ipynb")
# Tests, pictures and tools: the names of files that nobody solves a day in.
NO_SOLUTION = (
    r"^[._#]|^conftest|(?-i:Tests?|Spec)\."
    r"|(?<![a-z])(visual|viz|anim|plot|draw|render|bench)"
    r"|(?<![a-z])(tests?|spec|vis|gen|generate|generator|build|setup)(?![a-z])"
)
NO_DAY = r"(?i)(?<![a-z])(part|pt|p|v|try)[-_ ]?[0-9]+"
A_PART = rb"(?i)\bdef +part_?([123]|one|two)"


def newer_siblings(workspace: Workspace, solution: Solution, loaded: Collection[str]) -> list[Path]:
    """Return them, given the code that a run was seen to load. Most days cost one listing."""
    if not solution.puzzle.site or not solution.path.is_relative_to(workspace.root):
        return []
    used = {*solution.files, *map(Path, loaded)}
    others = files_of_day(workspace, solution) - used - set(solution.entry.code_files)
    if not saved_after(used, set(filter(may_solve, others))):
        return []

    used = with_named_files(used, others)
    unused = {path for path in others - used if may_solve(path)}
    known_texts = {b"", *(contents(str(path)).strip() for path in used)}  # a copy has nothing new
    return [
        path
        for path in saved_after(used, unused)
        if contents(str(path)).strip() not in known_texts and not may_be_launched(path, solution)
    ]


def files_of_day(workspace: Workspace, solution: Solution) -> set[Path]:
    number = rf"(?<![0-9])0?{solution.puzzle.number}(?![0-9])"
    folder = solution.path.parent
    stem = solution.path.stem
    in_name = re.search(number, stem)
    start = stem[: in_name.end()] if in_name else stem
    names = names_in(folder)
    nearby = [(folder, name) for name in names]
    if not solution.entry.adopted:  # where an editor offers to save a new file
        nearby += [(workspace.root, name) for name in names_in(workspace.root)]
    named = [place / name for place, name in nearby if names_the_day(name, solution.puzzle)]
    if not re.search(number, folder.relative_to(workspace.root).as_posix()):
        names = [name for name in names if name.startswith(start)]
        names = [name for name in names if not name.removeprefix(start)[:1].isdigit()]
    endings = (*SOURCE_ENDINGS, solution.path.suffix or ".py")
    paths = {folder / name for name in names if name.endswith(endings)}
    others = set(named) - paths
    paths.update(path for path in others if re.search(A_PART, contents(str(path))))
    if solution.entry.adopted:
        from aocrun.adoption.passed_over import paths_by_layouts

        paths.update(paths_by_layouts(workspace, solution.puzzle))
    return paths


def names_in(folder: Path) -> list[str]:
    with contextlib.suppress(OSError):
        return os.listdir(folder)
    return []


def names_the_day(name: str, puzzle: Puzzle) -> bool:
    """Say whether a Python file's first number, but for the year and the part, is the day's."""
    if not name.endswith(".py") or str(puzzle.number) not in name:
        return False
    numbers = [int(digits) for digits in re.findall("[0-9]+", re.sub(NO_DAY, "", name))]
    numbers = [number for number in numbers if number != puzzle.event]
    if numbers == [puzzle.event % 100, puzzle.number]:
        return True
    return numbers[:1] == [puzzle.number] and max(numbers) < 100


def may_solve(path: Path) -> bool:
    return path.suffix not in NO_PROGRAMS and not re.search(NO_SOLUTION, path.name, re.IGNORECASE)


def saved_after(used: set[Path], others: set[Path]) -> list[Path]:
    if not others:
        return []
    last_save = max(recency(path, {}) for path in used)
    return sorted(path for path in others if recency(path, {}) > last_save)


def with_named_files(used: set[Path], others: set[Path]) -> set[Path]:
    """Add what the code names, even through another file, since a run may not show all it uses."""
    used = set(used)
    unread = list(used)
    while unread:
        user = unread.pop()
        code = contents(str(user))
        named = [path for path in others - used if is_named(path, user, code)]
        used.update(named)
        unread += named
    return used


def is_named(path: Path, user: Path, code: bytes) -> bool:
    if has_name(code, path.name):
        return True
    word = rb"\b%b\b" % re.escape(os.fsencode(path.stem))
    if user.suffix == ".py":  # where `part2` is more often a function than a module
        imports = re.search(rb"\b(import|from)\b.*" + word, code)
        return path.suffix == ".py" and imports is not None
    return path.suffix == user.suffix and re.search(word, code) is not None


def may_be_launched(path: Path, solution: Solution) -> bool:
    """Say whether the day's `command` or `build` may read the file, or may have made it."""
    words = []
    if isinstance(program := solution.program, Command):
        words += [
            word for each in (program.words, *program.words_by_part.values()) for word in each
        ]
    if solution.build:
        words += solution.build.program.words
    if not words:
        return False
    launch = os.fsencode(" ".join(words))
    if has_name(launch, path.name):
        return True
    if solution.build and path.stem == solution.path.stem:  # as tsc makes day01.js
        return True
    # A tool such as make or cargo chooses the sources for itself.
    return path.suffix != ".py" and not has_name(launch, solution.path.name)
