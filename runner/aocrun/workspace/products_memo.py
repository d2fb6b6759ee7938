"""Remembers how the files of real runs begin, so that each is still known once moved or copied."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.core.errors import AocError
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import fingerprint
from aocrun.workspace.root import Workspace

MEMO = "products.json"
START = 1000  # bytes; only the start, since a saved output grows after aoc has looked at it
MOST_KEPT = 500


def note_products(workspace: Workspace, paths: Iterable[Path], input_key: str) -> None:
    before = read_products(workspace)
    after = before | {key: input_key for key in map(key_of_start, paths) if key}
    if after != before:
        latest = dict(list(after.items())[-MOST_KEPT:])
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            write_record(workspace.make_state_folder() / MEMO, {"starts": latest})


def known_products(workspace: Workspace, paths: Iterable[Path]) -> dict[Path, str]:
    """Return the files that begin as a product did, each with the fingerprint of its input."""
    starts = read_products(workspace)
    keys = {path: key_of_start(path) for path in paths} if starts else {}
    return {path: starts[key] for path, key in keys.items() if key in starts}


def key_of_start(path: Path) -> str:
    """Return nothing for a short file, which another may equal by chance."""
    start = contents(str(path), START)
    return fingerprint(start.hex()) if len(start) == START else ""


def read_products(workspace: Workspace) -> dict[str, str]:
    """Return what was noted. A damaged memo is begun afresh."""
    try:
        starts = read_record(workspace.state / MEMO)["starts"]
        return {str(key): str(input_key) for key, input_key in starts.items()}
    except (AocError, AttributeError, KeyError, TypeError):
        return {}
