"""Doubts a real answer that lacks a value which the file's own main block gives the part."""

import contextlib
import re
from pathlib import Path

from aocrun.common.programs import PART_BY_NAME, Adopted, Module
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.files.text import skim_text

IN_PARAMS = "put the example's in its `params`."
DOUBTS = {
    "argument": "Line {line} passes another `{name}` than the default, which aoc has used.\n"
    f"Make the real value the default, and {IN_PARAMS}",
    "global": "Line {line} sets `{name}` for the real input, but aoc does not run the main block.\n"
    f"Make it a parameter with the real value as its default, and {IN_PARAMS}",
    "data": "Line {line} gives the part other data than `{parser}` returns, which aoc has used.\n"
    "Move that step from the main block into `{parser}` or the part.",
    "rival": "Line {line} solves the real input by `{name}`, but aoc has called `{part}`.\n"
    "Have `{part}` call `{name}`, or the main block call `{part}`.",
}


def file_with_unrun_block(result: Result) -> Path | None:
    """Return the part's file, if aoc has called the part and left out a main block."""
    solution = result.solution.for_part(result.part)
    path = solution.path
    if isinstance(solution.program, Adopted) and result.outcome.observed.guessed_call:
        outline = solution.program.file_for(result.part or 0)
        if outline["calling"]["runs_as_main"]:
            return None
        path = solution.root / outline["path"]
    elif not isinstance(solution.program, Module):
        return None
    return path if "__main__" in skim_text(path) else None


def doubt_about_main_block(real: Result) -> str | None:
    with contextlib.suppress(AocError, RecursionError):  # the file is gone, or too deep to read
        if real.outcome.answer and not real.params and (path := file_with_unrun_block(real)):
            return doubt_from_source(real, path)
    return None


def doubt_from_source(result: Result, path: Path) -> str | None:
    from aocrun.adoption.trees.main_values import MainValues
    from aocrun.adoption.trees.reach import Reach

    part, arguments = result.outcome.observed.guessed_call or (f"part{result.part}", "parse")
    parser = re.split(r"\W", arguments.lstrip("*"))[0]
    reach = Reach(skim_text(path), path, result.solution.root)
    values = MainValues(reach, part, parser, result.input.text)
    found = values.difference()
    if not found and part in values.functions:
        found = values.rival(part_functions(result), result.part or 0)
    return found and DOUBTS[found.kind].format(**found._asdict(), parser=parser, part=part)


def part_functions(result: Result) -> dict[str, int]:
    """Return the part of each function that aoc takes for one, in the result's file."""
    program = result.solution.for_part(result.part).program
    if isinstance(program, Adopted):
        return program.file_for(result.part or 0)["calling"]["functions"]
    return PART_BY_NAME
