"""What a worker is started with: its command, its environment and its request."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from aocrun.common.paths import lies_in
from aocrun.common.protocol import Request
from aocrun.core.errors import AocError
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.files import programs
from aocrun.worker.system import LARGE_STACK, resize_stack

BOOT = Path(__file__).parent.parent / "worker" / "boot.py"
SAMPLING = (1.0, 0.2, 0.004)  # see `Request.sampling`


class Launch:
    def __init__(self, python: str, hash_seed: int | None, *, traced: bool) -> None:
        self.python, self.traced = python, traced
        resize_stack(LARGE_STACK, LARGE_STACK)  # Python looks only once at how much it has
        # The sites' clients are given this, and so find no token.
        self.scratch = tempfile.TemporaryDirectory(prefix="aoc-", ignore_cleanup_errors=True)
        self.variables = dict.fromkeys(("AOCD_DIR", "AOCD_CONFIG_DIR"), self.scratch.name)
        if hash_seed is not None:
            self.variables["PYTHONHASHSEED"] = str(hash_seed)

    def start(self, arguments: list[str], *, apart: bool, **streams: Any) -> system.Group:
        command = [self.python, str(BOOT), *arguments]
        try:
            return system.Group(partial(programs.start, command, self.variables, **streams), apart)
        except OSError as error:
            raise self.failure(error.strerror) from None

    def failure(self, cause: object) -> AocError:
        return AocError(
            f"Solutions cannot be run with {self.python}: {cause}\n"
            "Set `python` in aoc.toml, or activate an environment, with Python 3.9 or newer."
        )

    def close(self) -> None:
        self.scratch.cleanup()


def request(job: Job, memory: int, *, debug: bool = False, traced: bool = False) -> bytes:
    solution, puzzle = job.solution, job.solution.puzzle
    path, shared = str(solution.path), os.path.join(solution.root, "solutions")
    return Request(
        action=job.action,
        program=solution.program,
        path=path,
        root=str(solution.root),
        import_folders=[shared] if lies_in(path, shared) else [],
        day=[puzzle.event, puzzle.number] if puzzle.site else None,
        part=job.part or 0,
        variant=job.variant,
        text=job.text,
        part_texts=list(job.part_texts.items()),
        params=dict(job.params),
        draws=list(job.draws),
        traced=traced,
        memory=memory,
        debug=debug,
        also=job.also,
        revision=list(map(str, job.revision)),
        known=list(job.known.items()),
        sampling=SAMPLING,
        terminal=() if debug else terminal_size(),
    ).encode()


def terminal_size() -> tuple[int, ...]:
    try:
        return tuple(filter(None, os.get_terminal_size(sys.stdout.fileno())))
    except (OSError, ValueError):
        return ()
