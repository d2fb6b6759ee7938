"""Finds the puzzles whose answer is known, and whose solution was here and is gone.

A known answer and an input alone show nothing, since `aoc fetch` brings both for a day that was
solved elsewhere. A solution was here if one of these is left:

1. its example file;
2. code in a folder that only this day has;
3. its time in timings.toml.
"""

from pathlib import Path

from aocrun.core.model import Entry, Event, LeftOut
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.puzzles.selectors import is_of_event, parse_selector
from aocrun.sites import puzzle_by_id, site_of
from aocrun.workspace.discovery import folders_under, has_example_file
from aocrun.workspace.timings import read_timings


def with_lost_solutions(catalog: Catalog, words: list[str], selection: Selection) -> Selection:
    """Add a failure for each lost solution among the puzzles that the words stand for."""
    if selection.named:
        return selection
    event = parse_selector(words)
    present = {entry.id for entry in catalog.entries}
    failures = list(selection.failures)
    for puzzle_id in catalog.ledger.by_puzzle.keys() - present:
        puzzle = puzzle_by_id(puzzle_id)
        if isinstance(event, Event) and not is_of_event(puzzle, event):
            continue
        is_skipped = catalog.repo is not None and catalog.repo.own_rule(puzzle).skip
        if is_skipped or not catalog.ledger.has_answers(puzzle_id):
            continue
        entry = catalog.entry_for(puzzle)
        if trace := trace_of(catalog, entry):
            message = (
                f"Its known answer is unchecked: {shown(entry.path)} is gone, "
                f"and has left {trace}.\nGive the solution that name again."
            )
            failures.append(LeftOut(entry, "its file is gone", None, message))
    return selection._replace(failures=failures)


def trace_of(catalog: Catalog, entry: Entry) -> str | None:
    """Return in words what shows that the puzzle had a solution here, if anything does."""
    if has_example_file(entry):
        return shown(entry.examples_path)
    if entry.adopted:
        if code := code_in_own_folder(catalog, entry):
            return shown(code)
    else:
        for folder, names in folders_under(entry.root / "solutions"):
            if entry.examples_path.name in names:
                return shown(folder / entry.examples_path.name)
    if entry.id in read_timings(catalog.workspace):
        return "its time in timings.toml"
    return None


def code_in_own_folder(catalog: Catalog, entry: Entry) -> Path | None:
    """Return a file of the solution's language from its folder, unless days share that."""
    folder = entry.path.parent
    puzzle = entry.puzzle
    other_day = site_of(puzzle).puzzle(puzzle.event, 2 if puzzle.number == 1 else 1)
    if catalog.repo is None or other_day is None:
        return None
    neighbour = catalog.repo.planned(other_day)
    if neighbour is None or neighbour.path.parent == folder:
        return None
    for path in sorted(folder.glob(f"*{entry.path.suffix}")):
        if path.name != "__init__.py":
            return path
    return None
