"""`aoc examples`: adds the examples of a page or a statement, or those that the user picks."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.likeness import alike, cannot_stand_for, in_one_line_like, laid_out_like
from aocrun.core.listener import Listener
from aocrun.core.model import PARTS, Candidates, Example, Puzzle, Statement
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.state import PuzzleState
from aocrun.puzzles.stubs import parameters_of
from aocrun.sites.statements import read_saved
from aocrun.workspace.caches import candidates_seen, note_candidates
from aocrun.workspace.example_edits import add_examples, is_new, revise
from aocrun.workspace.examples import read_examples

Picker = Callable[[int, Candidates], Iterator[Example]]  # asks the user for one part's examples


def statement_for(state: PuzzleState, saved: Path | None, listener: Listener) -> Statement:
    """Return the statement in the saved file, or else the one on the puzzle's page."""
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
    if not puzzle.site:
        return  # a solution of no site may take any statement
    if statement.signature or statement.puzzle not in (None, puzzle):
        what = statement.puzzle.label if statement.puzzle else "a TopCoder statement"
        raise AocError(
            f"{shown(saved)} is {what}, not {puzzle.label}. Name the puzzle that it belongs to."
        )


def add_and_tell(
    state: PuzzleState, statement: Statement, listener: Listener, parts: Collection[int] = ()
) -> None:
    """Add the statement's examples, and say what was added.

    Unless `parts` are named, each part gets its examples once, so that a dropped one stays away.
    """
    entry = state.entry
    parameters = parameters_of(entry.path)  # None if it takes any
    offered = examples_for(parts or parts_not_yet_offered(state), statement, state)
    added = add_examples(state.workspace, entry, offered, parameters)
    note_candidates(state.workspace, state.puzzle, statement.candidates)

    path = shown(entry.examples_path)
    on_the_page = offered or (not parts and examples_for(PARTS, statement, state))
    if not on_the_page:
        pick = f"{state.command('examples')} --pick"
        listener.note(f"No example was found. `{pick}` shows the page's blocks.")
    elif not added:
        listener.note(f"These examples were added to {path} already.")
    else:
        listener.note(f"Added {count(len(added), 'example')} to {path}.")

    for example in added:
        if example.guessed:
            listener.note(describe_unconfirmed(example))
        if parameters is None:
            continue
        if missing := sorted(set(example.params) - parameters):
            listener.note(f"One needs {', '.join(missing)}; see the comment in that file.")


def parts_not_yet_offered(state: PuzzleState) -> set[int]:
    if not state.entry.examples_path.exists():
        return set(PARTS)
    return set(PARTS) - set(candidates_seen(state.workspace, state.puzzle))


def examples_for(parts: Collection[int], statement: Statement, state: PuzzleState) -> list[Example]:
    """Return the statement's examples, with the answers of these parts alone."""
    examples = []
    for example in statement.examples:
        answers = {part: answer for part, answer in example.answers.items() if part in parts}
        if not answers:
            continue
        if fitted := with_likeliest_input(example._replace(answers=answers), statement, state):
            examples.append(fitted)
    return examples


def with_likeliest_input(
    example: Example, statement: Statement, state: PuzzleState
) -> Example | None:
    """Return a part's only, guessed example with the first of these that is like the real input.

    1. The guessed block. If it only repeats a guess for the part before that has since been
       replaced, its replacement comes first.
    2. The blocks that the part before has taken.
    3. The page's other blocks.
    4. A list of numbers, laid out as the real input is.

    An input that is paired with its answer stays. Return None if it cannot stand for the real one.
    """
    part = min(example.answers)
    examples_of_part = [other for other in statement.examples if part in other.answers]
    if not example.guessed or len(examples_of_part) > 1:
        return example

    real = real_input(state, part)
    is_paired = part in statement.paired
    inputs = possible_inputs(example, statement, state)
    text = example.text
    if not is_paired or text.isdigit():  # a listed number may be a parameter, as a count of steps
        text = alike(inputs, real)[0]
    elif "," not in text:  # its lines may have been the items of a list
        text = in_one_line_like(text, real)
    if not real or not cannot_stand_for(text, real, has_own_answer=is_paired):
        return example._replace(text=text)
    numbers = None if is_paired else laid_out_like(inputs, real)
    return example._replace(text=numbers) if numbers else None


def possible_inputs(example: Example, statement: Statement, state: PuzzleState) -> list[str]:
    part = min(example.answers)
    taken_before = [
        earlier.text
        for earlier in read_examples(state.entry)
        if part - 1 in earlier.answers and earlier.text in statement.candidates[part].inputs
    ]
    first_choice = example.text
    if taken_before and example.text not in taken_before:
        guess_for_part_before = statement.candidates[part - 1].inputs[:1]
        if example.text in guess_for_part_before:
            first_choice = taken_before[0]

    return [first_choice, *taken_before, *statement.candidates[part].inputs]


def describe_unconfirmed(example: Example) -> str:
    answers = [f"part {part} gives {as_text(answer)}" for part, answer in example.answers.items()]
    return f"Unconfirmed: its input is {size_of(example.text)}; {', '.join(answers)}."


def pick_examples(
    state: PuzzleState, statement: Statement, listener: Listener, picker: Picker
) -> None:
    """Let the user pick each part's examples. Nothing is written until all are picked."""
    if statement.signature:
        raise AocError("A TopCoder statement leaves nothing to pick. Leave out --pick.")

    picks = {}
    for part, candidates in statement.candidates.items():
        if picked := list(picker(part, candidates)):
            picks[part] = picked
    if not picks:
        listener.note("Nothing was picked, so nothing was changed.")

    path = shown(state.entry.examples_path)
    for part, picked in picks.items():
        settle_unconfirmed(state, part, picked, listener)
        add_examples(state.workspace, state.entry, picked)
        listener.note(f"Picked {count(len(picked), 'example')} for part {part}, in {path}.")


def settle_unconfirmed(
    state: PuzzleState, part: int, picked: list[Example], listener: Listener
) -> None:
    """Replace each of the part's unconfirmed examples that was picked, and ask about the rest."""
    for old in read_examples(state.entry):
        if not old.guessed or part not in old.answers:
            continue
        details = f"{size_of(old.text)}; it gives {old.answers[part]}"
        about = f"part {part}'s unconfirmed example {old.label} ({details})"
        # To pick the same input is to say what that gives.
        with_same_input = [example for example in picked if not is_new(example, part, [old])]
        if with_same_input:
            revise(state.workspace, state.entry, part, old, with_same_input[0])
        elif listener.confirm(f"Drop {about}?"):
            revise(state.workspace, state.entry, part, old, None)
        else:
            listener.note(f"Kept {about}.")


def real_input(state: PuzzleState, part: int) -> str:
    """Return the part's real input, or an empty text if it is not at hand."""
    with contextlib.suppress(AocError):  # running it says what is wrong with the input
        return state.input(part) or ""
    return ""


def size_of(text: str) -> str:
    lines = text.split("\n")
    return f"{count(len(lines), 'line')}, starting {lines[0][:30]!r}"
