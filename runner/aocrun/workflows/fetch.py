"""`aoc fetch`: downloads inputs, and records the answers already earned."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.other_days import original_of, way_to_own_place
from aocrun.puzzles.state import PuzzleState
from aocrun.sites import puzzle_by_id, puzzles_of
from aocrun.sites.interface import NotUnlocked
from aocrun.workspace.inputs import is_left_empty
from aocrun.workspace.ledger import Ledger


class Fetched(NamedTuple):
    puzzle: Puzzle
    stars: int
    input_files: list[str]


def fetch(catalog: Catalog, words: Sequence[str], user: str | None) -> Iterator[Fetched]:
    """Fetch a puzzle, an event, or with no words all that the solutions lack.

    Each puzzle is saved at once, so a second run resumes.
    """
    ledger = Ledger(catalog.workspace)
    accounts = Accounts(catalog.listener)
    selector = catalog.selector(words)
    if user:
        name_older_records(catalog, ledger, user)

    if selector is None:
        entries = [entry for entry in distinct(catalog.entries) if has_unlocked(entry.puzzle)]
        states = [PuzzleState(ledger, entry, user) for entry in entries]
        yield from fetch_lacking(states, accounts)
    elif isinstance(selector, Event):
        puzzles = [puzzle for puzzle in puzzles_of(selector) if has_unlocked(puzzle)]
        states = [PuzzleState(ledger, catalog.entry_for(puzzle), user) for puzzle in puzzles]
        yield from fetch_event(selector, states, accounts)
    else:
        if isinstance(selector, Puzzle):
            entry = catalog.entry_for(selector)  # it need not have a solution
        else:
            entry = catalog.select_entry(words)
        state = PuzzleState(ledger, entry, user)
        yield fetch_puzzle(accounts.of(state), state)


def name_older_records(catalog: Catalog, ledger: Ledger, user: str) -> None:
    """Put the user's name on records of their inputs, which older releases left unnamed."""
    entries = {entry.id: entry for entry in catalog.entries}
    keys = []
    for puzzle_id in ledger.by_puzzle:
        with contextlib.suppress(AocError):  # whatever needs an unreadable input reports it
            entry = entries.get(puzzle_id) or catalog.entry_for(puzzle_by_id(puzzle_id))
            keys += PuzzleState(ledger, entry, user).keys_of_own()
    moved = ledger.hand_over(keys)
    if moved:
        catalog.listener.note(
            f"answers.toml now names {user} in the records of {count(moved, 'input')}. Commit it."
        )


def has_unlocked(puzzle: Puzzle) -> bool:
    return puzzle.site is not None and puzzle.unlocks_at <= time.time()


def fetch_event(event: Event, states: list[PuzzleState], accounts: Accounts) -> Iterator[Fetched]:
    """Fetch the event's puzzles in order. It is an error only if the first is still locked."""
    if not states:
        raise AocError(
            f"No puzzle of {event.label} has unlocked yet. "
            f"`aoc new {event.words} 1 --wait` waits for the first."
        )
    first, *later = states
    account = accounts.of(first)
    account.connection.go_gently()
    yield fetch_puzzle(account, first)
    try:
        for state in later:
            yield fetch_puzzle(account, state)
    except NotUnlocked as error:  # so neither is any later one
        accounts.listener.note(str(error))


def fetch_lacking(states: list[PuzzleState], accounts: Accounts) -> Iterator[Fetched]:
    """Fetch the puzzles that have an unsolved part, one site after another."""
    # Another user need not have an account on every site. If they have none, fetching says so.
    reachable = [state for state in states if state.user is None or state.may_have_token()]
    if not reachable:
        reachable = states
    lacking = [state for state in reachable if lacks_something(state)]
    if not lacking:
        accounts.listener.note("Nothing to fetch: no solution lacks an input or an answer.")

    failures = []
    for _, of_site in groupby(lacking, key=lambda state: state.site):
        try:
            yield from fetch_from_site(list(of_site), accounts)
        except AocError as error:  # one site's fault need not hold up another
            failures.append(str(error))
    if failures:
        raise AocError("\n".join(failures))


def fetch_from_site(states: list[PuzzleState], accounts: Accounts) -> Iterator[Fetched]:
    account = accounts.of(states[0])
    if len(states) > 1:
        account.connection.go_gently()
    for state in states:
        try:
            yield fetch_puzzle(account, state, thorough=False)
        except NotUnlocked as error:
            accounts.listener.note(str(error))


def fetch_puzzle(account: Account, state: PuzzleState, *, thorough: bool = True) -> Fetched:
    """Save the inputs of the open parts, and the answers that the page shows.

    Unless it is thorough, the page is not read just for a star that has no answer.
    """
    puzzle = state.puzzle
    keep_input(account, state, 1)
    for part in puzzle.starred_parts[1:]:
        if state.is_solved(part - 1):
            with contextlib.suppress(NotUnlocked):  # the record was a mistake
                keep_input(account, state, part)

    page = None
    wanted_parts = puzzle.starred_parts if thorough else puzzle.parts
    if not all_solved(state, wanted_parts):
        page = account.sync_page(state)
        open_parts = puzzle.parts[: len(page.texts)]
        for part in open_parts[1:]:
            keep_input(account, state, part)

    input_files = check_input_files(account, state)
    return Fetched(puzzle, stars=len(state.standing(page).solved), input_files=input_files)


def lacks_something(state: PuzzleState) -> bool:
    return is_left_empty(state.input_path(1)) or not all_solved(state, state.puzzle.parts)


def all_solved(state: PuzzleState, parts: Sequence[int]) -> bool:
    return all(state.is_solved(part) for part in parts)


def keep_input(account: Account, state: PuzzleState, part: int) -> None:
    """Save the input, with the answer that another client has for it."""
    account.replace_false_input(state, part)
    text = account.input(state, part)
    if not state.input_path(part).exists():  # it came from that client's cache
        account.save_input(state, part, f"{text}\n".encode())
    if state.ledger.record(state.puzzle.id).downloads:  # perhaps with another account's token
        account.key(state, part)
    key = state.site_keys.get(part) or state.key(text)
    if answer := state.history(part).correct or state.ledger.accepted(key).get(part):
        state.ledger.set_correct(key, part, answer)
        state.ledger.note_solution(state.puzzle.id, state.entry.path)


def check_input_files(account: Account, state: PuzzleState) -> list[str]:
    """Return the names of the puzzle's input files, and tell of any that is not this account's."""
    names = []
    for part in state.puzzle.parts:
        text = state.input(part)
        name = shown(state.input_path(part))
        if not text or name in names:
            continue
        names.append(name)
        downloaded = account.downloaded(state, part)
        if downloaded is not None and downloaded != state.key(text):
            step = way_to_own_place(state) or "To get the real one, move it aside."
            account.listener.note(f"{name} differs from this account's input, and was kept. {step}")
        elif (original := original_of(state, part)) and (own_place := way_to_own_place(state)):
            account.listener.note(f"{name} holds the input of {original.puzzle.label}. {own_place}")
    return sorted(names)
