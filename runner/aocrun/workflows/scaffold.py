"""`aoc new` and `aoc examples`: a stub, and the examples that a page or a statement adds to it."""

import contextlib
import itertools
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, count_down
from aocrun.core.model import PARTS, Candidates, Entry, Event, Example, Puzzle, Statement
from aocrun.core.units import count
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import NOTHING, parameters_of, stub
from aocrun.runs.repair import like_the_input, size_of
from aocrun.sites import DEFAULT_SITE, site_of
from aocrun.sites.interface import NotUnlocked, Page, Site
from aocrun.sites.statements import read_saved
from aocrun.workspace.caches import cached_page, candidates_seen, note_candidates, note_started
from aocrun.workspace.discovery import may_be_solution, native, source_of
from aocrun.workspace.example_edits import add_examples, is_new, revise, write_blank
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import keep_inputs_private
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

PREVIEW_LINES, PREVIEW_WIDTH = 3, 72
DEVICE_NAME = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9\xb9\xb2\xb3])(\.py)?", re.IGNORECASE)
Picker = Callable[[int, Candidates], Iterator[Example]]


def new(
    workspace: Workspace, words: Sequence[str], saved: Path | None, wait: bool, listener: Listener
) -> None:
    statement = read_saved(saved) if saved else NOTHING
    entry = target(Catalog(workspace, listener), words, statement, wait)
    state = PuzzleState(Ledger(workspace), entry)
    if saved:
        refuse_other_puzzle(statement, entry.puzzle, saved)
    wrote = write_stub(state, statement)
    keep_inputs_private(workspace, map(state.input_path, entry.puzzle.parts))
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


def statement_for(state: PuzzleState, saved: Path | None, listener: Listener) -> Statement:
    if saved:
        statement = read_saved(saved)
        refuse_other_puzzle(statement, state.puzzle, saved)
        return statement
    if state.site is None:
        raise AocError(
            f"{state.puzzle.id} has no page to read. "
            f"Give its statement: `{state.command('examples')} --from FILE`."
        )
    return state.site.statement(Accounts(listener).page(state))


def refuse_other_puzzle(statement: Statement, puzzle: Puzzle, saved: Path) -> None:
    if puzzle.site and (statement.signature or statement.puzzle not in (None, puzzle)):
        what = statement.puzzle.label if statement.puzzle else "a TopCoder statement"
        raise AocError(
            f"{shown(saved)} is {what}, not {puzzle.label}. Name the puzzle that it belongs to."
        )


def add_and_tell(
    state: PuzzleState, statement: Statement, listener: Listener, parts: Collection[int] = ()
) -> None:
    """Unless `parts` are named, each gets its examples once, so that a dropped one stays away."""
    workspace, entry, taken = state.workspace, state.entry, parameters_of(state.entry.path)
    had = candidates_seen(workspace, state.puzzle) if entry.examples_path.exists() else {}
    due = parts or set(PARTS) - set(had)
    offered = [
        fitted(each._replace(answers=wanted), statement, state)
        for each in statement.examples
        if (wanted := {part: answer for part, answer in each.answers.items() if part in due})
    ]
    added, path = add_examples(workspace, entry, offered, taken), shown(entry.examples_path)
    note_candidates(workspace, state.puzzle, statement.candidates)
    if not (offered if parts else statement.examples):
        pick = f"{state.command('examples')} --pick"
        listener.note(f"No example was found. `{pick}` shows the page's blocks.")
    elif not added:
        listener.note(f"These examples were added to {path} already.")
    else:
        listener.note(f"Added {count(len(added), 'example')} to {path}.")
    for example in added:
        if example.guessed:
            answers = ", ".join(f"part {p} gives {as_text(a)}" for p, a in example.answers.items())
            listener.note(f"Unconfirmed: its input is {size_of(example.text)}; {answers}.")
        if taken is not None and (missing := set(example.params) - taken):
            listener.note(f"One needs {', '.join(sorted(missing))}; see the comment in that file.")


def fitted(example: Example, statement: Statement, state: PuzzleState) -> Example:
    """With the likeliest block that is like the real input, or that the part before has taken."""
    part, page = min(example.answers), statement.candidates
    if not example.guessed or sum(part in each.answers for each in statement.examples) > 1:
        return example
    earlier = (each.text for each in read_examples(state.entry) if part - 1 in each.answers)
    before = [text for text in earlier if text in page[part].inputs]
    goes_on = before and example.text not in before and example.text in page[part - 1].inputs[:1]
    texts = [before[0] if goes_on else example.text, *before, *page[part].inputs]
    return example._replace(text=like_the_input(texts, state, part)[0])


def pick_examples(
    state: PuzzleState, statement: Statement, listener: Listener, picker: Picker
) -> None:
    if statement.signature:
        raise AocError("A TopCoder statement leaves nothing to pick. Leave out --pick.")
    workspace, entry, path = state.workspace, state.entry, shown(state.entry.examples_path)
    picks = {part: list(picker(part, each)) for part, each in statement.candidates.items()}
    if not any(picks.values()):
        listener.note("Nothing was picked, so nothing was changed.")
    for part, chosen in picks.items():
        for old in [e for e in read_examples(entry) if chosen and e.guessed and part in e.answers]:
            about = f"example {old.label} ({size_of(old.text)}; it gives {old.answers[part]})"
            # To pick the same input is to say what that gives.
            new = next((each for each in chosen if not is_new(each, part, [old])), None)
            if new or listener.confirm(f"Drop part {part}'s unconfirmed {about}?"):
                revise(workspace, entry, part, old, new)
            else:
                listener.note(f"Kept part {part}'s unconfirmed {about}.")
        if chosen:
            add_examples(workspace, entry, chosen)
            listener.note(f"Picked {count(len(chosen), 'example')} for part {part}, in {path}.")


def add_part(state: PuzzleState, part: int, accounts: Accounts) -> Page | None:
    """After the star before it. That is safe by now, so a failure here is only a note."""
    entry, listener = state.entry, accounts.listener
    try:
        account = accounts.of(state)
        account.input(state, part)
        page = account.read_page(state)
        # An adopted repo is left as it is, unless the user has begun to keep examples there.
        if entry.examples_path.exists() or (entry.path.exists() and not entry.adopted):
            add_and_tell(state, site_of(entry.puzzle).statement(page), listener, [part])
    except AocError as error:
        listener.note(f"{error}\n`{state.command('new')}` gets what part {part} lacks later.")
        return None
    return page
