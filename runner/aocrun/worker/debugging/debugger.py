"""Adapts pdb to a job: it has streams of its own, and shows none of the worker's frames."""

from __future__ import annotations

import pdb
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType
from typing import Any

from aocrun.common.paths import PACKAGE, lies_in, users_path


class Debugger(pdb.Pdb):
    """Is the base of the pdb on a terminal, and of the one that the runner relays."""

    root: str
    is_breaking_in = False  # it waits for the next of the user's own lines

    def own_streams(self) -> AbstractContextManager[None]:
        """Return a context in which the standard streams lead to the user."""
        raise NotImplementedError

    def break_in(self, frame: FrameType) -> None:
        """Open at the next line of the user's own code, and not inside a library."""
        self.is_breaking_in = True
        self.set_trace(frame)

    def interaction(self, *where: Any) -> None:
        # The solution's streams hold its input, and what it prints may be read as its answer.
        self.is_breaking_in = False
        with self.own_streams():
            super().interaction(*where)

    def stop_here(self, frame: FrameType) -> bool:
        if not super().stop_here(frame):
            return False
        if self.is_breaking_in:
            return is_users_frame(frame, self.root)
        return not works_for_the_runner(frame, self.root)

    def get_stack(self, *where: Any) -> tuple[list[tuple[FrameType, int]], int]:
        whole, current = super().get_stack(*where)
        shown = [
            index
            for index, (frame, _) in enumerate(whole)
            if not works_for_the_runner(frame, self.root)
        ]
        up_to_current = [index for index in shown if index <= current]
        if not up_to_current:  # pdb needs a frame to stand in
            return whole, current
        return [whole[index] for index in shown], len(up_to_current) - 1


def is_users_frame(frame: FrameType, root: str) -> bool:
    """Tell whether a frame runs the user's own code."""
    return bool(users_path(frame.f_code.co_filename, root))


def works_for_the_runner(frame: FrameType | None, root: str) -> bool:
    """Tell whether a frame is the worker's, or that of a library which the worker has called."""
    while frame and not is_users_frame(frame, root):
        if lies_in(frame.f_code.co_filename, PACKAGE):
            return True
        frame = frame.f_back
    return False


@contextmanager
def standard_streams(stdin: Any, stdout: Any, stderr: Any) -> Iterator[None]:
    """Put these in place of Python's standard streams, for the body."""
    usual = (sys.stdin, sys.stdout, sys.stderr)
    sys.stdin = stdin
    sys.stdout = stdout
    sys.stderr = stderr
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = usual
