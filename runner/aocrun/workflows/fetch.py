"""Downloads inputs, and records the answers already earned."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Event, Puzzle
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.catalog import Catalog, distinct
from aocrun.puzzles.progress import Progress
from aocrun.sites import puzzles_of
from aocrun.sites.interface import NotUnlocked
from aocrun.workspace.ledger import Ledger


class Fetched(NamedTuple):
    puzzle: Puzzle
    stars: int
    files: list[str]


def fetch(catalog: Catalog, words: Sequence[str], user: str | None) -> Iterator[Fetched]:
    """Each puzzle is saved at once, so a second run resumes."""
    ledger, listener, selector = (
        Ledger(catalog.workspace),
        catalog.listener,
        catalog.selector(words),
    )
    if selector is None:
        entries = [each for each in distinct(catalog.entries) if is_out(each.puzzle)]
        yield from fetch_lacking([Progress(ledger, each, user) for each in entries], listener)
    elif isinstance(selector, Event):
        entries = list(map(catalog.entry_for, filter(is_out, puzzles_of(selector))))
        yield from fetch_event(selector, [Progress(ledger, e, user) for e in entries], listener)
    else:
        named = catalog.entry_for(selector) if isinstance(selector, Puzzle) else None
        progress = Progress(ledger, named or catalog.select_entry(words), user)
        yield fetch_one(Account.of(progress, listener), progress)


def is_out(puzzle: Puzzle) -> bool:
    return puzzle.site is not None and puzzle.unlocks_at <= time.time()


def fetch_event(event: Event, puzzles: list[Progress], listener: Listener) -> Iterator[Fetched]:
    if not puzzles:
        raise AocError(
            f"No puzzle of {event.label} has unlocked yet. "
            f"`aoc new {event.words} 1 --wait` waits for the first."
        )
    account = Account.of(puzzles[0], listener)
    account.connection.go_gently()
    yield fetch_one(account, puzzles[0])
    try:
        for progress in puzzles[1:]:
            yield fetch_one(account, progress)
    except NotUnlocked as error:  # so neither is any later one
        listener.note(str(error))


def fetch_lacking(puzzles: list[Progress], listener: Listener) -> Iterator[Fetched]:
    # Another user need not have an account on every site.
    theirs = [each for each in puzzles if each.user is None or each.may_have_token()] or puzzles
    lacking = [each for each in theirs if not all(map(each.is_solved, each.puzzle.parts))]
    if not lacking:
        listener.note("Nothing to fetch: no solution lacks an input or an answer.")
    failures = []
    for _, group in groupby(lacking, lambda progress: progress.site):
        first, *rest = group
        try:
            account = Account.of(first, listener)
            if rest:
                account.connection.go_gently()
            for progress in (first, *rest):
                try:
                    yield fetch_one(account, progress, thorough=False)
                except NotUnlocked as error:
                    listener.note(str(error))
        except AocError as error:  # one site's fault need not hold up another
            failures.append(str(error))
    if failures:
        raise AocError("\n".join(failures))


def fetch_one(account: Account, progress: Progress, *, thorough: bool = True) -> Fetched:
    """Unless it is thorough, the page is not read for a star that has no answer."""
    puzzle = progress.puzzle
    keep_input(account, progress, 1)
    for part in puzzle.starred_parts[1:]:
        if progress.is_solved(part - 1):
            with contextlib.suppress(NotUnlocked):  # the record was a mistake
                keep_input(account, progress, part)
    if not all(map(progress.is_solved, puzzle.starred_parts if thorough else puzzle.parts)):
        for part in puzzle.parts[1 : len(account.sync(progress).texts)]:
            keep_input(account, progress, part)
    texts = {part: text for part in puzzle.parts if (text := progress.input(part))}
    files = {shown(progress.input_path(part)): part for part in reversed(texts)}
    for name, part in reversed(files.items()):
        if account.downloaded(progress, part) not in (None, progress.key(texts[part])):
            account.listener.note(
                f"{name} differs from this account's input, and was kept. "
                "Delete it to get the real one."
            )
    return Fetched(puzzle, sum(map(progress.is_solved, puzzle.starred_parts)), sorted(files))


def keep_input(account: Account, progress: Progress, part: int) -> None:
    """Save the input, with the answer that another client has for it."""
    text = account.input(progress, part)
    if not progress.input_path(part).exists():  # it came from that client's cache
        account.save_input(progress, part, f"{text}\n".encode())
    if account.ledger.record(progress.puzzle.id).downloads:  # perhaps with another account's token
        account.key(progress, part)
    key = progress.site_keys.get(part) or progress.key(text)
    if answer := progress.history(part).correct:
        account.ledger.set_correct(key, part, answer)
