"""Lets quick jobs of one function share a process, which loads the user's modules afresh for each.

A job may share if its `shares` is set: a trial of `aoc stress`, or an example where there is no
fork. A real input never does. Sharing must change no verdict, so:

1. Only a success in a used process counts. The engine runs a job again alone if it fails there,
   takes long, or prints for the user. Its task does the same with a wrong answer or a finding.
2. A process is used again only if the job has left it as it was, and has used no library in which
   a change could go unseen. See `worker/sharing/`.

Where processes are lost too soon to be worth their checks, the next jobs run alone for a while.
"""

from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple, TypeVar

from aocrun.common.programs import Module
from aocrun.core.model import Job, Outcome
from aocrun.engine.pool import WorkerPool
from aocrun.engine.worker_process import Worker

MOST_KEPT = 32
LONGEST_PAUSE = 64  # jobs
FEWEST_JOBS = 4  # that pay for a process's checks, and for running its last job again

Returned = TypeVar("Returned")


class SharedFunction(NamedTuple):
    """Holds all that two jobs must have in common to share a process."""

    owner: object  # the task, if its jobs are examples; trials share across tasks
    path: object
    action: str
    part: int | None
    variant: str | None
    params: str
    revision: object
    memory: int | None


def function_of(job: Job, task: object) -> SharedFunction | None:
    """Return what a job shares a process by, or None if it must have its own."""
    if not job.shares or not isinstance(job.solution.program, Module):
        return None
    return SharedFunction(
        owner=task if job.action == "solve" else None,
        path=job.solution.path,
        action=job.action,
        part=job.part,
        variant=job.variant,
        params=repr(job.params),
        revision=job.revision,
        memory=job.limits.memory,
    )


def shared(work: Generator[Job, Outcome, Returned]) -> Generator[Job, Outcome, Returned]:
    """Do the work of a task, and let each of its jobs share a process."""
    try:
        job = next(work)
        while True:
            outcome = yield job._replace(shares=True)
            job = work.send(outcome)
    except StopIteration as end:
        value: Returned = end.value
        return value


class SharedProcesses:
    """Keeps the workers whose process waits for the next job of its function."""

    def __init__(self, pool: WorkerPool) -> None:
        self.pool = pool
        self.kept: dict[SharedFunction, list[Worker]] = defaultdict(list)
        self.jobs_to_wait: dict[SharedFunction, int] = {}  # before a process is shared again
        self.last_pause: dict[SharedFunction, int] = {}

    def take(self, function: SharedFunction | None) -> Worker | None:
        """Take out a worker whose process has run this function, if there is one."""
        if function is None or not self.kept[function]:
            return None
        return self.kept[function].pop()

    def may_begin(self, function: SharedFunction, worker: Worker) -> bool:
        """Tell whether this worker's next process is to be shared, and count a job that waits."""
        if worker.preload is None or worker.preload.warmth == "cold":
            return False
        if worker.preload.imports:
            return False  # a well-known library keeps settings of its own
        if worker.forks and function.owner:
            return False  # a fork is quick enough for a few examples
        workers = [worker, *self.all_kept()]
        if len(workers) > MOST_KEPT or sum(kept.size for kept in workers) > self.pool.memory:
            return False
        waiting = self.jobs_to_wait.get(function, 0)
        self.jobs_to_wait[function] = max(waiting - 1, 0)
        return waiting == 0

    def keep(self, function: SharedFunction, worker: Worker) -> None:
        self.kept[function].append(worker)

    def note_loss(self, function: SharedFunction, worker: Worker) -> None:
        """Pause the sharing, for twice as long each time, if this process has not paid its way."""
        pause = 0
        if worker.shared_jobs < FEWEST_JOBS:
            pause = min(2 * self.last_pause.get(function, 0) + 1, LONGEST_PAUSE)
        self.last_pause[function] = pause
        self.jobs_to_wait[function] = pause

    def close_for(self, task: object) -> None:
        """End the processes of a task's examples, since it has no more."""
        for function in [function for function in self.kept if function.owner is task]:
            self.close_function(function)

    def close_examples(self) -> None:
        """End the processes of all examples, as when their tasks were cut short."""
        for function in [function for function in self.kept if function.owner]:
            self.close_function(function)

    def close(self) -> None:
        for function in list(self.kept):
            self.close_function(function)

    def close_function(self, function: SharedFunction) -> None:
        for worker in self.kept.pop(function):
            if worker.forks:
                worker.close()
            else:
                worker.dismiss()
            self.pool.give_back(worker)
        self.jobs_to_wait.pop(function, None)
        self.last_pause.pop(function, None)

    def all_kept(self) -> list[Worker]:
        return [worker for workers in self.kept.values() for worker in workers]
