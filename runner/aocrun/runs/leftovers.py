"""Doubts a real answer that rests on a file, such as a cache, that a run on another input wrote.

`.aoc/leftovers.json` has the stamp of each such file. One that has changed since is not in doubt.
"""

import contextlib
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import shown
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace, find_workspace


def with_doubt_about_leftovers(result: Result) -> Result:
    """Note what the run has written, and return its result, with a doubt if it read a leftover."""
    workspace = find_workspace(result.solution.entry.root)
    try:
        before = read_record(record_path(workspace)).get("stamps")
    except AocError:  # a damaged or newer file is kept
        return result
    if not isinstance(before, dict):
        before = {}

    observed = result.outcome.observed
    written = {path for path, is_written in observed.data_files.items() if is_written}
    is_real = result.input.kind == "real"
    leftovers = leftovers_read(result, before, written) if is_real else []

    # A cache that the real run has only added to still holds the other input's work.
    tainted = written.intersection(leftovers) if is_real else written
    after = {path: then for path, then in before.items() if path not in written}
    after |= {path: stamp(path) for path in tainted}
    after = {path: then for path, then in after.items() if Path(path).is_file()}
    if after != before:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            workspace.make_state_folder()
            write_record(record_path(workspace), {"stamps": after})

    if not leftovers or not result.outcome.answer or result.status == "correct":
        return result
    doubt = (
        f"It read {shown(Path(leftovers[0]))}, which a run on another input wrote, so this answer "
        "may be for that. Delete the file, and run it again."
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


def record_path(workspace: Workspace) -> Path:
    return workspace.state / "leftovers.json"
