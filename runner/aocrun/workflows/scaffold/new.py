"""`aoc new`: a stub first, then whatever the site can add to it."""

import contextlib
import itertools
import re
import time
from collections.abc import Sequence
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, count_down
from aocrun.core.model import Entry, Event, Statement
from aocrun.core.units import count
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import NOTHING, stub
from aocrun.sites import DEFAULT_SITE
from aocrun.sites.interface import NotUnlocked, Site
from aocrun.sites.statements import read_saved
from aocrun.workflows.scaffold.examples import add_and_tell, refuse_other_puzzle
from aocrun.workspace.caches import cached_page, note_started
from aocrun.workspace.discovery import may_be_solution, native, source_of
from aocrun.workspace.example_edits import write_blank
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

PREVIEW_LINES, PREVIEW_WIDTH = 3, 72
DEVICE_NAME = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9\xb9\xb2\xb3])(\.py)?", re.IGNORECASE)


def new(
    workspace: Workspace, words: Sequence[str], saved: Path | None, wait: bool, listener: Listener
) -> None:
    statement = read_saved(saved) if saved else NOTHING
    entry = target(Catalog(workspace, listener), words, statement, wait)
    state = PuzzleState(Ledger(workspace), entry)
    if saved:
        refuse_other_puzzle(statement, entry.puzzle, saved)
    wrote = write_stub(state, statement)
    listener.note(f"{'Wrote' if wrote else 'Kept the existing'} {shown(entry.path)}.")
    note_started(workspace, entry.path)
    try:
        if state.site:
            fill_from_site(state, state.site, not saved, wait, listener)
        if saved:
            add_and_tell(state, statement, listener)
    finally:
        if write_blank(workspace, entry):
            listener.note(f"Wrote {shown(entry.examples_path)}, for you to fill in.")
    if state.site is None and not entry.input_path.exists():
        listener.note(f"Its input, if it has one, goes in {shown(entry.input_path)}.")
    with contextlib.suppress(AocError):  # running it says what is wrong with the input
        if text := state.input(1):
            listener.note(preview(text))


def preview(text: str) -> str:
    lines = text.split("\n")
    first = (
        line if len(line) <= PREVIEW_WIDTH else f"{line[:PREVIEW_WIDTH]}…"
        for line in lines[:PREVIEW_LINES]
    )
    size = f"{count(len(lines), 'line')}, {count(len(text), 'character')}"
    return "\n    ".join([f"The input has {size}:", *first])


def target(catalog: Catalog, words: Sequence[str], statement: Statement, wait: bool) -> Entry:
    selector = catalog.selector(words)
    if not words and statement.signature:
        selector = f"topcoder_{statement.title.lower()}"
    if isinstance(selector, str):
        return named(catalog, selector)
    if isinstance(selector, Event):
        raise AocError(f"Name a puzzle too, as in `aoc new {selector.words} 1`.")
    return catalog.entry_for(
        selector or statement.puzzle or DEFAULT_SITE.current(time.time(), wait=wait)
    )


def named(catalog: Catalog, name: str) -> Entry:
    workspace = catalog.workspace
    path = Path(name).absolute()
    if not (name.endswith(".py") and path.is_relative_to(workspace.root / "solutions")):
        path = workspace.root / "solutions" / f"{name.removesuffix('.py')}.py"
    steps = path.relative_to(workspace.root).parts if path.is_relative_to(workspace.root) else ["/"]
    if not all(
        re.fullmatch(r"[^\W_][\w-]{0,99}(\.py)?", step) for step in steps
    ) or not may_be_solution(path.name):
        raise AocError(
            f"{name!r} cannot be a solution's id. Use letters, digits and _, "
            "and start with neither _ nor test_."
        )
    entry = native(workspace, path)
    existing = next((each for each in catalog.entries if each.id == entry.id), None)
    if existing is None and any(map(DEVICE_NAME.fullmatch, steps)):
        raise AocError(f"{name!r} cannot be a solution's id: Windows keeps that name for a device.")
    return existing or entry


def write_stub(state: PuzzleState, statement: Statement) -> bool:
    """Write it where there is none, or where it is still our own untitled one."""
    workspace, entry = state.workspace, state.entry
    text, untitled = (stub(state, each) for each in (statement, NOTHING))
    with workspace.locked():
        if entry.path.exists() and (text == untitled or source_of(entry.path) != untitled):
            return False
        write_file(entry.path, text)
    return True


def fill_from_site(
    state: PuzzleState, site: Site, page: bool, wait: bool, listener: Listener
) -> None:
    workspace, puzzle, accounts = state.workspace, state.puzzle, Accounts(listener)
    try:
        token = state.token()
        if token is None:
            listener.note(
                f"There is no token, so nothing is downloaded: put {site.token_name} in .env."
            )
        if wait:
            count_down(puzzle.unlocks_at, puzzle.label, listener)
        if token:
            download_input(state, site, wait, accounts)
        if page and (token or cached_page(workspace, puzzle)):
            read = accounts.page(state)
            statement = site.statement(read)
            write_stub(state, statement)
            listener.note(f"{puzzle.label}: {statement.title}")
            add_and_tell(state, statement, listener)
            for part in puzzle.parts[1 : len(read.texts)]:
                accounts.input(state, part)
    except NotUnlocked as error:
        listener.note(str(error))
        return
    except AocError as error:
        again = state.command("new")
        listener.note(f"{error}\nThe input or the examples are missing: `{again}` tries again.")
        return
    if state.input(1) is None:
        listener.note(f"The input is missing. Save it as {shown(state.input_path(1))}.")


def download_input(state: PuzzleState, site: Site, wait: bool, accounts: Accounts) -> None:
    for tries in itertools.count():
        try:
            accounts.input(state, 1)
            return
        except NotUnlocked:
            pause = site.pause_before_asking(time.time(), tries) if wait else None
            if pause is None:
                raise
        count_down(time.time() + pause, "the site to unlock it", accounts.listener)
