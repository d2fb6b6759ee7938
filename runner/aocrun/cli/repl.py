"""`aoc repl`: opens a Python prompt on a solution."""

from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import given_input, limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.workspace.root import find_workspace


def repl_command(
    puzzle: options.Puzzle = None,
    example: Annotated[bool, flag("--example", "Use the first example.")] = False,
    name: options.ExampleName = None,
    input_file: Annotated[str | None, value("--input", "FILE", "Use this input.")] = None,
    part: Annotated[
        int | None, value("--part", "N", "Use this part's input or example.", min=1, max=3)
    ] = None,
) -> int:
    """Open a Python prompt with the input and your functions.

    \b
    aoc repl
    aoc repl 2022 18 --example
    echo 'len(data)' | aoc repl 2022 18
    """
    from aocrun.workflows.repl import repl

    example = example or name is not None
    if example and input_file is not None:
        raise AocError("--input cannot go with --example or -k. Give one of them.")
    if input_file == "-":
        raise AocError("The prompt reads standard input itself. Give --input a file.")

    workspace = find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    selection = Selection([solution], named=True)
    choices = Choices(part, limits_of(workspace, timeout=None, memory=None), example=name)
    given = given_input(input_file, selection)
    return repl(workspace, selection, choices, SCREEN, given=given, example=example)
