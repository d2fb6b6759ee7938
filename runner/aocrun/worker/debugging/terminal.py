"""Keeps the user's terminal for pdb and the prompt, whatever a solution does with its streams."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from aocrun.worker.debugging.debugger import standard_streams


class SavedStreams:
    """Holds the standard streams as they were when it was made."""

    def __init__(self) -> None:
        self.keyboard = os.dup(0)
        self.streams = (sys.stdin, sys.stdout, sys.stderr)
        self.is_in_use = False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Put the terminal on the standard streams for the body, and then the solution's again."""
        was_in_use = self.is_in_use
        self.is_in_use = True
        try:
            with as_descriptor_0(self.keyboard), standard_streams(*self.streams):
                yield
        finally:
            self.is_in_use = was_in_use


@contextmanager
def as_descriptor_0(descriptor: int) -> Iterator[None]:
    """Put a file on descriptor 0 for the body. Line editing works on no other."""
    try:
        usual = os.dup(0)
    except OSError:  # `open(0).read()` has closed it
        usual = None
    os.dup2(descriptor, 0)
    try:
        yield
    finally:
        if usual is None:
            os.close(0)
        else:
            os.dup2(usual, 0)
            os.close(usual)
