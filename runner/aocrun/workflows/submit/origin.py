"""Finds signs that an answer did not come from the real input.

They are looked for only if the solution left the text that it was handed.

1. A module read a data file that it did not write, and none that holds the input.
2. A program's source does not name the input's file. It names another data file that exists, or
   else the input lies in aoc's own folder, which the source does not name either.
"""

import os
import re
from pathlib import Path

from aocrun.common.names import DATA_FILE, NO_INPUT
from aocrun.common.programs import Command
from aocrun.core.model import Result
from aocrun.files.text import shown, skim_text
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.inputs import text_if_input

QUOTED_NAME = re.compile(r"""["'`]([\w./-]+)["'`]""")


def other_origin(state: PuzzleState, real: Result) -> str | None:
    """Return a sentence on where else the answer seems to come from, or None."""
    assert real.part
    if not real.outcome.observed.left_text:
        return None
    if isinstance(real.solution.program, Command):
        return origin_for_program(state, real, real.solution.program)

    read = [
        Path(path)
        for path, is_written in real.outcome.observed.data_files.items()
        if not is_written
    ]
    if state.input(real.part) in map(text_if_input, read):
        return None
    for path in read:
        if may_be_an_input(path):
            return (
                f"It leaves its argument unused, and reads {shown(path)}, not your input.\n"
                "The input's text is the argument of `parse`, or else of each part."
            )
    return None


def origin_for_program(state: PuzzleState, real: Result, command: Command) -> str | None:
    assert real.part
    input_path = state.input_path(real.part)
    sources = [skim_text(path) for path in real.solution.files if path.is_file()]
    code = "\n".join([*sources, *command.words, *command.env.values()])
    folder = real.solution.root / command.cwd
    named = [folder / name for name in QUOTED_NAME.findall(code)]
    others = [path for path in named if may_be_an_input(path)]
    if input_path.name in code or state.input(real.part) in map(text_if_input, others):
        return None

    is_in_aocs_folder = input_path.parent == state.workspace.inputs
    is_out_of_sight = is_in_aocs_folder and input_path.parent.name not in code
    if not others and not is_out_of_sight:
        return None
    return (
        f"It did not read standard input, and its source does not name {shown(input_path)}.\n"
        "Read standard input, pass it {input} in `command`, or set `input` to the file it opens."
    )


def may_be_an_input(path: Path) -> bool:
    return (
        os.path.isfile(path)
        and bool(DATA_FILE.fullmatch(path.name))
        and not NO_INPUT.search(path.name)
    )
