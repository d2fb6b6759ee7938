"""`aoc examples`: brings examples from a page or a statement into a solution's file."""

from collections.abc import Callable
from pathlib import Path

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import PARTS, Example, Solution, Statement
from aocrun.core.units import count
from aocrun.files.text import shown
from aocrun.puzzles.progress import Knowledge
from aocrun.sites.advent.examples import SOURCE, choices, expected, statement_of
from aocrun.sites.advent.page import Page
from aocrun.sites.statements import read_saved, saved_text, whole_page
from aocrun.workflows.read import fresh_page, puzzle_page
from aocrun.workflows.scaffold.stubs import parameters_of
from aocrun.workspace.examples import add_examples
from aocrun.workspace.root import Workspace

Chooser = Callable[[str, list[str], bool], str | None]
MOST_CHOICES = 12


def import_examples(
    workspace: Workspace, solution: Solution, saved: Path | None, listener: Listener
) -> None:
    if saved:
        statement = read_saved(saved)
        refuse_other_day(statement, solution, saved)
    else:
        statement = statement_of(site_page(workspace, solution, listener))
    add_and_tell(workspace, solution, statement, listener)


def site_page(workspace: Workspace, solution: Solution, listener: Listener) -> Page:
    if solution.day is None:
        raise AocError(f"{solution.id} has no page to read. Give its statement with --from FILE.")
    return puzzle_page(Knowledge(workspace), solution, listener)


def refuse_other_day(statement: Statement, solution: Solution, saved: Path | None) -> None:
    if (
        saved
        and solution.day
        and (statement.signature or statement.day not in (None, solution.day))
    ):
        raise AocError(
            f"{shown(saved)} is {statement.day or 'a TopCoder statement'}, not {solution.day}. "
            "Name the puzzle that it belongs to."
        )


def add_and_tell(
    workspace: Workspace,
    solution: Solution,
    statement: Statement,
    listener: Listener,
    *,
    picked: bool = False,
) -> None:
    taken = parameters_of(solution)
    added = add_examples(workspace, solution, statement.examples, taken, replace_guesses=picked)
    path = shown(solution.examples_path)
    if not statement.examples:
        listener.note("No example was found. `aoc examples --pick` shows the page's blocks.")
    elif not added:
        listener.note(f"{path} has these examples already.")
    else:
        listener.note(f"Added {count(len(added), 'example')} to {path}.")
    for example in added:
        if example.guessed:
            lines = example.text.split("\n")
            answers = ", ".join(f"part {p} gives {as_text(a)}" for p, a in example.answers.items())
            listener.note(
                f"Guessed: {count(len(lines), 'line')} from {lines[0][:30]!r}; {answers}."
            )
        if taken is not None and (missing := set(example.params) - taken):
            listener.note(f"One needs {', '.join(sorted(missing))}; see the comment in that file.")


def pick_examples(
    workspace: Workspace,
    solution: Solution,
    saved: Path | None,
    listener: Listener,
    choose: Chooser,
) -> None:
    if saved:
        statement = read_saved(saved)
        refuse_other_day(statement, solution, saved)
        if statement.signature:
            raise AocError("A TopCoder statement leaves nothing to pick. Leave out --pick.")
    page = whole_page(saved_text(saved)) if saved else site_page(workspace, solution, listener)
    examples: list[Example] = []
    for part in PARTS:
        blocks, values = choices(page, part)
        text = blocks and choose(f"Which is part {part}'s input?", blocks[:MOST_CHOICES], False)
        answer = text and choose(f"What does part {part} give for it?", values[:MOST_CHOICES], True)
        if text and answer:
            earlier = examples.pop().answers if examples and examples[-1].text == text else {}
            examples.append(Example(text, {**earlier, part: expected(answer)}, source=SOURCE))
    if examples:
        add_and_tell(workspace, solution, Statement("", tuple(examples)), listener, picked=True)
    else:
        listener.note("Nothing was picked, so nothing was changed.")


def add_part_two(workspace: Workspace, solution: Solution, listener: Listener) -> Page | None:
    """After the first star. The star is safe by now, so a failure here is only a note."""
    try:
        page = fresh_page(Knowledge(workspace), solution, listener)
        # An adopted repo is left as it is, unless the user has begun to keep examples there.
        if solution.examples_path.exists() or (solution.path.exists() and solution.shape is None):
            examples = tuple(
                each._replace(answers={2: each.answers[2]})
                for each in statement_of(page).examples
                if 2 in each.answers
            )
            add_and_tell(workspace, solution, Statement("", examples), listener)
    except AocError as error:
        listener.note(f"{error}\n`aoc examples` adds part 2's example later.")
        return None
    return page
