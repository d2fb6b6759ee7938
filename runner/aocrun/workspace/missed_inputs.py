"""Notices that an input has left its place, and so perhaps the rule that kept it from git."""

import contextlib
import os

from aocrun.core.errors import AocError
from aocrun.files.formats import read_record, write_record
from aocrun.workspace.known_inputs import read_seen
from aocrun.workspace.root import Workspace

MEMO = "missed-inputs.json"


def vacated_places(workspace: Workspace) -> list[str]:
    """Return the places where an input was seen, and that have no file now."""
    return sorted(place for place in read_seen(workspace) if not os.path.exists(place))


def read_missed(workspace: Workspace) -> object:
    """Return the places that were vacant at the last search. A damaged memo is begun afresh."""
    try:
        return read_record(workspace.state / MEMO).get("places", [])
    except AocError:
        return []


def write_missed(workspace: Workspace, places: list[str]) -> None:
    with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
        write_record(workspace.make_state_folder() / MEMO, {"places": places})
