"""Remembers the solutions that have run.

One that ran on its own is in hand. Those that have a known answer are noted for `lost.py` to miss.
"""

import contextlib
from collections.abc import Iterable

from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.caches import note_in_hand
from aocrun.workspace.discovery import is_untouched_stub
from aocrun.workspace.ledger import Ledger


def remember_solutions(ledger: Ledger, results: Iterable[Result]) -> None:
    """Note the file of each, once. A file that was only tried by its path is no day's solution."""
    if ledger.workspace.bundled:
        return
    entries = {result.solution.id: result.solution.entry for result in results}
    if len(entries) == 1:
        [entry] = entries.values()
        if entry.puzzle.site:
            note_in_hand(ledger.workspace, entry.path)
    with contextlib.suppress(AocError, OSError):  # a run works in a read-only workspace too
        answered = [entry for entry in entries.values() if ledger.has_answers(entry.id)]
        new = [entry for entry in answered if not ledger.record(entry.id).solution]
        if not new:
            return
        catalog = Catalog(ledger.workspace)
        for entry in new:
            is_the_days_own = catalog.entry_for(entry.puzzle).path == entry.path
            if is_the_days_own and not is_untouched_stub(entry.path):
                ledger.note_solution(entry.id, entry.path)
