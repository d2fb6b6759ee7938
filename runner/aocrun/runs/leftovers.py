"""Doubts an answer that rests on a file, such as a cache, from another input or from other code.

Most such files are put back, by `engine/undo.py`. That leaves those of a plain run, the outputs of
a run that the user has asked for, and what another command has yet to put back.

`engine/left_files.py` keeps the record of them. For any other file, see `engine/unrecorded.py`.

Under `made_from_input` stand the files that a run wrote on its way to an answer. To read one counts
as reading that input, as `worker/adopted/feed.py` sees to.
"""

from pathlib import Path

from aocrun.common.programs import Command
from aocrun.common.stamps import stamp_with_input
from aocrun.core.model import Result
from aocrun.engine.code_versions import changes_since
from aocrun.engine.left_files import (
    Tables,
    is_handed_on,
    old_work_read,
    read_tables,
    run_key,
    save_tables,
)
from aocrun.engine.plan import with_note
from aocrun.engine.proofs import BRIEF_SECONDS, is_proved
from aocrun.files.text import shown
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import find_workspace


def with_doubt_about_leftovers(result: Result) -> Result:
    """Note what the run has made, and return its result, with a doubt if it read a leftover."""
    workspace = find_workspace(result.solution.entry.root)
    tables = read_tables(workspace)
    if tables is None:
        return result

    leftovers = leftovers_read(result, tables)
    old_work = old_work_read(result.solution, result.part, result.variant, result.outcome, tables)
    if not leftovers and not old_work:
        made = tables.made_from_input | files_made_from_input(result)
        save_tables(workspace, tables, tables._replace(made_from_input=made))

    if not result.outcome.answer:
        return result
    # Another input's work would not give the right answer, but the old code's would.
    is_right = result.status == "correct"
    unproved = [path for path in old_work if not is_proved(path, result, tables)]
    if (lent := result.outcome.observed.lent_files) and not is_right:
        doubt = (
            f"It read {shown(Path(lent[0]))} while another aoc command had a different input's "
            "data in it, so this answer may be for that. Run it again once that command is idle."
        )
    elif leftovers and not is_right:
        doubt = (
            f"It read {shown(Path(leftovers[0]))}, which a run on another input wrote, or one with "
            "other parameters, so this answer may be for that. Delete the file, and have the code "
            "name it after its input's contents."
        )
    elif unproved and result.input.kind != "example":
        doubt = doubt_about_old_work(unproved[0], result, tables)
    else:
        return result
    return result._replace(outcome=with_note(result.outcome, doubt))


def doubt_about_old_work(path: str, result: Result, tables: Tables) -> str:
    name = shown(Path(path))
    is_recorded = tables.is_as_left(path)
    is_unseen = isinstance(result.solution.program, Command)
    read = "may have read" if is_unseen else "read"
    version = tables.code.get(path)
    changes = changes_since(version) if is_recorded and isinstance(version, dict) else []
    if variables := [key[1:] for key in changes if key.startswith("$")]:
        return (
            f"It {read} {name}, which was written under another value of {variables[0]}, so this "
            "answer may be for that value. Delete the file."
        )
    if is_recorded and is_handed_on(path, result.part, tables):
        part = tables.handed_on[path]
        return (
            f"It read {name}, which part {part} wrote before an edit, so this answer may be the "
            f"old code's. Run part {part} again."
        )
    if is_recorded and version:
        return (
            f"It {read} {name}, which holds the work of other code, such as the solution before an "
            "edit, so this answer may be that code's. Delete the file."
        )
    from aocrun.engine.unrecorded import in_git

    if_data = "track it with `git add -f`"
    if in_git([path], result.solution.root):
        if_data = "either of them clears it"
    return (
        f"It read {name}, which no plain aoc run of this code wrote, or none that came to its end. "
        "If that holds the work of other code, this answer may be that code's. Move a cache away, "
        f"and let `aoc run` fill it anew. `aoc submit` tries without it for {BRIEF_SECONDS:g} s, "
        f"and `aoc check --real` in full. If it is data, {if_data}."
    )


def files_made_from_input(result: Result) -> dict[str, str]:
    answer = result.outcome.answer
    if not answer or answer.warnings or result.params or result.input.kind == "example":
        return {}
    written = result.outcome.observed.written_files
    return {path: stamp_with_input(path, result.input.text) for path in written}


def leftovers_read(result: Result, tables: Tables) -> list[str]:
    """Return the files that a real run found as a run on another input had left them."""
    if result.input.kind == "example":
        return []
    written = result.outcome.observed.written_files
    own = run_key(result.input.text, result.params)
    leftovers = []
    for path in result.outcome.observed.found_files:
        if path not in tables.stamps or tables.inputs.get(path) == own:
            continue
        may_be_as_left = path in written or tables.is_as_left(path)
        # A helper may have downloaded the real input during a run on an example.
        if may_be_as_left and text_if_input(Path(path)) != result.input.text:
            leftovers.append(path)
    return leftovers
