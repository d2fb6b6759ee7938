"""Keeps the idle workers, and finds each job one that holds just its leading imports.

Such a worker is a *server* if it can fork for each job. Otherwise it runs only one, and *spares*
like it get ready for the next ones. For each job, the engine calls these in order:

1. `take` gives a worker that has the job's libraries, or has been told to load them.
2. `learn_from`, once that worker has loaded or died. It may turn out unfit, and then 1 comes again.
3. `prepare_successors`, once the job has begun.
4. `give_back`, once the job has ended.
"""

import os
import sys
from pathlib import Path

from aocrun.common.programs import Adopted
from aocrun.common.protocol import Import, Loaded, Preload, Warmth
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.engine.launch import Launcher
from aocrun.engine.needs import Needs, python_file_of, read_needs
from aocrun.engine.worker_process import Worker

MOST_SERVERS = 5  # idle, beyond one for each job that may run at once
MOST_SPARES = 8
MOST_LOADING_AHEAD = 4
MOST_DYING = 4
FORKS_WITH_LIBRARIES = sys.platform == "linux" and hasattr(os, "fork")  # at least most of them


class WorkerPool:
    def __init__(self, launcher: Launcher, jobs: int, memory: int, warmth: Warmth) -> None:
        self.launcher = launcher
        self.jobs = jobs  # that may run at once
        self.memory = memory  # for all idle workers together
        self.warmth = warmth
        self.idle: list[Worker] = []  # the longest unused first
        self.spent: list[Worker] = []  # the latest that ran only one job
        self.dying: list[Worker] = []  # dismissed, the earliest first

        # What is known of the files, until `forget_files`:
        self.needs: dict[Path, Needs] = {}  # of the latest solutions
        self.up_to_date: set[Worker] = set()  # their libraries are as on disk
        self.last_changes: dict[tuple[str, ...], float] = {}  # of the files that workers watch

        # What the workers have found out:
        self.looked_for: set[str] = set()  # every module that a library tried to import
        self.failed_imports: list[tuple[Import, ...]] = []  # of each list, the last one fails

    def open(self, count: int) -> None:
        """Start blank workers, until so many are idle."""
        while len(self.idle) < count:
            self.idle.append(Worker(self.launcher))

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()
        self.close_dying()

    def close_dying(self, leaving: int = 0) -> None:
        """Wait for the workers that were dismissed, but for the latest few."""
        while len(self.dying) > leaving:
            self.dying.pop(0).close()

    def take(self, job: Job) -> Worker:
        """Take out a worker that has, or is loading, this job's libraries and no others."""
        preload = self.preload_for(job)
        worker = self.take_idle(preload)
        if worker is None:
            worker = self.take_idle(None) or Worker(self.launcher)
            self.load(worker, preload)
        if preload.imports and not FORKS_WITH_LIBRARIES:
            self.start_successors(worker)  # they load while it does
        return worker

    def learn_from(self, worker: Worker) -> None:
        """Record what a worker met as it loaded, or died of. Close one that is out of date."""
        assert worker.preload
        if worker.loaded is None:
            attempted = (worker.importing or 0) + 1
            self.failed_imports.append(worker.preload.imports[:attempted])
        elif worker not in self.up_to_date and (worker.has_died or self.is_stale(worker.loaded)):
            self.failed_imports.clear()  # whatever has changed may have mended those
            worker.close()
        else:
            self.up_to_date.add(worker)
            self.looked_for.update(worker.loaded.pop("looked_for", ()))

    def is_stale(self, loaded: Loaded) -> bool:
        """Return whether a library has been edited, upgraded or installed since it was read."""
        for moment, paths in loaded.get("watched", ()):
            key = tuple(paths)  # spares have the same thousand files, so one look serves them all
            if key not in self.last_changes:
                self.last_changes[key] = max(map(last_change, paths), default=0)
            if self.last_changes[key] > moment:
                return True
        return False

    def prepare_successors(self, worker: Worker) -> None:
        """Start spares on the free cores, if the job that this worker has begun is its only one."""
        if self.warmth == "cold" or worker.forks:
            return
        self.spent = [*self.spent, worker][-MOST_SPARES:]
        self.start_successors(worker)

    def start_successors(self, worker: Worker) -> None:
        free_cores = max(1, system.cores() - self.jobs)
        self.start_spares(worker, min(free_cores, MOST_LOADING_AHEAD))

    def give_back(self, worker: Worker) -> None:
        """Keep a worker for later jobs if it is alive, and close those that are then too many."""
        if worker.is_dying:
            self.dying.append(worker)
            self.close_dying(leaving=MOST_DYING)
        if not worker.alive:
            self.up_to_date.discard(worker)
            return
        self.idle.append(worker)
        self.drop_surplus()

    def keep_spares(self) -> None:
        """Start as many spares as were used up since the last call."""
        self.close_dying()
        if not self.spent:
            return
        spent = self.spent
        self.spent = []
        self.start_spares(spent[-1], len(spent))
        self.forget_libraries()  # they may wait long for their jobs

    def forget_files(self) -> None:
        """Forget what was read from the disk, since it may change before the next jobs."""
        self.needs.clear()
        self.forget_libraries()

    def forget_libraries(self) -> None:
        self.up_to_date.clear()
        self.last_changes.clear()

    def preload_for(self, job: Job) -> Preload:
        """Return what a worker must have loaded to take this job."""
        needs = self.needs_of(job)
        imports = tuple(needs.imports)
        for failed in self.failed_imports:
            if imports[: len(failed)] == failed:
                imports = failed[:-1]  # the job meets that failure by itself, and reports it
        if self.looked_for & needs.helper_names:
            imports = ()  # under plain Python, a helper stands in for its namesake in a library too
        return Preload(
            root=str(job.solution.root) if imports else "",
            imports=imports,
            adopted=self.warmth != "cold" and isinstance(job.solution.program, Adopted),
            warmth=self.warmth,
        )

    def needs_of(self, job: Job) -> Needs:
        """Return the job's needs, which are read once for all the jobs of its file."""
        path = python_file_of(job)
        if path is None or self.warmth == "cold":
            return Needs({}, set())
        if path not in self.needs:
            if len(self.needs) > 2 * self.jobs:
                oldest = next(iter(self.needs))
                del self.needs[oldest]
            self.needs[path] = read_needs(path, job.solution.root)
        return self.needs[path]

    def take_idle(self, preload: Preload | None) -> Worker | None:
        """Take out an idle worker with just this preload. None asks for a blank one."""
        for worker in self.idle:
            if worker.preload == preload:
                self.idle.remove(worker)
                return worker
        return None

    def load(self, worker: Worker, preload: Preload) -> None:
        worker.load(preload)
        self.up_to_date.add(worker)

    def start_spares(self, model: Worker, wanted: int) -> None:
        """Start workers like `model`, until `wanted` of them are idle or memory has no room."""
        assert model.preload
        affordable = self.memory // max(model.size, 1)
        present = sum(worker.preload == model.preload for worker in self.idle)
        for _ in range(min(wanted, affordable) - present):
            spare = Worker(self.launcher)
            self.load(spare, model.preload)
            spare.size = model.size  # its own size is not read until it has a job
            self.give_back(spare)

    def drop_surplus(self) -> None:
        """Close the longest unused workers, where they are too many or too large."""
        servers = [worker for worker in self.idle if worker.forks]
        spares = [worker for worker in self.idle if worker.preload and not worker.forks]
        most_servers = self.jobs + MOST_SERVERS
        for worker in servers[:-most_servers] + spares[:-MOST_SPARES]:
            self.drop(worker)
        while len(self.idle) > 1 and sum(worker.size for worker in self.idle) > self.memory:
            self.drop(self.idle[0])

    def drop(self, worker: Worker) -> None:
        self.idle.remove(worker)
        self.up_to_date.discard(worker)
        worker.close()


def last_change(path: str) -> float:
    """Return when the file has changed, in nanoseconds. One that has gone is newer than any."""
    try:
        status = os.stat(path)
    except OSError:
        return float("inf")
    # An installer may keep a file's old mtime, but not its ctime.
    changed = status.st_ctime_ns
    if sys.platform == "win32":  # where ctime is only the time of its creation
        changed = max(changed, status.st_mtime_ns)
    return changed
