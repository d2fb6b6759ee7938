"""Doubts an answer that rests on a file, such as a cache, that a run on another input wrote.

Most such files are put back, by `engine/undo.py`. That leaves those of a plain run, the outputs of
a run that the user has asked for, and what another command has yet to put back.

`.aoc/leftovers.json` has the stamp of each file that a run wrote. One that has changed since is not
in doubt. It also has the fingerprint of the input and parameters, if the file holds the work of
those alone. An example has none.

Under `made_from_input` stand the files that a run wrote on its way to an answer. To read one counts
as reading that input, as `worker/adopted/feed.py` sees to.
"""

import contextlib
import os
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.common.stamps import stamp, stamp_with_input
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import fingerprint, shown
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace, find_workspace


class Tables(NamedTuple):
    """The record's tables, each by the path of a written file."""

    stamps: dict[str, str]
    inputs: dict[str, str]
    made_from_input: dict[str, str]


def with_doubt_about_leftovers(result: Result) -> Result:
    """Note what the run has written, and return its result, with a doubt if it read a leftover."""
    workspace = find_workspace(result.solution.entry.root)
    try:
        record = read_record(record_path(workspace))
    except AocError:  # a damaged or newer file is kept
        return result
    before = Tables(*(table_in(record, name) for name in Tables._fields))

    leftovers = leftovers_read(result, before)
    after = without_lost_files(with_files_of(result, before, leftovers))
    if after != before:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            workspace.make_state_folder()
            write_record(record_path(workspace), after._asdict())

    if not result.outcome.answer or result.status == "correct":
        return result
    if lent := result.outcome.observed.lent_files:
        doubt = (
            f"It read {shown(Path(lent[0]))} while another aoc command had a different input's "
            "data in it, so this answer may be for that. Run it again once that command is idle."
        )
    elif leftovers:
        doubt = (
            f"It read {shown(Path(leftovers[0]))}, which a run on another input wrote, or one with "
            "other parameters, so this answer may be for that. Delete the file, and have the code "
            "name it after its input's contents."
        )
    else:
        return result
    return result._replace(outcome=with_note(result.outcome, doubt))


def with_files_of(result: Result, tables: Tables, leftovers: list[str]) -> Tables:
    """Return the tables with the files that this run has written."""
    written = result.outcome.observed.written_files
    stamps = tables.stamps | {path: stamp(path) for path in written}
    inputs = {path: key for path, key in tables.inputs.items() if path not in written}
    made = dict(tables.made_from_input)
    if result.input.kind == "example":
        return Tables(stamps, inputs, made)

    # A cache that this run has only added to still holds the other input's work.
    inputs |= dict.fromkeys(written.difference(leftovers), run_key(result))
    answer = result.outcome.answer
    if answer and not answer.warnings and not leftovers and not result.params:
        made |= {path: stamp_with_input(path, result.input.text) for path in written}
    return Tables(stamps, inputs, made)


def run_key(result: Result) -> str:
    """Return the fingerprint of the run's input, with its parameters if it has any."""
    params = repr(sorted(result.params.items())) if result.params else ""
    return fingerprint(result.input.text + params)


def without_lost_files(tables: Tables) -> Tables:
    present = {path for path in tables.stamps if os.path.isfile(path)}
    kept = []
    for table in tables:
        kept.append({path: value for path, value in table.items() if path in present})
    return Tables(*kept)


def leftovers_read(result: Result, tables: Tables) -> list[str]:
    """Return the files that a real run found as a run on another input had left them."""
    if result.input.kind == "example":
        return []
    observed = result.outcome.observed
    own = run_key(result)
    leftovers = []
    for path in observed.found_files:
        if path not in tables.stamps or tables.inputs.get(path) == own:
            continue
        may_be_as_left = path in observed.written_files or stamp(path) == tables.stamps[path]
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
