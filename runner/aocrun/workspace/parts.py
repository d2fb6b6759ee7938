"""Which parts a puzzle has, where the site has shown other ones than its calendar expects."""

from aocrun.core.model import Puzzle
from aocrun.sites.interface import with_last_part
from aocrun.workspace.caches import showed_last_part
from aocrun.workspace.ledger import Ledger


def with_known_parts(puzzle: Puzzle, ledger: Ledger) -> Puzzle:
    """Give the last star a part if the page shows one or, in a clone, a record answers one."""
    closing = puzzle.closing_answer
    if closing is None:
        return puzzle
    last = puzzle.starred_parts[-1]
    records = ledger.by_puzzle.get(puzzle.id, {}).values()
    has_answer = any(answers.get(last, closing) != closing for answers in records)
    if has_answer or showed_last_part(ledger.workspace, puzzle):
        return with_last_part(puzzle)
    return puzzle
