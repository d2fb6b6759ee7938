"""Doubts a real answer that lacks a value which the file's own main block gives the part."""

import contextlib
import re

from aocrun.common.programs import Adopted, Module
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
}


def doubt_about_main_block(real: Result) -> str | None:
    if real.outcome.answer and not real.params:
        with contextlib.suppress(AocError, RecursionError):  # the file is gone, or too deep to read
            return doubt_from_source(real)
    return None


def doubt_from_source(result: Result) -> str | None:
    solution = result.solution.for_part(result.part)
    program = solution.program
    call = result.outcome.observed.guessed_call
    if isinstance(program, Module):
        path, part, parser = solution.path, f"part{result.part}", "parse"
    elif isinstance(program, Adopted) and call:
        outline = program.file_for(result.part or 0)
        if outline["calling"]["runs_as_main"]:
            return None
        path = solution.root / outline["path"]
        part, parser = call[0], re.split(r"\W", call[1].lstrip("*"))[0]
    else:
        return None
    source = skim_text(path)
    if "__main__" not in source:
        return None
    from aocrun.adoption.trees.main_values import MainValues
    from aocrun.adoption.trees.reach import Reach

    reach = Reach(source, path, solution.root)
    found = MainValues(reach, part, parser, result.input.text).difference()
    if found is None:
        return None
    return DOUBTS[found.kind].format(line=found.line, name=found.name, parser=parser)
