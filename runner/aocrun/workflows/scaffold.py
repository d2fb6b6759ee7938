"""`aoc new`: writes a stub, and gets the puzzle's input and examples."""

import contextlib
import itertools
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, count_down
from aocrun.core.model import Entry, Event, Statement
from aocrun.core.units import count
from aocrun.files.hiding import without_input
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import NOTHING, stub
from aocrun.sites import DEFAULT_SITE, site_of
from aocrun.sites.interface import NotUnlocked, Page, Site
from aocrun.sites.statements import read_saved
from aocrun.workflows.examples import add_and_tell, refuse_other_puzzle
from aocrun.workspace.caches import note_started
from aocrun.workspace.discovery import may_be_solution, native, source_of
from aocrun.workspace.example_edits import write_blank
from aocrun.workspace.inputs import keep_inputs_private, untrack_first
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import how_to_log_in

PREVIEW_LINES = 3
PREVIEW_WIDTH = 72
# A folder's or a file's name: a letter or a digit, and then perhaps more of those, _ or -.
PLAIN_NAME = re.compile(r"[^\W_][\w-]{0,99}(\.py)?")
# As in day1, Day_01.py, d1, quest5, 01.py, 2023-d1 and day1_2023.
MISNAMED_DAY = re.compile(
    r"(?:(?:aoc|y)?(?P<year_before>20[0-9]{2})[/_-]?)?"
    r"(?P<word>day|d|quest|q)?[ _-]?(?P<number>[0-2]?[0-9])"
    r"(?:[_-](?P<year_after>20[0-9]{2}))?(?:\.py)?",
    re.IGNORECASE,
)
# Windows keeps these for devices. It counts a superscript 1, 2 or 3 as a digit.
DEVICE_NAME = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9\xb9\xb2\xb3])(\.py)?", re.IGNORECASE)


def new(
    workspace: Workspace, words: Sequence[str], saved: Path | None, wait: bool, listener: Listener
) -> None:
    """Set up one puzzle. `saved` is a file with its statement, to read in place of its page."""
    statement = read_saved(saved) if saved else NOTHING
    entry = entry_to_create(Catalog(workspace, listener), words, statement, wait)
    state = PuzzleState(Ledger(workspace), entry)
    if wait and state.site is None:
        raise AocError(f"{entry.id} belongs to no site, so --wait has no unlock to wait for.")
    if saved:
        refuse_other_puzzle(statement, entry.puzzle, saved)

    # A watch waits for the second note, and so runs once, when all the files are there.
    note_started(workspace, entry.path, is_busy=True)
    try:
        write_files(state, statement, listener, is_saved=saved is not None, wait=wait)
    finally:
        note_started(workspace, entry.path)

    if state.site is None and not entry.input_path.exists():
        remedy = untrack_first(entry.input_path)
        listener.note(f"{remedy}Its input, if it has one, goes in {shown(entry.input_path)}.")
    with contextlib.suppress(AocError):  # running it says what is wrong with the input
        if text := state.input(1):
            listener.note(input_preview(text))


def write_files(
    state: PuzzleState, statement: Statement, listener: Listener, *, is_saved: bool, wait: bool
) -> None:
    """Write the stub, the input and the examples, as far as they can be had."""
    workspace = state.workspace
    entry = state.entry
    wrote_stub = write_stub(state, statement)
    keep_inputs_private(workspace, [state.input_path(part) for part in entry.puzzle.parts])
    if wrote_stub:
        listener.note(f"Wrote {shown(entry.path)}.")
        if entry.adopted:
            fit_into_layout(state, listener)
    else:
        listener.note(f"Kept the existing {shown(entry.path)}.")

    try:
        if state.site:
            fill_from_site(state, state.site, listener, wants_page=not is_saved, wait=wait)
        if is_saved:
            add_and_tell(state, statement, listener)
    finally:
        if write_blank(workspace, entry):
            listener.note(f"Wrote {shown(entry.examples_path)}, for you to fill in.")


def fit_into_layout(state: PuzzleState, listener: Listener) -> None:
    """See that a new stub runs, whatever its layout says about the owner's other days."""
    from aocrun.adoption.proposing.stub_keys import keep_input_apart, let_stub_run

    if state.entry.path.suffix == ".rs":
        write_manifest(state, listener)
    if change := keep_input_apart(state.workspace, state.entry):
        listener.note(change)
    if change := let_stub_run(state.workspace, state.entry.puzzle):
        listener.note(change)


def write_manifest(state: PuzzleState, listener: Listener) -> None:
    from aocrun.adoption.crates import missing_manifest

    if manifest := missing_manifest(state.entry, Catalog(state.workspace).entries):
        path, text = manifest
        write_file(path, text)
        listener.note(f"Wrote {shown(path)}, after the latest day's.")


def entry_to_create(
    catalog: Catalog, words: Sequence[str], statement: Statement, wait: bool
) -> Entry:
    """Return the entry that the words name, or else the statement's, or else today's."""
    selector = catalog.selector(words)
    if not words and statement.signature:
        return entry_named(catalog, f"topcoder_{statement.title.lower()}")
    if isinstance(selector, str):
        refuse_misnamed_day(catalog, selector)
        return entry_named(catalog, selector)
    if isinstance(selector, Event):
        raise AocError(f"Name a puzzle too, as in `aoc new {selector.words} 1`.")
    puzzle = selector or statement.puzzle or DEFAULT_SITE.current(time.time(), wait=wait)
    return catalog.entry_for(puzzle)


def refuse_misnamed_day(catalog: Catalog, name: str) -> None:
    """Refuse a new id such as `day1`, which would be tied to no site and get no input."""
    day = MISNAMED_DAY.fullmatch(name)
    stem = name.removesuffix(".py")
    if day is None or catalog.has_id(stem):
        return
    words = [day["year_before"] or day["year_after"], str(int(day["number"]))]
    if day["word"] and day["word"].lower() in ("q", "quest"):
        words = ["ec", words[0] or "YEAR", words[1]]
    command = " ".join(word for word in words if word)
    raise AocError(
        f"{name} would belong to no site, and get no input: run `aoc new {command}`.\n"
        f"For a puzzle of your own by that name, run `aoc new solutions/{stem}.py`."
    )


def entry_named(catalog: Catalog, name: str) -> Entry:
    """Return the entry for an id or a path that the user chose, whether it exists or not."""
    workspace = catalog.workspace
    folder = workspace.root / "solutions"
    path = Path(name).absolute()
    is_path_in_folder = name.endswith(".py") and path.is_relative_to(folder)
    if not is_path_in_folder:
        path = folder / f"{name.removesuffix('.py')}.py"
    if not is_fit_for_solution(path, workspace.root):
        raise AocError(
            f"{name!r} cannot be a solution's id. Use letters, digits and _, "
            "and start with neither _ nor test_."
        )

    entry = native(workspace, path)
    for existing in catalog.entries:
        if existing.id == entry.id:
            return existing
    if any(DEVICE_NAME.fullmatch(step) for step in path.relative_to(workspace.root).parts):
        raise AocError(f"{name!r} cannot be a solution's id: Windows keeps that name for a device.")
    return entry


def is_fit_for_solution(path: Path, root: Path) -> bool:
    if not path.is_relative_to(root):
        return False
    steps = path.relative_to(root).parts
    return all(PLAIN_NAME.fullmatch(step) for step in steps) and may_be_solution(path.name)


def write_stub(state: PuzzleState, statement: Statement) -> bool:
    """Write the stub where there is none, or only our own untitled one. Say whether it did."""
    path = state.entry.path
    text = stub(state, statement)
    untitled = stub(state, NOTHING)
    with state.workspace.locked():
        if path.exists():
            if text == untitled:
                return False  # there is nothing to add
            if source_of(path) != untitled:
                return False  # it is the user's work
        write_file(path, text)
    return True


def fill_from_site(
    state: PuzzleState, site: Site, listener: Listener, *, wants_page: bool, wait: bool
) -> None:
    """Download what the site has. The stub is written by now, so a failure is only a note."""
    accounts = Accounts(listener)
    try:
        if wait:
            if state.token() is None:  # there is still time to get one
                listener.note(f"There is no token, so no input will come: {how_to_log_in(site)}.")
            wait_for_unlock(state, listener)
        if state.token():
            once_unlocked(partial(fill_input, state, 1, accounts), site, listener, wait=wait)
        if wants_page:  # which needs no token
            once_unlocked(partial(fill_from_page, state, site, accounts), site, listener, wait=wait)
    except NotUnlocked as error:
        listener.note(str(error))
        return
    except AocError as error:
        again = state.command("new")
        listener.note(f"{error}\nThe input or the examples are missing: `{again}` tries again.")
        if state.may_have_token():
            return
    if state.input(1) is None:
        listener.note(f"The input is missing. {state.how_to_get()}")


def fill_input(state: PuzzleState, part: int, accounts: Accounts) -> None:
    """Download the part's input, unless its file holds it or holds what could be lost."""
    if state.token():
        accounts.of(state).replace_false_input(state, part)
    accounts.input(state, part)


def wait_for_unlock(state: PuzzleState, listener: Listener) -> None:
    """Count down to the puzzle's start. A watch is free to run in the meantime."""
    if state.puzzle.unlocks_at <= time.time():
        return
    note_started(state.workspace, state.entry.path)
    count_down(state.puzzle.unlocks_at, state.puzzle.label, listener)
    note_started(state.workspace, state.entry.path, is_busy=True)


def once_unlocked(
    download: Callable[[], object], site: Site, listener: Listener, *, wait: bool
) -> None:
    """Make the download. With `wait`, ask again for as long as the site allows."""
    for tries in itertools.count():
        try:
            download()
            return
        except NotUnlocked:
            pause = site.pause_before_asking(time.time(), tries) if wait else None
            if pause is None:
                raise
        count_down(time.time() + pause, "the site to unlock it", listener)


def fill_from_page(state: PuzzleState, site: Site, accounts: Accounts) -> None:
    """Take the title and the examples from the page, and download its later parts' inputs."""
    page = accounts.page(state)
    statement = site.statement(page)
    write_stub(state, statement)
    accounts.listener.note(f"{state.puzzle.label}: {statement.title}")
    add_and_tell(state, statement, accounts.listener)
    open_parts = state.puzzle.parts[: len(page.texts)]
    for part in open_parts[1:]:
        fill_input(state, part, accounts)


def input_preview(text: str) -> str:
    """Return the input's size, and the start of its first lines."""
    lines = text.split("\n")
    rows = [f"The input has {count(len(lines), 'line')}, {count(len(text), 'character')}:"]
    is_shown_whole = len(lines) <= PREVIEW_LINES and max(map(len, lines)) <= PREVIEW_WIDTH
    if is_shown_whole:
        lines = without_input(text, text).split("\n")
    for line in lines[:PREVIEW_LINES]:
        ellipsis = "…" if len(line) > PREVIEW_WIDTH else ""
        rows.append(f"    {line[:PREVIEW_WIDTH]}{ellipsis}")
    return "\n".join(rows)


def add_part(state: PuzzleState, part: int, accounts: Accounts) -> Page | None:
    """Get the input and the examples of a part that a star has just opened, and return its page.

    That star is recorded by now, so a failure here is only a note.
    """
    listener = accounts.listener
    try:
        account = accounts.of(state)
        account.replace_false_input(state, part)
        account.input(state, part)
        page = account.sync_page(state)
        if keeps_examples(state.entry):
            add_and_tell(state, site_of(state.puzzle).statement(page), listener, [part])
    except AocError as error:
        listener.note(f"{error}\n`{state.command('new')}` gets what part {part} lacks later.")
        return None
    return page


def keeps_examples(entry: Entry) -> bool:
    """Say whether to add examples. An adopted repo gets none until the user keeps some."""
    if entry.examples_path.exists():
        return True
    return entry.path.exists() and not entry.adopted
