"""Downloads inputs, and records the answers already earned."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from itertools import groupby

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle
from aocrun.files.text import shown
from aocrun.puzzles.account import Account, Accounts
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.state import PuzzleState
from aocrun.sites import puzzle_by_id, puzzles_of
from aocrun.sites.interface import NotUnlocked
from aocrun.workspace.ledger import Ledger

Fetched = tuple[Puzzle, int, list[str]]  # with its stars and the files of its inputs


def fetch(catalog: Catalog, words: Sequence[str], user: str | None) -> Iterator[Fetched]:
    """Each puzzle is saved at once, so a second run resumes."""
    ledger, accounts = Ledger(catalog.workspace), Accounts(catalog.listener)
    selector = catalog.selector(words)
    if user:
        name_older_records(catalog, ledger, user)
    if selector is None:
        entries = [each for each in distinct(catalog.entries) if is_out(each.puzzle)]
        yield from fetch_lacking([PuzzleState(ledger, each, user) for each in entries], accounts)
    elif isinstance(selector, Event):
        entries = list(map(catalog.entry_for, filter(is_out, puzzles_of(selector))))
        yield from fetch_event(selector, [PuzzleState(ledger, e, user) for e in entries], accounts)
    else:
        named = catalog.entry_for(selector) if isinstance(selector, Puzzle) else None
        state = PuzzleState(ledger, named or catalog.select_entry(words), user)
        yield fetch_one(accounts.of(state), state)


def name_older_records(catalog: Catalog, ledger: Ledger, user: str) -> None:
    """Older releases did not say whose a record was. The user's inputs show which are theirs."""
    entries = {entry.id: entry for entry in catalog.entries}
    keys = []
    for puzzle_id in ledger.by_puzzle:
        with contextlib.suppress(AocError):  # whatever needs an unreadable input reports it
            entry = entries.get(puzzle_id) or catalog.entry_for(puzzle_by_id(puzzle_id))
            keys += PuzzleState(ledger, entry, user).keys_of_own()
    ledger.hand_over(keys)


def is_out(puzzle: Puzzle) -> bool:
    return puzzle.site is not None and puzzle.unlocks_at <= time.time()


def fetch_event(event: Event, puzzles: list[PuzzleState], accounts: Accounts) -> Iterator[Fetched]:
    if not puzzles:
        raise AocError(
            f"No puzzle of {event.label} has unlocked yet. "
            f"`aoc new {event.words} 1 --wait` waits for the first."
        )
    account = accounts.of(puzzles[0])
    account.connection.go_gently()
    yield fetch_one(account, puzzles[0])
    try:
        for state in puzzles[1:]:
            yield fetch_one(account, state)
    except NotUnlocked as error:  # so neither is any later one
        accounts.listener.note(str(error))


def fetch_lacking(puzzles: list[PuzzleState], accounts: Accounts) -> Iterator[Fetched]:
    # Another user need not have an account on every site.
    theirs = [each for each in puzzles if each.user is None or each.may_have_token()] or puzzles
    lacking = [each for each in theirs if not all(map(each.is_solved, each.puzzle.parts))]
    if not lacking:
        accounts.listener.note("Nothing to fetch: no solution lacks an input or an answer.")
    failures = []
    for _, group in groupby(lacking, lambda state: state.site):
        first, *rest = group
        try:
            account = accounts.of(first)
            if rest:
                account.connection.go_gently()
            for state in (first, *rest):
                try:
                    yield fetch_one(account, state, thorough=False)
                except NotUnlocked as error:
                    accounts.listener.note(str(error))
        except AocError as error:  # one site's fault need not hold up another
            failures.append(str(error))
    if failures:
        raise AocError("\n".join(failures))


def fetch_one(account: Account, state: PuzzleState, *, thorough: bool = True) -> Fetched:
    """Unless it is thorough, the page is not read for a star that has no answer."""
    puzzle = state.puzzle
    keep_input(account, state, 1)
    for part in puzzle.starred_parts[1:]:
        if state.is_solved(part - 1):
            with contextlib.suppress(NotUnlocked):  # the record was a mistake
                keep_input(account, state, part)
    page = None
    if not all(map(state.is_solved, puzzle.starred_parts if thorough else puzzle.parts)):
        page = account.read_page(state)
        for part in puzzle.parts[1 : len(page.texts)]:
            keep_input(account, state, part)
    texts = {part: text for part in puzzle.parts if (text := state.input(part))}
    files = {shown(state.input_path(part)): part for part in reversed(texts)}
    for name, part in reversed(files.items()):
        if account.downloaded(state, part) not in (None, state.key(texts[part])):
            account.listener.note(
                f"{name} differs from this account's input, and was kept. "
                "To get the real one, move it aside."
            )
    return puzzle, len(state.standing(page).solved), sorted(files)


def keep_input(account: Account, state: PuzzleState, part: int) -> None:
    """Save the input, with the answer that another client has for it."""
    text = account.input(state, part)
    if not state.input_path(part).exists():  # it came from that client's cache
        account.save_input(state, part, f"{text}\n".encode())
    if state.ledger.record(state.puzzle.id).downloads:  # perhaps with another account's token
        account.key(state, part)
    key = state.site_keys.get(part) or state.key(text)
    if answer := state.history(part).correct:
        state.ledger.set_correct(key, part, answer)
