"""`aoc examples`: brings examples from a page or a statement into a solution's file."""

from collections.abc import Callable
from pathlib import Path

from aocrun.core.answers import as_expected, as_text
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import PAGE_SOURCE, Example, Puzzle, Statement
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import parameters_of
from aocrun.sites import site_of
from aocrun.sites.interface import Page
from aocrun.sites.statements import read_saved
from aocrun.workspace.example_edits import add_examples

Chooser = Callable[[str, list[str], bool], str | None]
MOST_CHOICES = 12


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
    state: PuzzleState, statement: Statement, listener: Listener, *, picked: bool = False
) -> None:
    entry, taken = state.entry, parameters_of(state.entry.path)
    added = add_examples(state.workspace, entry, statement.examples, taken, replace_guesses=picked)
    path = shown(entry.examples_path)
    if not statement.examples:
        pick = f"{state.command('examples')} --pick"
        listener.note(f"No example was found. `{pick}` shows the page's blocks.")
    elif not added:
        listener.note(f"{path} has these examples already.")
    else:
        listener.note(f"Added {count(len(added), 'example')} to {path}.")
    for example in added:
        if example.guessed:
            lines = example.text.split("\n")
            answers = ", ".join(f"part {p} gives {as_text(a)}" for p, a in example.answers.items())
            size = count(len(lines), "line")
            listener.note(f"Guessed: its input is {size}, starting {lines[0][:30]!r}; {answers}.")
        if taken is not None and (missing := set(example.params) - taken):
            listener.note(f"One needs {', '.join(sorted(missing))}; see the comment in that file.")


def pick_examples(
    state: PuzzleState, statement: Statement, listener: Listener, choose: Chooser
) -> None:
    if statement.signature:
        raise AocError("A TopCoder statement leaves nothing to pick. Leave out --pick.")
    examples: list[Example] = []
    for part, (blocks, values) in statement.candidates.items():
        text = blocks and choose(f"Which is part {part}'s input?", blocks[:MOST_CHOICES], False)
        answer = text and choose(f"What does part {part} give for it?", values[:MOST_CHOICES], True)
        if text and answer:
            earlier = examples.pop().answers if examples and examples[-1].text == text else {}
            examples.append(
                Example(text, {**earlier, part: as_expected(answer)}, source=PAGE_SOURCE)
            )
    if examples:
        add_and_tell(state, Statement("", tuple(examples)), listener, picked=True)
    else:
        listener.note("Nothing was picked, so nothing was changed.")


def add_part(state: PuzzleState, part: int, accounts: Accounts) -> Page | None:
    """After the star before it. That is safe by now, so a failure here is only a note."""
    entry, listener = state.entry, accounts.listener
    try:
        account = accounts.of(state)
        account.input(state, part)
        page = account.read_page(state)
        # An adopted repo is left as it is, unless the user has begun to keep examples there.
        if entry.examples_path.exists() or (entry.path.exists() and not entry.adopted):
            examples = tuple(
                each._replace(answers={part: each.answers[part]})
                for each in site_of(entry.puzzle).statement(page).examples
                if part in each.answers
            )
            add_and_tell(state, Statement("", examples), listener)
    except AocError as error:
        listener.note(f"{error}\n`{state.command('new')}` gets what part {part} lacks later.")
        return None
    return page
