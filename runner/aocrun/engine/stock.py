"""The idle workers, each with the libraries that it has loaded."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from aocrun.core.model import Job
from aocrun.engine.launch import Launch
from aocrun.engine.preamble import Preamble, read_preamble
from aocrun.engine.process import Worker
from aocrun.engine.system import cores
from aocrun.worker.protocol import Adopted, Loaded, Module, Preload, Step, Warmth
from aocrun.worker.sources import stamp

Steps = tuple[Step, ...]

MOST_SERVERS = 5  # idle, beyond one for each job that may run at once
MOST_SPARES = 8
MOST_LOADING_AHEAD = 4


class Stock:
    def __init__(self, launch: Launch, jobs: int, memory: int, warmth: Warmth) -> None:
        self.launch, self.jobs, self.memory = launch, jobs, memory
        self.warm, self.warmth = warmth != "cold", warmth
        self.has_spare_core = cores() > jobs
        self.idle: list[Worker] = []  # the longest unused first
        self.preambles: dict[Path, Preamble] = {}
        self.checked: set[Worker] = set()
        self.spent: list[Worker] = []  # the latest that ran only one job
        self.has_run = False
        # What the workers have found out:
        self.plain: dict[str, set[str]] = {}
        self.asked: set[str] = set()
        self.failed: list[Steps] = []

    def open(self, count: int) -> None:
        while len(self.idle) < count:
            self.idle.append(Worker(self.launch))

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()

    def look_again(self) -> None:
        """Files may have changed since the last jobs."""
        self.preambles.clear()
        if self.has_run:
            self.checked.clear()
        self.has_run = True

    def preamble(self, job: Job) -> Preamble:
        path = file_of(job) if self.warm else None
        if path is None:
            return Preamble({}, set())
        if path not in self.preambles:
            if len(self.preambles) > 2 * self.jobs:
                del self.preambles[next(iter(self.preambles))]
            self.preambles[path] = read_preamble(path, job.solution.root)
        return self.preambles[path]

    def preload_for(self, job: Job) -> Preload:
        preamble = self.preamble(job)
        steps = self.essential(preamble.steps)
        for failed in map(self.essential, self.failed):
            if failed and steps[: len(failed)] == failed:
                steps = self.essential(failed[:-1])
        if self.asked & preamble.helper_names:
            steps = ()  # under plain Python, a helper stands in for its namesake in a library too
        adopted = self.warm and isinstance(job.solution.program, Adopted)
        root = str(job.solution.root) if steps else ""
        # So small a fork, on a core of its own, is over before the job has loaded its solution.
        eager = self.has_spare_core and self.warmth == "warm" and not steps
        return Preload(root, steps, adopted, self.launch.traced, self.warmth, eager)

    def essential(self, steps: Iterable[Step]) -> Steps:
        """Without what loads nothing, so that more solutions can share a worker."""
        kept = [step for step in steps if step.value not in self.plain.get(step.target, ())]
        while kept and kept[-1].action != "import":
            kept.pop()
        return tuple(kept)

    def holding(self, worker: Worker) -> Preload | None:
        return worker.preload and worker.preload._replace(
            steps=self.essential(worker.preload.steps)
        )

    def take(self, job: Job) -> Worker:
        """One that has, or is loading, this job's libraries and no others."""
        preload = self.preload_for(job)
        for wanted in (preload, None):
            for worker in self.idle:
                if self.holding(worker) == wanted:
                    self.idle.remove(worker)
                    return worker if wanted else self.loading(worker, preload)
        return self.loading(Worker(self.launch), preload)

    def loading(self, worker: Worker, preload: Preload) -> Worker:
        worker.load(preload)
        self.checked.add(worker)
        return worker

    def suits(self, worker: Worker) -> bool:
        """Asked once it has loaded, or has died of that. Only then is it known what it holds."""
        assert worker.preload
        if worker.loaded is None or not worker.alive:
            if worker.loaded is None and worker.step is not None:
                self.failed.append(worker.preload.steps[: worker.step + 1])
            return False
        if worker not in self.checked and (worker.has_died or is_stale(worker.loaded)):
            self.plain, self.failed = {}, []
            worker.end()
            return False
        self.checked.add(worker)
        self.asked.update(worker.loaded.pop("asked", ()))
        self.plain |= {name: set(each) for name, each in worker.loaded.pop("plain", {}).items()}
        return self.holding(worker) == self.preload_for(worker.job)

    def replace(self, worker: Worker) -> None:
        """It has begun a job. If that is its only one, others get ready for the next."""
        if self.warm and worker.loaded and not worker.loaded["forks"]:
            self.spent = [*self.spent, worker][-MOST_SPARES:]
            self.start_spares(worker, min(max(1, cores() - self.jobs), MOST_LOADING_AHEAD))

    def keep_spares(self) -> None:
        """As many as were used up since the last call."""
        spent, self.spent = self.spent, []
        if spent:
            self.start_spares(spent[-1], len(spent))

    def start_spares(self, model: Worker, wanted: int) -> None:
        preload = self.holding(model)
        assert preload
        wanted = min(wanted, self.memory // max(model.size, 1))
        for _ in range(wanted - sum(self.holding(worker) == preload for worker in self.idle)):
            spare = self.loading(Worker(self.launch), preload)
            spare.size = model.size
            self.give_back(spare)

    def give_back(self, worker: Worker) -> None:
        if not worker.alive:
            self.checked.discard(worker)
            return
        self.idle.append(worker)
        servers = [each for each in self.idle if each.loaded and each.loaded["forks"]]
        spares = [each for each in self.idle if each.preload and each not in servers]
        for extra in servers[: -self.jobs - MOST_SERVERS] + spares[:-MOST_SPARES]:
            self.drop(extra)
        while len(self.idle) > 1 and sum(each.size for each in self.idle) > self.memory:
            self.drop(self.idle[0])

    def drop(self, worker: Worker) -> None:
        self.idle.remove(worker)
        self.checked.discard(worker)
        worker.end()


def file_of(job: Job) -> Path | None:
    """The Python file that the job runs."""
    program = job.solution.program
    if isinstance(program, Adopted):
        return Path(program.file_for(job.part or 0)["path"])
    return job.solution.path if isinstance(program, Module) else None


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
    return any(stamp(path) != then for path, then in loaded.get("stamps", {}).items())
