"""Finds the puzzles that have something to check, and whose solution was here and is gone.

Examples with no solution are such a case: see `orphans.py`. A known answer and an input alone show
nothing, since `aoc fetch` brings both for a day that was solved elsewhere. There, a solution was
here if one of these is left:

1. its example file;
2. code in a folder that only this day has;
3. its time in timings.toml;
4. its file in git's history;
5. this machine's record of the file that was there when the answer was recorded, or that ran later.

A shallow clone cannot tell, so there every known answer with no solution fails. Elsewhere, one that
has left no trace is named in a note.
"""

from pathlib import Path

from aocrun.core.model import Entry, Event, LeftOut, Puzzle
from aocrun.core.units import some
from aocrun.files.git import ever_committed, is_shallow
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.puzzles.lost_variants import lost_variants
from aocrun.puzzles.orphans import orphaned_examples, stray_examples
from aocrun.puzzles.selectors import is_of_event, parse_selector
from aocrun.sites import puzzle_by_id, site_of
from aocrun.workspace.discovery import folders_under, has_example_file, may_be_solution, native


def with_lost_solutions(
    catalog: Catalog, words: list[str], selection: Selection, *, real: bool
) -> Selection:
    """Add a failure for each lost solution among the puzzles that the words stand for."""
    absent = []
    if selection.named:
        lost = []
        for solution in selection.solutions:
            lost += stray_examples(catalog, solution.entry)
    else:
        event = parse_selector(words)
        lost = [
            orphan for orphan in orphaned_examples(catalog) if is_meant(orphan.entry.puzzle, event)
        ]
        if real:
            absent = absent_with_answers(catalog, event)
            lost += lost_with_answers(catalog, absent)

    for failure in lost_variants(catalog, [solution.entry for solution in selection.solutions]):
        if is_checked(catalog, failure.entry, real=real):
            lost.append(failure)

    # A puzzle has one row for all that keeps it from being checked.
    failures = {failure.entry.id: failure for failure in reversed([*selection.failures, *lost])}
    solutions = [solution for solution in selection.solutions if solution.id not in failures]
    notes = list(selection.notes)
    if unchecked := sorted(entry.id for entry in absent if entry.id not in failures):
        notes.append(note_on_unchecked(unchecked))
    if note := catalog.note_on_unmatched_layouts():
        notes.append(note)
    return selection._replace(solutions=solutions, failures=list(failures.values()), notes=notes)


def is_checked(catalog: Catalog, entry: Entry, *, real: bool) -> bool:
    return has_example_file(entry) or (real and catalog.ledger.has_answers(entry.id))


def note_on_unchecked(ids: list[str]) -> str:
    return (
        f"answers.toml also knows {some(ids)}, which nothing checked: no solution has that id.\n"
        "If you wrote one, give it its old name again, or add it to git."
    )


def is_meant(puzzle: Puzzle, selector: object) -> bool:
    return not isinstance(selector, Event) or is_of_event(puzzle, selector)


def absent_with_answers(catalog: Catalog, selector: object) -> list[Entry]:
    """Return the entry that each puzzle would have, if it has a known answer and no solution."""
    present = {entry.id for entry in catalog.entries}
    absent = []
    for puzzle_id in catalog.ledger.by_puzzle.keys() - present:
        puzzle = puzzle_by_id(puzzle_id)
        is_skipped = catalog.repo is not None and catalog.repo.own_rule(puzzle).skip
        if is_meant(puzzle, selector) and not is_skipped and catalog.ledger.has_answers(puzzle_id):
            absent.append(catalog.entry_for(puzzle))
    return absent


def lost_with_answers(catalog: Catalog, absent: list[Entry]) -> list[LeftOut]:
    """Return a failure for each of the absent solutions that was here, or may have been."""
    if not absent:
        return []

    committed = committed_solutions(catalog, absent)
    lacks_history = is_shallow(catalog.workspace.root)
    failures = []
    for entry in absent:
        step = "Give the solution that name again."
        if trace := trace_of(catalog, entry):
            cause = f"{shown(entry.path)} is gone, and has left {trace}"
        elif entry.id in committed:
            cause = f"{shown(committed[entry.id])} is in git's history, and is gone"
        elif name := catalog.ledger.record(entry.id).solution:
            cause = f"{shown(entry.root / name)} was here, and is gone"
        elif lacks_history:
            cause = f"there is no {shown(entry.path)}, and this clone has no history to tell why"
            step = "If you solved it elsewhere, run `git fetch --unshallow` first."
        else:
            continue
        message = f"Its known answer is unchecked: {cause}.\n{step}"
        failures.append(LeftOut(entry, "its file is gone", None, message))
    return failures


def committed_solutions(catalog: Catalog, entries: list[Entry]) -> dict[str, Path]:
    """Return by id the absent files that git had in solutions/, or in these entries' places."""
    workspace = catalog.workspace
    ids_by_place = {entry.path: entry.id for entry in entries}
    committed: dict[str, Path] = {}
    for path in ever_committed(workspace.root):
        if path.exists():
            continue
        if path in ids_by_place:
            committed.setdefault(ids_by_place[path], path)
        elif path.is_relative_to(workspace.root / "solutions") and may_be_solution(path.name):
            committed.setdefault(native(workspace, path).id, path)
    return committed


def trace_of(catalog: Catalog, entry: Entry) -> str | None:
    """Return in words what shows that the puzzle had a solution here, if anything does."""
    from aocrun.workspace.timings import read_timings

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
