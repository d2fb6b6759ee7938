"""Finds the days whose variant has dropped out of the checks, since its layout matches no file.

A layout may be written before its first file. So it has lost a day only if git's history has that
day's file, or if its folder is gone and another holds such a file, which no layout takes.
"""

import posixpath
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from aocrun.core.model import Entry, LeftOut, Puzzle
from aocrun.files.git import ever_committed
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog

if TYPE_CHECKING:
    from aocrun.adoption.layouts.rules import Rule


def lost_variants(catalog: Catalog, entries: list[Entry]) -> list[LeftOut]:
    """Return a failure for each of the entries that had a file by such a layout."""
    repo = catalog.repo
    if repo is None:
        return []
    failures = []
    for layout in repo.layouts_without_files():
        if not layout.variant:  # a day's only solution leaves traces of its own
            continue
        causes = dict(traces_of(catalog, layout))
        for entry in entries:
            if entry.puzzle in causes and layout.variant not in repo.variants_of(entry.puzzle):
                message = (
                    f"Its variant {layout.variant} is unchecked: {causes[entry.puzzle]}.\n"
                    f"Correct `solution` in aoc.toml, or take out the layout of {layout.solution}."
                )
                failures.append(LeftOut(entry, "its variant is gone", None, message))
    return failures


def traces_of(catalog: Catalog, layout: "Rule") -> Iterator[tuple[Puzzle, str]]:
    """Yield each day that had a file by the layout, with the words that say what shows it."""
    from aocrun.adoption.layouts.places import files_by_puzzle

    root = catalog.workspace.root
    for path in ever_committed(root):
        if puzzle := layout.puzzle_at(path.relative_to(root).as_posix()):
            yield puzzle, f"{shown(path)} is in git's history, and is gone"

    taken = {path for entry in catalog.entries for path in (entry.path, *entry.other_files)}
    for pattern in patterns_after_a_move(root, str(layout.solution)):
        for puzzle, names in files_by_puzzle(root, layout._replace(solution=pattern)).items():
            for path in sorted({root / name for name in names} - taken):
                yield puzzle, f"its folder is gone, and no layout takes {shown(path)}"


def patterns_after_a_move(root: Path, pattern: str) -> list[str]:
    """Return where the files would be if a missing folder was renamed, or moved into another."""
    steps = pattern.split("/")
    fixed = takewhile(lambda step: "{" not in step and "*" not in step, steps[:-1])
    for index, _ in enumerate(fixed):
        if not root.joinpath(*steps[: index + 1]).is_dir():
            renamed = posixpath.join(*steps[:index], "*", *steps[index + 1 :])
            return [renamed, posixpath.join(*steps[:index], "*", *steps[index:])]
    return []
