"""Downloads inputs, and records the answers already earned."""

import time
from collections.abc import Iterator, Sequence

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Event
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.progress import Progress
from aocrun.sites import puzzles_of, site_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


def fetch(workspace: Workspace, words: Sequence[str], listener: Listener) -> Iterator[Progress]:
    """Each puzzle is saved at once, so a second run resumes."""
    catalog = Catalog(workspace)
    event = catalog.selector(words)
    if isinstance(event, Event):
        unlocked = [each for each in puzzles_of(event) if each.unlocks_at <= time.time()]
        if not unlocked:
            raise AocError(
                f"No puzzle of {event.label} has unlocked yet. `aoc new --wait` waits for one."
            )
        entries = list(map(catalog.entry_for, unlocked))
    else:
        entries = [catalog.select_entry(words)]
    account = Account(Ledger(workspace), site_of(entries[0].puzzle), listener)
    if isinstance(event, Event):
        account.connection.go_gently()
    for entry in entries:
        progress = Progress(account.ledger, entry)
        fetch_one(account, progress)
        yield Progress(account.ledger, entry)


def fetch_one(account: Account, progress: Progress) -> None:
    text, path = account.input(progress, 1), progress.input_path(1)
    if not path.exists():  # it came from another client's cache
        account.save_input(progress, 1, f"{text}\n".encode())
    for part in progress.puzzle.starred_parts:
        if answer := progress.history(part).correct:
            account.ledger.set_correct(progress.key(text), part, answer)
    if progress.open_part():
        account.sync(progress)
    if account.downloaded(progress, 1) not in (None, progress.key(text)):
        account.listener.note(
            f"{shown(path)} differs from this account's input, and was kept. "
            "Delete it to get the real one."
        )
