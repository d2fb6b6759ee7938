"""`aoc examples`: brings examples from a page or a statement into a solution's file."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import PARTS, Candidates, Example, Puzzle, Statement
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.repair import like_the_input, size_of
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import parameters_of
from aocrun.sites import site_of
from aocrun.sites.interface import Page
from aocrun.sites.statements import read_saved
from aocrun.workspace.caches import candidates_seen, note_candidates
from aocrun.workspace.example_edits import add_examples, is_new, revise
from aocrun.workspace.examples import read_examples

Picker = Callable[[int, Candidates], Iterator[Example]]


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
