"""Lets the processes of one workspace take turns with built programs, as two may write one file.

A turn lasts while a build runs, a command that may compile, or a program that a build could still
replace.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

from aocrun.common.programs import Building
from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.engine.builds import ON_DISK, binary_of, builds_as_it_runs
from aocrun.files.formats import read_record, write_record
from aocrun.files.text import fingerprint
from aocrun.workspace.root import Workspace

WAITING = "waiting for another aoc command's build or program"
RECORD = "last-build.json"


class Taken(AocError):
    """Another process has the turn."""


class Turns:
    """Holds one engine's turns, by the roots of their workspaces."""

    def __init__(self) -> None:
        self.locks = ExitStack()
        self.recorded: dict[Path, str | None] = {}  # the last build, where it has the turn

    def take(self, root: Path) -> bool:
        """Take the turn if it is free, and take in whether another has built since the last one."""
        if root in self.recorded:
            return True
        workspace = Workspace(root)
        try:
            self.locks.enter_context(workspace.locked("build", busy=Taken(WAITING)))
        except Taken:
            return False
        self.recorded[root] = recorded_build(workspace)
        if self.recorded[root] not in (None, name_of(ON_DISK.last_build)):
            ON_DISK.last_build = None
        return True

    def note_build(self, root: Path, build: Building) -> None:
        """Tell the others of a build before it runs, since even half of one may replace a file."""
        if self.recorded[root] != name_of(build):
            self.recorded[root] = name_of(build)
            write_record(Workspace(root).state / RECORD, {"build": name_of(build)})

    def are_held(self) -> bool:
        return bool(self.recorded)

    def end(self) -> None:
        self.recorded.clear()
        self.locks.close()


def needs_turn(solution: Solution, *, has_started: bool = False) -> bool:
    """Say whether another's build could spoil this solution's run.

    A binary that has started goes on, whatever becomes of its file. Windows would refuse the build.
    """
    if solution.build is None:
        return isinstance(solution.program, Building) or builds_as_it_runs(solution)
    return not (has_started and sys.platform != "win32" and binary_of(solution))


def recorded_build(workspace: Workspace) -> str | None:
    """Return the name of the build that any process ran last, or None if there has been none."""
    try:
        return read_record(workspace.state / RECORD).get("build")
    except AocError:
        return "unknown"  # so the program is built again, which renews the record


def name_of(build: Building | None) -> str:
    return fingerprint(repr(build))
