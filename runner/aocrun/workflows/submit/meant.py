"""Makes sure which puzzle a submission is for, if the command has left that to the last edit."""

from collections.abc import Sequence

from aocrun.core.errors import Refusal
from aocrun.core.model import Entry
from aocrun.core.units import some
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.edits import rivals_of_last
from aocrun.puzzles.selectors import bare_number
from aocrun.puzzles.state import PuzzleState


def confirm_puzzle(catalog: Catalog, words: Sequence[str], entry: Entry) -> None:
    """Ask, if git's work leaves it open which puzzle is meant. Refuse unless told yes."""
    if not entry.puzzle.site:
        return  # nothing can be sent
    rivals = [
        rival.puzzle.label
        for rival in reversed(other_readings(catalog, words, entry))
        if rival.puzzle.site and PuzzleState(catalog.ledger, rival).open_part()
    ]
    if not rivals:
        return
    label = entry.puzzle.label
    catalog.listener.note(
        f"Git has changed solutions since your last edit, so you may mean {some(rivals, 3)}."
    )
    if not catalog.listener.confirm(f"Submit {label}?"):
        raise Refusal(f"Not sent: name the puzzle, as in `aoc submit {entry.puzzle.words}`.")


def other_readings(catalog: Catalog, words: Sequence[str], entry: Entry) -> list[Entry]:
    """Return the other solutions that the words may stand for."""
    if not words:
        return rivals_of_last(catalog.entries)
    if len(words) > 1 or bare_number(words[0]) is None:
        return []
    begun = catalog.begun()
    namesakes = [
        other
        for other in begun
        if other.puzzle.number == entry.puzzle.number and other.id != entry.id
    ]
    if not namesakes:
        return []
    events = {(rival.puzzle.site, rival.puzzle.event) for rival in rivals_of_last(begun)}
    return [other for other in namesakes if (other.puzzle.site, other.puzzle.event) in events]
