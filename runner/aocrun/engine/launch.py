"""Starts a worker's process, in the Python and the environment that solutions are to have."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from aocrun.common.originals import RUNNER_VARIABLE
from aocrun.core.errors import AocError
from aocrun.engine import system
from aocrun.files import subprocesses
from aocrun.worker.process.memory import LARGE_STACK, resize_stack

BOOT = Path(__file__).parent.parent / "worker" / "boot.py"


class Launcher:
    """Starts all the workers of one engine alike."""

    def __init__(self, python: str, hash_seed: int | None) -> None:
        self.python = python
        # Workers inherit this. Python looks only once at how much stack it has.
        resize_stack(LARGE_STACK, LARGE_STACK)
        # The sites' clients are given this empty folder, and so find no token.
        self.scratch = tempfile.TemporaryDirectory(prefix="aoc-", ignore_cleanup_errors=True)
        self.variables = {"AOCD_DIR": self.scratch.name, "AOCD_CONFIG_DIR": self.scratch.name}
        self.variables[RUNNER_VARIABLE] = str(os.getpid())
        if hash_seed is not None:
            self.variables["PYTHONHASHSEED"] = str(hash_seed)

    def start(self, arguments: list[str], *, apart: bool, **streams: Any) -> system.Group:
        """Start a worker. `apart` keeps Ctrl-C away from it, and the streams are Popen's."""
        command = [self.python, str(BOOT), *arguments]
        start_process = partial(subprocesses.start, command, self.variables, **streams)
        try:
            return system.Group(start_process, apart)
        except OSError as error:
            raise self.unusable(error.strerror) from None

    def unusable(self, reason: object) -> AocError:
        """Return the error for a Python in which no worker runs."""
        return AocError(
            f"Solutions cannot be run with {self.python}: {reason}\n"
            "Set `python` at the top of aoc.toml, or activate Python 3.9 or newer."
        )

    def close(self) -> None:
        self.scratch.cleanup()
