"""Finds signs that an answer did not come from the real input.

They are looked for only if the solution left the text that it was handed.

1. A module read a data file that it did not write, and none that holds the input.
2. A program was not seen to read the input, and its binary does not hold it.
3. An adopted file read no input or overwrote it, and its code does not hold this one.

It also tells where the same answer for another text would be no such sign.
"""

import re
from pathlib import Path

from aocrun.common.binaries import surely_holds_text
from aocrun.common.names import EXAMPLE
from aocrun.common.other_days import MAY_BE_ANOTHER_DAYS
from aocrun.common.programs import NOT_IN_ITS_CODE, OVERWRITTEN, Adopted, Command
from aocrun.core.model import Result
from aocrun.engine.builds import binary_of
from aocrun.engine.code_versions import files_that_ran
from aocrun.files.text import shown, skim_text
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


def signs_of_another_day(real: Result) -> list[str]:
    """Return the run's doubts that the answer rests on another day's input or code."""
    warnings = real.outcome.answer.warnings if real.outcome.answer else ()
    return [warning for warning in warnings if MAY_BE_ANOTHER_DAYS in warning]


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


def could_change(state: PuzzleState, real: Result) -> bool:
    """Say whether a right answer would change with the text that this code is handed."""
    assert real.part
    assert real.outcome.answer
    answer = real.outcome.answer.text.strip()
    if answer in ("0", "True", "False"):  # what no data gives too, and it has its own question
        return False
    if real.outcome.observed.was_debugged:
        return False
    paths = map(Path, files_that_ran(real.solution.for_part(real.part), None, real.outcome))
    code = "\n".join(skim_text(path) for path in paths if path.is_file())
    if spells_out(code, answer):
        return False  # it was worked out by hand, and is as good as typed
    text = state.input(real.part) or ""
    words = set(re.findall(r"\w+", text)) or set(text.split())
    return not all(word in code for word in words)  # or else the input itself is pasted in


def spells_out(code: str, answer: str) -> bool:
    """Say whether the code returns or prints the answer as it stands."""
    words = r"\W+".join(re.findall(r"\w+", answer))
    statement = rf"\b(return|else|print\w*|echo|log)\W+(part ?\d\W+)?{words}\W*(#.*| if .*)?$"
    return re.search(statement, code, re.MULTILINE | re.IGNORECASE) is not None


def may_rest_on_a_file(other: Result) -> bool:
    """Say whether a run may have had a cache, or the real input from its file."""
    observed = other.outcome.observed
    if observed.left_text and isinstance(other.solution.program, Command):
        return True  # its reads may be unseen
    return not all(EXAMPLE.search(Path(path).name) for path in observed.found_files)
