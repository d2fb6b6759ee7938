"""Finds signs that an answer did not come from the real input.

They are looked for only if the solution left the text that it was handed.

1. A module read a data file that it did not write, and none that holds the input.
2. A program was not seen to read the input, and its binary does not hold it.
3. An adopted file read no input or overwrote it, and its code does not hold this one.
"""

from aocrun.common.binaries import surely_holds_text
from aocrun.common.programs import NOT_IN_ITS_CODE, OVERWRITTEN, Adopted, Command
from aocrun.core.model import Result
from aocrun.engine.builds import binary_of
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.unused_argument import doubt_about_argument


def other_origin(state: PuzzleState, real: Result) -> str | None:
    """Return a sentence on where else the answer seems to come from, or None."""
    assert real.part
    if not real.outcome.observed.left_text:
        return None
    if isinstance(real.solution.program, Command):
        return origin_for_program(state, real)
    if isinstance(real.solution.program, Adopted):
        line = real.solution.program.file_for(real.part)["input"]["overwritten_at"]
        return OVERWRITTEN.format(line=line) if line else NOT_IN_ITS_CODE
    return doubt_about_argument(real, state.input(real.part))


def origin_for_program(state: PuzzleState, real: Result) -> str | None:
    """Return the doubt about a program that was not seen to read the input."""
    assert real.part
    if real.outcome.observed.own_failure:  # which is put to the user, and may say just this
        return None
    binary = binary_of(real.solution.for_part(real.part))
    text = state.input(real.part) or ""
    if binary and surely_holds_text(binary, text):
        return None
    return (
        f"Nothing shows that it read {shown(state.input_path(real.part))}.\n"
        "Have it read standard input, or the file that {input} passes in `command`."
    )
