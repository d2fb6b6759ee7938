"""`aoc examples`: brings examples from a page or a statement into a solution's file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from aocrun.core.answers import as_expected, as_text
from aocrun.core.errors import AocError
from aocrun.core.likeness import looks_like
from aocrun.core.listener import Listener
from aocrun.core.model import PAGE_SOURCE, Candidates, Example, Puzzle, Statement
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.repair import drop, size_of
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import parameters_of
from aocrun.sites import site_of
from aocrun.sites.interface import Page
from aocrun.sites.statements import read_saved
from aocrun.workspace.caches import dropped_parts, keep_candidates
from aocrun.workspace.example_edits import add_examples, confirm_examples
from aocrun.workspace.examples import read_examples

# Asks for one part's examples, and gives each one's input, parameters and answer.
Picker = Callable[[int, Candidates], Iterator[tuple[str, dict[str, Any], str]]]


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
    state: PuzzleState, statement: Statement, listener: Listener, *, asked: bool = False
) -> None:
    """An example that the user has dropped comes back only if it is `asked` for."""
    workspace, puzzle, taken = state.workspace, state.puzzle, parameters_of(state.entry.path)
    keep_candidates(workspace, puzzle, statement.candidates)
    dropped = [] if asked else dropped_parts(workspace, puzzle)
    offered = [
        each._replace(answers={p: a for p, a in each.answers.items() if p not in dropped})
        for each in like_the_input(statement, state)
    ]
    added = add_examples(workspace, state.entry, offered, taken)
    if not statement.examples:
        pick = f"{state.command('examples')} --pick"
        listener.note(f"No example was found. `{pick}` shows the page's blocks.")
    elif added or not dropped:
        listener.note(what_was_added(state, added))
    for example in added:
        if example.guessed:
            listener.note(f"Unconfirmed: {summary(example)}.")
        if taken is not None and (missing := set(example.params) - taken):
            listener.note(f"One needs {', '.join(sorted(missing))}; see the comment in that file.")


def what_was_added(state: PuzzleState, added: list[Example]) -> str:
    path = shown(state.entry.examples_path)
    if not added:
        return f"{path} has these examples already."
    return f"Added {count(len(added), 'example')} to {path}."


def summary(example: Example) -> str:
    answers = ", ".join(f"part {p} gives {as_text(a)}" for p, a in example.answers.items())
    return f"its input is {size_of(example.text)}; {answers}"


def like_the_input(statement: Statement, state: PuzzleState) -> Iterator[Example]:
    """A block that is unlike the real input gives way to the likeliest one that is like it."""
    for example in statement.examples:
        part = min(example.answers, default=1)
        if example.guessed and (real := state.input(part)):
            texts = [example.text, *statement.candidates[part].inputs]
            text = next((text for text in texts if looks_like(text, real)), example.text)
            example = example._replace(text=text)
        yield example


def pick_examples(
    state: PuzzleState, statement: Statement, listener: Listener, picker: Picker
) -> None:
    if statement.signature:
        raise AocError("A TopCoder statement leaves nothing to pick. Leave out --pick.")
    picks = [
        (part, Example(text, {part: as_expected(answer)}, params=params, source=PAGE_SOURCE))
        for part, candidates in statement.candidates.items()
        for text, params, answer in picker(part, candidates)
    ]
    if not picks:
        listener.note("Nothing was picked, so nothing was changed.")
        return
    workspace, entry = state.workspace, state.entry
    confirmed = sum(confirm_examples(workspace, entry, [(each, each)], p) for p, each in picks)
    added = add_examples(workspace, entry, [each for _, each in picks])
    if confirmed:
        listener.note(f"Confirmed {count(confirmed, 'example')} in {shown(entry.examples_path)}.")
    if added or not confirmed:
        listener.note(what_was_added(state, added))
    for rival in read_examples(entry):
        for part in sorted(rival.answers.keys() & dict(picks)) if rival.guessed else ():
            about = summary(rival._replace(answers={part: rival.answers[part]}))
            listener.note(f"There is an unconfirmed example too: {about}.")
            # Piped replies say so only by giving the same input another answer.
            corrected = (part, rival.text, rival.params) in (
                (p, e.text, e.params) for p, e in picks
            )
            if (agreed := listener.confirm("Drop it?")) or (agreed is None and corrected):
                drop(state, rival, part)
                listener.note("Dropped it.")


def add_part(state: PuzzleState, part: int, accounts: Accounts) -> Page | None:
    """After the star before it. That is safe by now, so a failure here is only a note."""
    entry, listener = state.entry, accounts.listener
    try:
        account = accounts.of(state)
        account.input(state, part)
        page = account.read_page(state)
        # An adopted repo is left as it is, unless the user has begun to keep examples there.
        if entry.examples_path.exists() or (entry.path.exists() and not entry.adopted):
            statement = site_of(entry.puzzle).statement(page)
            examples = tuple(
                each._replace(answers={part: each.answers[part]})
                for each in statement.examples
                if part in each.answers
            )
            add_and_tell(state, statement._replace(examples=examples), listener)
    except AocError as error:
        listener.note(f"{error}\n`{state.command('new')}` gets what part {part} lacks later.")
        return None
    return page
