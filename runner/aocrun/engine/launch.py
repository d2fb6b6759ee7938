"""What a worker is started with: its command, its environment and its request."""

import contextlib
import os
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Job
from aocrun.files.secrets import public_environment
from aocrun.worker.protocol import Request

BOOT = Path(__file__).parent.parent / "worker" / "boot.py"


class Launch:
    def __init__(self, python: str, hash_seed: int | None) -> None:
        self.python = python
        self.command = [python, str(BOOT)]
        self.empty_folder = make_empty_folder()
        self.environment = public_environment()
        self.environment["AOCD_DIR"] = self.environment["AOCD_CONFIG_DIR"] = self.empty_folder
        if hash_seed is not None:
            self.environment["PYTHONHASHSEED"] = str(hash_seed)

    def failure(self, cause: object) -> AocError:
        return AocError(
            f"Solutions cannot be run with {self.python}: {cause}\n"
            "Set `python` in aoc.toml, or activate an environment, with Python 3.9 or newer."
        )

    def close(self) -> None:
        with contextlib.suppress(OSError):
            os.rmdir(self.empty_folder)


def make_empty_folder() -> str:
    # Importing tempfile would cost more than running a small job.
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    folder = os.path.join(parent, f"aoc-{os.urandom(8).hex()}")
    with contextlib.suppress(OSError):  # a folder that is missing is as empty
        os.mkdir(folder, 0o700)
    return folder


def request(job: Job, memory: int, *, debug: bool = False) -> bytes:
    solution, puzzle = job.solution, job.solution.puzzle
    shared = solution.root / "solutions"
    return Request(
        program=solution.program,
        path=str(solution.path),
        root=str(solution.root),
        import_folders=[str(shared)] if shared in solution.path.parents else [],
        day=[puzzle.event, puzzle.number] if puzzle.site else None,
        part=job.part or 0,
        variant=job.variant,
        text=job.text,
        params=dict(job.params),
        draws=list(job.draws),
        profile=job.profile,
        seconds=job.limits.seconds,
        memory=memory,
        debug=debug,
    ).encode()
