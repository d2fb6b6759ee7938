"""Tells when a site's input file is not the one that was downloaded, or that has the answers.

Without a site nothing is said, since such an input may well be edited on purpose.
"""

import os
from collections.abc import Iterable

from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.core.units import some
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.other_days import way_to_own_place
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger


def note_on_changed_inputs(ledger: Ledger, results: list[Result]) -> str | None:
    """Name the changed inputs that these results came from, and the ways out."""
    changed = [result for result in results if ran_on_changed_input(ledger, result)]
    return note_on([(state_of(ledger, result), result.part or 1) for result in changed])


def note_on_changed_files(states: Iterable[PuzzleState]) -> str | None:
    """Name the changed inputs of these puzzles, without a run, and the ways out."""
    parts = [(state, part) for state in states for part in state.puzzle.parts]
    return note_on([(state, part) for state, part in parts if is_changed(state, part)])


def note_on(changed: list[tuple[PuzzleState, int]]) -> str | None:
    if not changed:
        return None
    paths = {shown(state.input_path(part)) for state, part in changed}
    each_is = "is" if len(paths) == 1 else "are each"
    state, part = changed[0]
    usual_step = f"If it was edited or cut short, move it aside and run `{state.command('fetch')}`."
    return (
        f"{some(sorted(paths))} {each_is} not the input that aoc has on record.\n"
        f"{way_to_own_place(state) or usual_step}\n"
        "If it is right, record its answer: "
        f"`{state.command('answer')} --part {part} --correct X`."
    )


def ran_on_changed_input(ledger: Ledger, result: Result) -> bool:
    """Say whether the records know another input of this user's, and do not know this one."""
    if result.input.kind != "real" or not result.solution.puzzle.site or not result.part:
        return False
    return result.expected is None and is_changed(state_of(ledger, result), result.part)


def is_changed(state: PuzzleState, part: int) -> bool:
    try:
        return bool(state.puzzle.site) and has_changed(state, part)
    except AocError:  # whatever needs the broken file reports it
        return False


def state_of(ledger: Ledger, result: Result) -> PuzzleState:
    return PuzzleState(ledger, result.solution.entry, result.input.user)


def has_changed(state: PuzzleState, part: int) -> bool:
    recorded = set(state.ledger.recorded_inputs(state.puzzle.id))
    if not recorded or not os.path.isfile(state.input_path(part)):
        return False
    text = state.input(part)
    if not text:
        return False
    if fingerprint(text) in recorded:
        return is_only_another_parts(state, part, text)
    if any(guess.verdict == "correct" for guess in state.guesses_on(text)):
        return False  # another client's cache knows it
    return has_answered_input(state, part) or has_downloaded_input(state, part)


def is_only_another_parts(state: PuzzleState, part: int, text: str) -> bool:
    """Say whether each part has its own input, and the records have this text only for another."""
    if state.puzzle.inputs == "shared" or not state.part_paths:
        return False
    key = state.key(text)
    downloads = state.ledger.record(key.puzzle).downloads
    labels = [label for label, downloaded in downloads.items() if downloaded == key.input]
    was_downloaded = any(label.endswith(f".part{part}") for label in labels)
    has_answer = state.is_solved(part)
    return not was_downloaded and not has_answer


def has_answered_input(state: PuzzleState, part: int) -> bool:
    """Say whether this user has an answer on record for some input that served the part."""
    sharing_parts = [n for n in state.puzzle.parts if state.input_path(n) == state.input_path(part)]
    if state.puzzle.inputs != "shared":
        sharing_parts = [part]
    for key, answers in state.ledger.by_puzzle.get(state.puzzle.id, {}).items():
        if key.user == state.user and any(n in answers for n in sharing_parts):
            return True
    return False


def has_downloaded_input(state: PuzzleState, part: int) -> bool:
    """Say whether the part's input was downloaded with this user's token."""
    from aocrun.puzzles.account import download_label

    token = state.token()
    downloads = state.ledger.record(state.puzzle.id).downloads
    return token is not None and download_label(token, state, part) in downloads
