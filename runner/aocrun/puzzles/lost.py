"""Finds the puzzles that have something to check, and no solution.

For examples, see `orphans.py`. A known answer is such a case too, since the site's answers are
recorded only for a puzzle that has a solution.
"""

from aocrun.core.model import Entry, Event, LeftOut, Puzzle
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.puzzles.orphans import orphaned_examples, stray_examples
from aocrun.puzzles.selectors import is_of_event, parse_selector
from aocrun.sites import puzzle_by_id


def with_lost_solutions(
    catalog: Catalog, words: list[str], selection: Selection, *, real: bool
) -> Selection:
    """Add a failure for each lost solution among the puzzles that the words stand for."""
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
            lost += map(unchecked_answer, absent_with_answers(catalog, event))

    # A puzzle has one row for all that keeps it from being checked.
    failures = {failure.entry.id: failure for failure in reversed([*selection.failures, *lost])}
    solutions = [solution for solution in selection.solutions if solution.id not in failures]
    return selection._replace(solutions=solutions, failures=list(failures.values()))


def is_meant(puzzle: Puzzle, selector: object) -> bool:
    return not isinstance(selector, Event) or is_of_event(puzzle, selector)


def absent_with_answers(catalog: Catalog, selector: object) -> list[Entry]:
    """Return the entry that each puzzle would have, if it has a known answer and no solution."""
    present = {entry.id for entry in catalog.entries}
    absent = []
    for puzzle_id in sorted(catalog.ledger.by_puzzle.keys() - present):
        puzzle = puzzle_by_id(puzzle_id)
        is_skipped = catalog.repo is not None and catalog.repo.own_rule(puzzle).skip
        if is_meant(puzzle, selector) and not is_skipped and catalog.ledger.has_answers(puzzle_id):
            absent.append(catalog.entry_for(puzzle))
    return absent


def unchecked_answer(entry: Entry) -> LeftOut:
    message = (
        f"Its known answer is unchecked: there is no {shown(entry.path)}.\n"
        "Give the solution that name again, or add it to git. If you solved it elsewhere, "
        f"delete the lines of {entry.id} from answers.toml."
    )
    return LeftOut(entry, "it has no solution", None, message)
