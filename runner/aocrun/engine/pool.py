"""The engine: runs tasks side by side, each job in a fresh process under its limits."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Collection, Generator, Iterable, Iterator
from typing import Self

from aocrun.core.listener import Listener
from aocrun.core.model import Job, Outcome
from aocrun.engine import system
from aocrun.engine.launch import Launch
from aocrun.engine.process import Worker, run_in_foreground
from aocrun.worker.failure import at_the_cap

# A task yields a job and is sent its outcome, so that what it runs next can depend on that.
Task = Generator[Job, Outcome, None]

TICK_SECONDS = 0.02
MEMORY_CHECK_SECONDS = 0.25
MOST_WORKERS = 128


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM, with the jobs that it stopped and where each one was."""

    def __init__(self, stopped: list[tuple[Job, Outcome]]) -> None:
        self.stopped = stopped


class Engine:
    def __init__(
        self,
        python: str,
        listener: Listener,
        *,
        jobs: int = 1,
        echo: bool = False,
        debug: bool = False,
        hash_seed: int | None = None,
    ) -> None:
        self.listener = listener
        self.jobs = min(jobs, MOST_WORKERS)
        self.echo = echo
        self.debug = debug
        self.machine_memory = system.machine_memory()
        self.memory_checked = 0.0
        self.launch = Launch(python, hash_seed)
        self.idle: list[Worker] = []
        self.busy: dict[Worker, Task] = {}

    def __enter__(self) -> Self:
        """Start the workers at once, so that they boot while the caller goes on."""
        try:
            self.idle = [] if self.debug else [Worker(self.launch) for _ in range(self.jobs)]
        except BaseException:
            self.launch.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for worker in [*self.idle, *self.busy]:
            worker.end()
        self.launch.close()

    def run(self, job: Job) -> Outcome:
        outcomes = []

        def task() -> Task:
            outcomes.append((yield job))

        self.drive([task()])
        return outcomes[0]

    def drive(self, tasks: Iterable[Task]) -> None:
        """Run the tasks to their ends, as many at a time as there are workers."""
        try:
            with suspending(self.busy):
                for task in tasks:
                    self.advance(task, None)
                    while len(self.busy) >= self.jobs:
                        self.attend()
                while self.busy:
                    self.attend()
        except KeyboardInterrupt:
            raise Interrupted(self.stop_all()) from None
        except BaseException:
            self.stop_all()
            raise

    def advance(self, task: Task, outcome: Outcome | None) -> None:
        try:
            job = next(task) if outcome is None else task.send(outcome)
            while self.debug:
                job = task.send(run_in_foreground(job, self.launch, self.memory_for(job)))
        except StopIteration:
            return
        worker = self.idle.pop() if self.idle else Worker(self.launch)
        worker.assign(job, self.memory_for(job), self.listener.printed if self.echo else None)
        self.busy[worker] = task  # before it starts, so that Ctrl-C can ask where it is
        worker.start()

    def memory_for(self, job: Job) -> int:
        return job.limits.memory or self.machine_memory // 2

    def attend(self) -> None:
        owners = {pipe: worker for worker in self.busy for pipe in worker.pipes}
        for pipe in system.readable(list(owners), TICK_SECONDS):
            owners[pipe].read(pipe)
        self.enforce_memory()
        for worker in list(self.busy):
            worker.enforce_deadline()
            if worker.finished:
                outcome = worker.outcome()
                self.advance(self.release(worker), outcome)
        if self.busy:
            job = next(iter(self.busy)).job
            self.listener.progress(job.solution.id + (f" part {job.part}" if job.part else ""))

    def release(self, worker: Worker) -> Task:
        if worker.alive:
            self.idle.append(worker)
        return self.busy.pop(worker)

    def enforce_memory(self) -> None:
        """Catch what a process's own cap cannot: other systems, children, and jobs together."""
        due = time.monotonic() - MEMORY_CHECK_SECONDS
        if self.memory_checked > due:
            return
        self.memory_checked = time.monotonic()
        used = {
            worker: system.memory_in_use(worker.pid, worker.memory // len(self.busy))
            for worker in self.busy
            if worker.pid is not None and worker.started < due
        }
        for worker, size in used.items():
            if size > worker.memory:
                worker.stop(at_the_cap(worker.memory))
                return
        if len(used) > 1 and sum(used.values()) > self.machine_memory * 0.75:
            max(used, key=used.__getitem__).stop(
                "The puzzles together reached the machine's memory. Try --jobs 1."
            )

    def stop_all(self) -> list[tuple[Job, Outcome]]:
        stopped = []
        for worker in list(self.busy):
            worker.echo = None
            worker.stop("It was interrupted.")
            stopped.append((worker.job, worker.outcome()))
            self.release(worker).close()
        return stopped


@contextlib.contextmanager
def suspending(busy: Collection[Worker]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def signal_jobs(number: int) -> None:
        for pid in filter(None, (worker.pid for worker in busy)):
            with contextlib.suppress(OSError):
                os.killpg(pid, number)

    def suspend(*_: object) -> None:
        signal_jobs(signal.SIGSTOP)
        since = time.monotonic()
        signal.signal(signal.SIGTSTP, before)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        for worker in busy:
            worker.deadline += time.monotonic() - since
        signal_jobs(signal.SIGCONT)

    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
