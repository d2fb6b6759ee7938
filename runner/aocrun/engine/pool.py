"""The workers as the runner sees them: how each starts, its pipes, and the pool of idle ones.

A job gets a worker that holds just its leading imports. Such a worker is a *server* if it can
fork for each job. Otherwise it runs only one, and *spares* like it get ready for the next ones.
"""

import contextlib
import json
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.common.imports import LeadingImports, Trail
from aocrun.common.paths import folders_up, lies_in
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import (
    REPLY_MARK,
    Conditions,
    ForClients,
    Helpers,
    Import,
    Loaded,
    OtherParts,
    Preload,
    Replies,
    Request,
    Warmth,
)
from aocrun.core.errors import AocError
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.files import programs
from aocrun.worker.process.memory import LARGE_STACK, resize_stack

BOOT = Path(__file__).parent.parent / "worker" / "boot.py"
SAMPLING = (1.0, 0.2, 0.004)  # see `Conditions.sampling`
PATIENCE_SECONDS = 4.0  # of `running.EXIT_SECONDS`, which leaves one for exit handlers and files
READ_SIZE = 1 << 16
MOST_SERVERS = 5  # idle, beyond one for each job that may run at once
MOST_SPARES = 8
MOST_LOADING_AHEAD = 4
CODE_ENDINGS = (".py", ".pyc", ".so", ".pyd")


class Launch:
    """What a worker is started with: its command and its environment."""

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
            "Set `python` at the top of aoc.toml, or activate Python 3.9 or newer."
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
        part=job.part or 0,
        variant=job.variant,
        text=job.text,
        params=dict(job.params),
        draws=job.draws,
        helpers=Helpers([shared] if lies_in(path, shared) else [], list(map(str, job.revision))),
        for_clients=ForClients(
            [puzzle.event, puzzle.number] if puzzle.site else None, list(job.part_texts.items())
        ),
        other_parts=OtherParts(job.also, list(job.known.items())),
        conditions=Conditions(
            memory, debug, traced, SAMPLING, PATIENCE_SECONDS, () if debug else terminal_size()
        ),
    ).encode()


def terminal_size() -> tuple[int, ...]:
    try:
        return tuple(filter(None, os.get_terminal_size(sys.stdout.fileno())))
    except (OSError, ValueError):
        return ()


class Worker:
    """It outlives its jobs. While it has one, a `RunningJob` reads from it."""

    def __init__(self, launch: Launch) -> None:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), programs.PIPE)
        self.group = launch.start([], apart=True, **pipes)
        process = self.group.process
        assert process.stdin and process.stdout and process.stderr
        self.requests = process.stdin
        self.reply_pipe, self.print_pipe = process.stdout.fileno(), process.stderr.fileno()
        self.pipes = [self.reply_pipe, self.print_pipe]  # those that are still open
        self.unread = bytearray()
        self.alive = True
        self.preload: Preload | None = None
        self.importing: int | None = None  # the place in `preload` of the import that it began last
        self.loaded: Loaded | None = None
        self.size = 0  # in memory
        self.banner = b""  # what its libraries printed, which every job's would have
        self.has_served = False

    @property
    def forks(self) -> bool:
        return self.loaded is not None and self.loaded["forks"]

    @property
    def has_died(self) -> bool:
        return self.group.process.poll() is not None

    def load(self, preload: Preload) -> None:
        self.preload = preload
        self.send(preload.encode())

    def send(self, line: bytes) -> None:
        with contextlib.suppress(OSError):  # if it has died, its closed pipe tells us next
            self.requests.write(line)
            self.requests.flush()

    def read_prints(self) -> bytes:
        """What is there, without waiting."""
        if self.print_pipe not in self.pipes or not system.readable([self.print_pipe], 0):
            return b""
        if not (data := os.read(self.print_pipe, READ_SIZE)):
            self.pipes.remove(self.print_pipe)
        return data

    def read_replies(self) -> list[Replies]:
        if not (data := os.read(self.reply_pipe, READ_SIZE)):
            return [{"spent": True}]
        self.unread += data
        if b"\n" not in data:
            return []
        *lines, self.unread = self.unread.split(b"\n")
        replies: list[Replies] = []
        for line in filter(None, lines):
            if line.startswith(REPLY_MARK):
                with contextlib.suppress(ValueError):  # a job can be killed in mid-line
                    replies.append(json.loads(line[len(REPLY_MARK) :]))
            else:
                replies.append({"dump": line.decode("ascii", "replace") + "\n"})
        return replies

    def kill(self, job: int | None = None, *, cleared_up: bool = False) -> int:
        """With all that it runs. Returns its exit code, and leaves its last prints to be read."""
        # Looking through every process is slow, and an idle server has nothing to find.
        imports_alone = self.preload is not None and bool(self.preload.imports) and not self.forks
        self.alive = False
        return self.group.end(search=job is not None or (imports_alone and not cleared_up), job=job)

    def close(self) -> None:
        if self.alive:
            self.kill()
        self.pipes = []
        with contextlib.suppress(OSError):
            self.group.process.__exit__(None, None, None)


class Needs(NamedTuple):
    imports: dict[Import, Trail]
    helper_names: set[str]


class WorkerPool:
    def __init__(self, launch: Launch, jobs: int, memory: int, warmth: Warmth) -> None:
        self.launch, self.jobs, self.memory, self.warmth = launch, jobs, memory, warmth
        self.idle: list[Worker] = []  # the longest unused first
        self.needs: dict[Path, Needs] = {}  # of the latest solutions
        self.fresh: set[Worker] = set()  # their libraries are known to be as on disk
        self.spent: list[Worker] = []  # the latest that ran only one job
        # What the workers have found out:
        self.looked_for: set[str] = set()  # every module that a library tried to import
        self.failed: list[tuple[Import, ...]] = []  # lists of imports whose last one fails

    def open(self, count: int) -> None:
        while len(self.idle) < count:
            self.idle.append(Worker(self.launch))

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()

    def look_again(self) -> None:
        """Files may change before the next jobs."""
        self.needs.clear()
        self.fresh.clear()

    def needs_of(self, job: Job) -> Needs:
        path = None if self.warmth == "cold" else file_of(job)
        if path is None:
            return Needs({}, set())
        if path not in self.needs:
            if len(self.needs) > 2 * self.jobs:
                del self.needs[next(iter(self.needs))]
            self.needs[path] = read_needs(path, job.solution.root)
        return self.needs[path]

    def preload_for(self, job: Job) -> Preload:
        needs = self.needs_of(job)
        imports = tuple(needs.imports)
        for failed in self.failed:  # the job meets that failure by itself, and reports it
            if imports[: len(failed)] == failed:
                imports = failed[:-1]
        if self.looked_for & needs.helper_names:
            imports = ()  # under plain Python, a helper stands in for its namesake in a library too
        adopted = self.warmth != "cold" and isinstance(job.solution.program, Adopted)
        return Preload(str(job.solution.root) if imports else "", imports, adopted, self.warmth)

    def take(self, job: Job) -> Worker:
        """One that has, or is loading, this job's libraries and no others."""
        preload = self.preload_for(job)
        for wanted in (preload, None):
            for worker in self.idle:
                if worker.preload == wanted:
                    self.idle.remove(worker)
                    return worker if wanted else self.loading(worker, preload)
        return self.loading(Worker(self.launch), preload)

    def loading(self, worker: Worker, preload: Preload) -> Worker:
        worker.load(preload)
        self.fresh.add(worker)
        return worker

    def learn_from(self, worker: Worker) -> None:
        """Once it has loaded, or has died of that. One that is out of date is closed."""
        assert worker.preload
        if worker.loaded is None:
            self.failed.append(worker.preload.imports[: (worker.importing or 0) + 1])
        elif worker not in self.fresh and (worker.has_died or is_stale(worker.loaded)):
            self.failed.clear()
            worker.close()
        else:
            self.fresh.add(worker)
            self.looked_for.update(worker.loaded.pop("looked_for", ()))

    def replace(self, worker: Worker) -> None:
        """It has begun a job. If that is its only one, spares get ready for the next."""
        if self.warmth != "cold" and not worker.forks:
            self.spent = [*self.spent, worker][-MOST_SPARES:]
            self.start_spares(worker, min(max(1, system.cores() - self.jobs), MOST_LOADING_AHEAD))

    def keep_spares(self) -> None:
        """As many as were used up since the last call."""
        spent, self.spent = self.spent, []
        if spent:
            self.start_spares(spent[-1], len(spent))
            self.fresh.clear()

    def start_spares(self, model: Worker, wanted: int) -> None:
        assert model.preload
        wanted = min(wanted, self.memory // max(model.size, 1))
        for _ in range(wanted - sum(worker.preload == model.preload for worker in self.idle)):
            spare = self.loading(Worker(self.launch), model.preload)
            spare.size = model.size
            self.give_back(spare)

    def give_back(self, worker: Worker) -> None:
        if not worker.alive:
            self.fresh.discard(worker)
            return
        self.idle.append(worker)
        servers = [each for each in self.idle if each.forks]
        spares = [each for each in self.idle if each.preload and not each.forks]
        for extra in servers[: -self.jobs - MOST_SERVERS] + spares[:-MOST_SPARES]:
            self.drop(extra)
        while len(self.idle) > 1 and sum(each.size for each in self.idle) > self.memory:
            self.drop(self.idle[0])

    def drop(self, worker: Worker) -> None:
        self.idle.remove(worker)
        self.fresh.discard(worker)
        worker.close()


def file_of(job: Job) -> Path | None:
    """The Python file that the job runs."""
    program = job.solution.program
    if isinstance(program, Adopted):
        return Path(program.file_for(job.part or 0)["path"])
    return job.solution.path if isinstance(program, Module) else None


def read_needs(path: Path, root: Path) -> Needs:
    leading = LeadingImports([*folders_up(path, root), str(root / "src")])
    leading.read(str(path))
    names = set()
    for folder in leading.folders if leading.found else ():
        with contextlib.suppress(OSError):
            for entry in os.scandir(folder):
                if entry.name == "matplotlibrc":  # which that library reads as it is imported
                    names.add("matplotlib")
                is_package = entry.is_dir() and os.path.isfile(Path(entry, "__init__.py"))
                if is_package or entry.name.endswith(CODE_ENDINGS):
                    names.add(entry.name.partition(".")[0])
    return Needs(leading.found, names)


def is_stale(loaded: Loaded) -> bool:
    """Whether a library has been edited, upgraded or installed since it was read."""
    for moment, paths in loaded.get("watched", ()):
        for path in paths:
            try:
                status = os.stat(path)
            except OSError:
                return True
            # An installer may keep a file's old time of change, but not this one.
            changed = status.st_ctime_ns
            if max(changed, status.st_mtime_ns if sys.platform == "win32" else 0) > moment:
                return True
    return False
