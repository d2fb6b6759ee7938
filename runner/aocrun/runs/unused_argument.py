"""Doubts a real answer for what its part was given: text that it left unused, or too little."""

import os
from pathlib import Path

from aocrun.common.names import DATA_FILE, NO_INPUT
from aocrun.common.programs import Module
from aocrun.core.model import Job, Result
from aocrun.engine.left_files import recorded_files, tables_for
from aocrun.engine.plan import with_note
from aocrun.files.text import shown
from aocrun.runs.main_values import doubt_about_main_block
from aocrun.workspace.inputs import text_if_input


def with_doubt_about_argument(result: Result) -> Result:
    if result.input.kind != "real" or result.status != "unverified":
        return result
    doubt = doubt_about_argument(result, result.input.text) or doubt_about_main_block(result)
    return result._replace(outcome=with_note(result.outcome, doubt)) if doubt else result


def doubt_about_argument(real: Result, real_input: str | None) -> str | None:
    """Return a sentence if a module left its text, and read data of which none is the input."""
    observed = real.outcome.observed
    if not observed.left_text or not isinstance(real.solution.program, Module):
        return None
    read = [Path(path) for path, is_written in observed.data_files.items() if not is_written]
    if real_input in map(text_if_input, read):
        return None
    # What a run wrote is its work, and `leftovers.py` judges that.
    runs_work = recorded_files(real.outcome, tables_for(Job(real.solution, real.part)))
    for path in read:
        if str(path) in runs_work or not may_be_an_input(path):
            continue
        return (
            f"It leaves its argument unused, and reads {shown(path)}, not your input.\n"
            "The input's text is the argument of `parse`, or else of each part."
        )
    return None


def may_be_an_input(path: Path) -> bool:
    return (
        os.path.isfile(path)
        and bool(DATA_FILE.fullmatch(path.name))
        and not NO_INPUT.search(path.name)
    )
