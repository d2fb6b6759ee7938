"""Makes sure which puzzle a submission is for, if the command has left that to the last edit."""

from collections.abc import Sequence

from aocrun.core.errors import Refusal
from aocrun.core.model import Entry, Puzzle
from aocrun.core.units import some
from aocrun.files.checkouts import written_by_git
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.edits import edited_at
from aocrun.puzzles.selectors import bare_number
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.caches import in_hand, in_hand_since, note_in_hand


def confirm_puzzle(catalog: Catalog, words: Sequence[str], entry: Entry) -> None:
    """Ask, if the puzzle is unfinished and is not the one in hand. Refuse unless told yes.

    Git writes files too, so the last edit alone does not show what the user is working on.
    """
    if not entry.puzzle.site:
        return  # nothing can be sent
    rivals = other_readings(catalog, words, entry)[::-1]
    if rivals and is_unfinished(catalog, entry):
        label = entry.puzzle.label
        labels = some([rival.puzzle.label for rival in rivals], 3)
        catalog.listener.note(f"The last edit points to {label}, but you may mean {labels}.")
        if not catalog.listener.confirm(f"Submit {label}?"):
            named = rivals[0] if is_unfinished(catalog, rivals[0]) else entry
            raise Refusal(f"Not sent: name the puzzle, as in `aoc submit {named.puzzle.words}`.")
    note_in_hand(catalog.workspace, entry.path)


def other_readings(catalog: Catalog, words: Sequence[str], entry: Entry) -> list[Entry]:
    """Return what the words mean by the puzzle in hand, or with none, by any unfinished one."""
    if len(words) > 1 or (words and bare_number(words[0]) is None):
        return []
    others = [other for other in catalog.entries if other.puzzle.site and other.id != entry.id]
    held = site_puzzle_in_hand(catalog)
    if words:
        return readings_of_number(catalog, entry.puzzle, others, held)
    if held is None:
        return under_way(catalog, others)
    if entry.id == held.id:
        return saved_since_last_run(catalog, others)
    return [held]


def readings_of_number(
    catalog: Catalog, puzzle: Puzzle, others: list[Entry], held: Entry | None
) -> list[Entry]:
    """Pick those with the puzzle's number: of the event in hand, or with none, any under way."""
    namesakes = [other for other in others if other.puzzle.number == puzzle.number]
    if held is None:
        return under_way(catalog, namesakes)
    event = held.puzzle.site, held.puzzle.event
    return [other for other in namesakes if (other.puzzle.site, other.puzzle.event) == event]


def under_way(catalog: Catalog, entries: list[Entry]) -> list[Entry]:
    """Pick the puzzles that are begun and unfinished."""
    begun = catalog.begun()
    return [entry for entry in entries if entry in begun and is_unfinished(catalog, entry)]


def site_puzzle_in_hand(catalog: Catalog) -> Entry | None:
    path = in_hand(catalog.workspace)
    held = next((entry for entry in catalog.entries if entry.path == path), None)
    return held if held and held.puzzle.site else None


def saved_since_last_run(catalog: Catalog, entries: list[Entry]) -> list[Entry]:
    """Return the unfinished puzzles that the user may have turned to, without running them."""
    last_run = (True, in_hand_since(catalog.workspace))
    saved = [entry for entry in entries if edited_at(entry, {})[0] > last_run]
    if not saved:
        return []
    from_git = written_by_git(saved[0].root, [path for each in saved for path in each.code_files])
    by_hand = [entry for entry in saved if edited_at(entry, from_git)[0] > last_run]
    return [entry for entry in by_hand if is_unfinished(catalog, entry)]


def is_unfinished(catalog: Catalog, entry: Entry) -> bool:
    return PuzzleState(catalog.ledger, entry).open_part() is not None
