"""The idle workers, each with the libraries that it has loaded."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from aocrun.core.model import Solution
from aocrun.engine import system
from aocrun.engine.launch import Launch
from aocrun.engine.preamble import Preamble, read_preamble
from aocrun.engine.process import Worker
from aocrun.worker.protocol import Loaded, Preload, Step

Steps = tuple[Step, ...]
# cold: each job imports its own libraries, and nothing loads beside it.
# exact: warm, and each job first copies all of their memory, which no part is then charged for.
Warmth = Literal["cold", "warm", "exact"]

MOST_SERVERS = 5  # idle, beyond one for each job that may run at once
MOST_SPARES = 8
MOST_LOADING_AHEAD = 4


class Stock:
    def __init__(self, launch: Launch, jobs: int, memory: int, warmth: Warmth) -> None:
        self.launch, self.jobs, self.memory = launch, jobs, memory
        self.warm, self.exact_times = warmth != "cold", warmth == "exact"
        self.idle: list[Worker] = []  # the longest unused first
        self.preambles: dict[Path, Preamble] = {}
        self.checked: set[Worker] = set()
        self.spent: list[Worker] = []  # the latest that ran only one job
        # What the workers have found out:
        self.plain: dict[str, set[str]] = {}
        self.asked: set[str] = set()
        self.failed: list[Steps] = []

    def open(self, count: int) -> None:
        for _ in range(count):
            self.idle.append(Worker(self.launch))

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()

    def look_again(self) -> None:
        """Files may have changed since the last jobs."""
        self.preambles.clear()
        self.checked = {worker for worker in self.idle if worker.preload is None}

    def preamble(self, solution: Solution) -> Preamble:
        if not self.warm:
            return Preamble({}, set())
        if solution.path not in self.preambles:
            if len(self.preambles) > 2 * self.jobs:
                del self.preambles[next(iter(self.preambles))]
            self.preambles[solution.path] = read_preamble(solution.path, solution.root)
        return self.preambles[solution.path]

    def steps_for(self, solution: Solution) -> Steps:
        preamble = self.preamble(solution)
        steps = self.essential(preamble.steps)
        for failed in map(self.essential, self.failed):
            if failed and steps[: len(failed)] == failed:
                steps = self.essential(failed[:-1])
        # Under plain Python, a helper stands in for its namesake even inside a library.
        return () if steps and self.asked & preamble.helper_names else steps

    def essential(self, steps: Iterable[Step]) -> Steps:
        """Without what loads nothing, so that more solutions can share a worker."""
        kept = [step for step in steps if step.value not in self.plain.get(step.target, ())]
        while kept and kept[-1].action != "import":
            kept.pop()
        return tuple(kept)

    def has(self, worker: Worker, steps: Steps) -> bool:
        return worker.preload is not None and self.essential(worker.preload.steps) == steps

    def take(self, solution: Solution) -> Worker:
        """One that has, or is loading, this solution's libraries and no others."""
        steps = self.steps_for(solution)
        for worker in self.idle:
            if self.has(worker, steps):
                self.idle.remove(worker)
                return worker
        blank = [worker for worker in self.idle if worker.preload is None]
        if blank:
            self.idle.remove(blank[0])
        return self.loading(blank[0] if blank else Worker(self.launch), solution.root, steps)

    def loading(self, worker: Worker, root: Path | str, steps: Steps) -> Worker:
        worker.load(Preload(str(root), list(steps), self.exact_times))
        self.checked.add(worker)
        return worker

    def suits(self, worker: Worker, solution: Solution) -> bool:
        """Asked once it has loaded, or has died of that. Only then is it known what it holds."""
        assert worker.preload
        if worker.loaded is None or not worker.alive:
            if worker.loaded is None and worker.step is not None:
                self.failed.append(tuple(worker.preload.steps[: worker.step + 1]))
            return False
        if worker not in self.checked and (worker.has_died or is_stale(worker.loaded)):
            self.plain, self.failed = {}, []
            worker.end()
            return False
        self.checked.add(worker)
        self.asked.update(worker.loaded.pop("asked", ()))
        self.plain |= {name: set(each) for name, each in worker.loaded.pop("plain", {}).items()}
        return self.has(worker, self.steps_for(solution))

    def replace(self, worker: Worker) -> None:
        """It has begun a job. If that is its only one, others get ready for the next."""
        if self.warm and worker.loaded and not worker.loaded["forks"]:
            self.spent = [*self.spent, worker][-MOST_SPARES:]
            self.start_spares(worker, min(max(1, system.cores() - self.jobs), MOST_LOADING_AHEAD))

    def keep_spares(self) -> None:
        """As many as were used up since the last call."""
        spent, self.spent = self.spent, []
        if spent:
            self.start_spares(spent[-1], len(spent))

    def start_spares(self, model: Worker, wanted: int) -> None:
        assert model.preload
        steps = self.essential(model.preload.steps)
        wanted = min(wanted, self.memory // max(model.size, 1))
        for _ in range(wanted - sum(self.has(worker, steps) for worker in self.idle)):
            spare = self.loading(Worker(self.launch), model.preload.root, steps)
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
