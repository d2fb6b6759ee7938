"""Lets pytest's processes take turns with built programs, since two builds may write one file."""

import contextlib
from collections.abc import Iterator

from aocrun.core.model import Solution
from aocrun.engine.builds import ON_DISK
from aocrun.files.formats import read_record, write_record
from aocrun.files.storage import locked
from aocrun.files.text import fingerprint
from aocrun.workspace.root import Workspace


@contextlib.contextmanager
def turn_to_build(workspace: Workspace, solution: Solution) -> Iterator[None]:
    """Keep the others from building, and take in whether one has built since the last turn."""
    if not any(program.build for program in (solution, *solution.program_variants.values())):
        yield
        return

    state = workspace.make_state_folder()
    record = state / "last-build.json"
    with locked(state / "build.lock", patient=True):
        if record.exists() and read_record(record).get("build") != last_build():
            ON_DISK.last_build = None
        try:
            yield
        finally:
            if ON_DISK.last_build:
                write_record(record, {"build": last_build()})


def last_build() -> str:
    """Return a short name for the build that this process ran last."""
    return fingerprint(repr(ON_DISK.last_build))
