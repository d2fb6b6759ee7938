"""Doubts an answer that rests on a file, such as a cache, that a run on another input wrote.

`.aoc/leftovers.json` has the stamp of each file that a run wrote. One that has changed since is not
in doubt. It also has the fingerprint of the input, if the file holds the work of that one alone.
An example has none, since it may differ from the real input only by its parameters.

Under `made_from_input` stand the files that a run wrote on its way to an answer. To read one counts
as reading that input, as `worker/adopted/feed.py` sees to.
"""

import contextlib
from pathlib import Path
from typing import Any

from aocrun.common.stamps import stamp, stamp_with_input
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import fingerprint, shown
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace, find_workspace


def with_doubt_about_leftovers(result: Result) -> Result:
    """Note what the run has written, and return its result, with a doubt if it read a leftover."""
    workspace = find_workspace(result.solution.entry.root)
    try:
        record = read_record(record_path(workspace))
    except AocError:  # a damaged or newer file is kept
        return result
    stamps = table_in(record, "stamps")
    inputs = table_in(record, "inputs")
    made = table_in(record, "made_from_input")

    observed = result.outcome.observed
    written = {path for path, is_written in observed.data_files.items() if is_written}
    new_inputs = {path: key for path, key in inputs.items() if path not in written}
    new_made = dict(made)
    leftovers = []
    if result.input.kind != "example":
        own = fingerprint(result.input.text)
        of_others = {path: then for path, then in stamps.items() if inputs.get(path) != own}
        leftovers = leftovers_read(result, of_others, written)
        # A cache that this run has only added to still holds the other input's work.
        new_inputs |= dict.fromkeys(written.difference(leftovers), own)
        if result.outcome.answer and not result.outcome.answer.warnings and not leftovers:
            new_made |= {path: stamp_with_input(path, result.input.text) for path in written}

    new_stamps = stamps | {path: stamp(path) for path in written}
    new_stamps = {path: then for path, then in new_stamps.items() if Path(path).is_file()}
    new_inputs = {path: key for path, key in new_inputs.items() if path in new_stamps}
    new_made = {path: then for path, then in new_made.items() if path in new_stamps}
    if (new_stamps, new_inputs, new_made) != (stamps, inputs, made):
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            workspace.make_state_folder()
            tables = {"stamps": new_stamps, "inputs": new_inputs, "made_from_input": new_made}
            write_record(record_path(workspace), tables)

    if not leftovers or not result.outcome.answer or result.status == "correct":
        return result
    doubt = (
        f"It read {shown(Path(leftovers[0]))}, which a run on another input wrote, so this answer "
        "may be for that. Delete the file, and have the code name it after its input's contents."
    )
    return result._replace(outcome=with_note(result.outcome, doubt))


def leftovers_read(result: Result, stamps: dict[str, str], written: set[str]) -> list[str]:
    """Return the files that the run found as a run on another input had left them."""
    leftovers = []
    for path in result.outcome.observed.found_files:
        if path not in stamps:
            continue
        may_be_as_left = path in written or stamp(path) == stamps[path]
        # A helper may have downloaded the real input during a run on an example.
        if may_be_as_left and text_if_input(Path(path)) != result.input.text:
            leftovers.append(path)
    return leftovers


def table_in(record: dict[str, Any], name: str) -> dict[str, str]:
    """Return one of the record's tables, or an empty one if it is absent or damaged."""
    table = record.get(name)
    return table if isinstance(table, dict) else {}


def record_path(workspace: Workspace) -> Path:
    return workspace.state / "leftovers.json"
