"""Knows whether a built program is still its own, since two builds may write the same file.

It is, if its build was the last to run. It also is if it is one binary file, which no other build's
command has started, and which is as its build left it.
"""

import os
import sys

from aocrun.common.binaries import is_binary
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.programs import INPUT_MARK, PART_MARK, Building, Command
from aocrun.common.stamps import stamp
from aocrun.core.model import Solution


class BuiltPrograms:
    """Remembers which build's work is on the disk."""

    def __init__(self) -> None:
        self.last_build: Building | None = None
        self.binaries: dict[str, tuple[Building, str]] = {}  # by path: its build and its stamp

    def note_build(self, build: Building) -> None:
        """Take in that this build is about to run."""
        self.last_build = build
        self.binaries = {path: made for path, made in self.binaries.items() if made[0] != build}

    def note_run(self, solution: Solution) -> None:
        """Take in that this solution's program, which is in place, is about to run."""
        path = binary_of(solution)
        if not path or not solution.build:
            return
        build = solution.build.program
        if path not in self.binaries or self.binaries[path][0] != build:
            self.binaries[path] = (build, stamp(path))

    def needs_build(self, solution: Solution) -> bool:
        """Say whether the solution's build has to run before its program can."""
        build = solution.build
        if build is None:
            return False
        if build.outcome is None:
            return True
        if build.outcome.failure or build.program == self.last_build:
            return False
        path = binary_of(solution)
        if not path or not os.path.exists(path):
            return True
        return self.binaries.get(path) != (build.program, stamp(path))


ON_DISK = BuiltPrograms()  # one for all engines, as they build in the same folders


def may_spoil(to_build: Solution, running: Solution) -> bool:
    """Say whether building one solution could replace the program that another is running."""
    if running.build is None:
        return False
    binary = binary_of(to_build)
    running_binary = binary_of(running)
    if not binary or not running_binary or not os.path.exists(running_binary):
        return True
    return binary == running_binary


def may_compile(solution: Solution) -> bool:
    """Say whether its command is a script or a launcher for a compiled language."""
    command = solution.program
    if not isinstance(command, Command):
        return False
    is_compiled = any(source.endswith(COMPILED_ENDINGS) for source in command.sources.values())
    return is_compiled and not binary_of(solution)


def builds_as_it_runs(solution: Solution) -> bool:
    """Say whether its command may do a build's work, and so write the same file as another's."""
    return solution.build is None and may_compile(solution)


def binary_of(solution: Solution) -> str | None:
    """Return the path of the file that its command starts, unless that may be a mere launcher.

    The file need not exist yet. A script, or a program on PATH, could run anything.
    """
    command = solution.program
    if not isinstance(command, Command):
        return None
    names = {words[0] for words in (command.words, *command.words_by_part.values())}
    name = names.pop()
    varies = bool(names) or any(mark in command.cwd + name for mark in (PART_MARK, INPUT_MARK))
    if varies or not os.path.dirname(name):
        return None
    path = os.path.realpath(solution.root / command.cwd / name)
    if sys.platform == "win32" and not os.path.splitext(path)[1]:
        path += ".exe"
    if os.path.exists(path) and not is_binary(path):
        return None
    return path
