"""Doubts an answer whose real input, or a file that its program reads, is another day's."""

from contextlib import suppress
from pathlib import Path

from aocrun.common.other_days import MAY_BE_ANOTHER_DAYS
from aocrun.common.programs import Command
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.files.text import shown
from aocrun.puzzles.other_days import (
    Sizes,
    earlier_sharer,
    original_of,
    puzzle_copied_to,
    way_to_own_file,
    way_to_own_place,
)
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace

# The texts that have proved to be their puzzles' own, so that a save does not look again.
cleared: set[tuple[Path, str, int]] = set()
# So that a run of a whole archive does not list every input for each one.
sizes = Sizes(seconds=0.25)


def with_doubt_about_input(result: Result) -> Result:
    """Return the result, with a note if its input's file holds the input of another puzzle.

    So it is for any other file that a `command` has read, as no hook in the program judges those.
    """
    entry = result.solution.entry
    is_judged = result.expected is not None
    if result.input.kind != "real" or not entry.puzzle.site or result.solution.bundled or is_judged:
        return result
    result = with_doubt_about_data(result)
    has_an_outcome = result.outcome.answer or result.outcome.failure
    version = (entry.root, entry.id, hash(result.input.text))
    if not result.part or not has_an_outcome or version in cleared:
        return result

    try:
        state = PuzzleState(Ledger(find_workspace(entry.root)), entry, result.input.user)
        original = original_of(state, result.part, sizes)
        sharer = None if original else earlier_sharer(state, result.part)
    except AocError:  # whatever needs the damaged records reports them
        return result
    holder = shown(state.input_path(result.part))
    if sharer:
        step = way_to_own_place(state) or way_to_own_file(state)
        note = f"{holder} is also the input of {sharer.puzzle.label}. {step}"
        return result._replace(outcome=with_note(result.outcome, note))
    if original is None:
        cleared.add(version)
        return result

    fetch = f"`{state.command('fetch')}`"
    way_out = fetch if original.path else f"Move it aside, and {fetch}"
    step = way_to_own_place(state) or f"{way_out} downloads this puzzle's."
    note = f"{holder} holds the input of {original.puzzle.label}. {step}"
    return result._replace(outcome=with_note(result.outcome, note))


def with_doubt_about_data(result: Result) -> Result:
    """Return the result, with a doubt if its `command` has read a copy of another day's input."""
    observed = result.outcome.observed
    if not isinstance(result.solution.program, Command) or not observed.found_files:
        return result
    if not result.part or not result.outcome.answer:
        return result

    entry = result.solution.entry
    paths = [Path(name) for name in observed.found_files if name not in observed.written_files]
    with suppress(AocError, OSError):  # damaged records are reported elsewhere, and a file may go
        state = PuzzleState(Ledger(find_workspace(entry.root)), entry, result.input.user)
        for path in paths:
            if other := puzzle_copied_to(path, state, result.part, sizes):
                note = (
                    f"It read {shown(path)}, which holds the input of {other.label}, "
                    f"{MAY_BE_ANOTHER_DAYS} Have it read {shown(state.input_path(result.part))}. "
                    "If it is right, record it, with `aoc fetch` or `aoc answer`."
                )
                return result._replace(outcome=with_note(result.outcome, note))
    return result
