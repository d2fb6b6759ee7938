"""What a worker is started with: its command, its environment and its request."""

import contextlib
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.files import programs
from aocrun.worker.failure import lies_in
from aocrun.worker.protocol import Request

BOOT = Path(__file__).parent.parent / "worker" / "boot.py"


class Launch:
    def __init__(self, python: str, hash_seed: int | None, *, traced: bool) -> None:
        self.python, self.traced = python, traced
        self.empty_folder = make_empty_folder()
        self.variables = dict.fromkeys(("AOCD_DIR", "AOCD_CONFIG_DIR"), self.empty_folder)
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
        try:
            os.rmdir(self.empty_folder)
        except OSError:  # a job that was stopped has left a file there
            import shutil

            shutil.rmtree(self.empty_folder, ignore_errors=True)


def make_empty_folder() -> str:
    # Importing tempfile would cost more than running a small job.
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    folder = os.path.join(parent, f"aoc-{os.urandom(8).hex()}")
    with contextlib.suppress(OSError):  # a folder that is missing is as empty
        os.mkdir(folder, 0o700)
    return folder


def request(job: Job, memory: int, *, debug: bool = False, traced: bool = False) -> bytes:
    solution, puzzle = job.solution, job.solution.puzzle
    path, shared = str(solution.path), os.path.join(solution.root, "solutions")
    return Request(
        program=solution.program,
        path=path,
        root=str(solution.root),
        import_folders=[shared] if lies_in(path, shared) else [],
        day=[puzzle.event, puzzle.number] if puzzle.site else None,
        part=job.part or 0,
        variant=job.variant,
        text=job.text,
        params=dict(job.params),
        draws=list(job.draws),
        profile=job.profile,
        repl=job.repl,
        traced=traced,
        stop_at_start=job.stop_at_start,
        seconds=job.limits.seconds,
        memory=memory,
        debug=debug,
        also=job.also,
        revision=list(map(str, job.revision)),
        known=list(job.known.items()),
        terminal=() if debug else terminal_size(),
    ).encode()


def terminal_size() -> tuple[int, ...]:
    try:
        return tuple(filter(None, os.get_terminal_size(sys.stdout.fileno())))
    except (OSError, ValueError):
        return ()
