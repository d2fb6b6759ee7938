"""The engine: runs tasks side by side, each job in a fresh process under its limits."""

import time
from collections.abc import Generator, Iterable
from typing import Self

from aocrun.core.listener import Listener
from aocrun.core.model import Build, Job, Limits, Outcome, Solution
from aocrun.engine import system
from aocrun.engine.launch import Launch
from aocrun.engine.process import TICK_SECONDS, Worker, run_in_foreground
from aocrun.engine.stock import Stock
from aocrun.worker.failure import at_the_cap
from aocrun.worker.protocol import Building, Warmth

# A task yields a job and is sent its outcome, so that what it runs next can depend on that.
Task = Generator[Job, Outcome, None]

MEMORY_CHECK_SECONDS = 0.25
MEMORY_SHARE = 0.75  # of the machine, for all jobs together
MOST_WORKERS = 128
BUILD_FACTOR = 5  # times the limit of a part
LEAST_BUILD_SECONDS = 10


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
        warmth: Warmth = "cold",
        traced: bool = False,
    ) -> None:
        self.listener = listener
        self.jobs = min(jobs, MOST_WORKERS)
        self.echo = echo
        self.debug = debug
        self.machine_memory = system.machine_memory()
        self.memory_checked = 0.0
        self.launch = Launch(python, hash_seed, traced=traced)
        self.stock = Stock(self.launch, self.jobs, self.machine_memory // 8, warmth)
        self.busy: dict[Worker, Task] = {}
        self.waiting: dict[Build, list[tuple[Job, Task]]] = {}

    def __enter__(self) -> Self:
        """Start the workers at once, so that they boot while the caller goes on."""
        try:
            self.stock.open(0 if self.debug else self.jobs)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.busy:
            worker.end()
        self.stock.close()
        self.launch.close()

    def prepare(self, solution: Solution) -> None:
        """Begin to load its libraries, while the caller goes on."""
        if not self.debug:
            self.stock.give_back(self.stock.take(Job(solution, 1)))

    def keep_spares(self) -> None:
        """Between saves: where no fork is possible, get a worker ready for each job to come."""
        self.stock.keep_spares()

    def run(self, job: Job) -> Outcome:
        outcomes = []

        def task() -> Task:
            outcomes.append((yield job))

        self.drive([task()])
        return outcomes[0]

    def debug_job(self, job: Job) -> Outcome:
        self.listener.started(job)
        return run_in_foreground(job, self.launch, self.memory_for(job))

    def drive(self, tasks: Iterable[Task]) -> None:
        """Run the tasks to their ends, as many at a time as there are workers."""
        self.stock.look_again()
        self.waiting.clear()
        try:
            with system.suspending(self.running, self.resumed):
                for task in tasks:
                    first = next(task, None)  # it is made ready while the others run
                    while len(self.busy) >= self.jobs or self.waiting:
                        self.attend()
                    if first:
                        self.dispatch(first, task)
                while self.busy:
                    self.attend()
        except KeyboardInterrupt:
            raise Interrupted(self.stop_all()) from None
        except BaseException:
            self.stop_all()
            raise

    def running(self) -> list[int]:
        return [worker.pid for worker in self.busy if worker.pid is not None]

    def resumed(self, seconds: float) -> None:
        for worker in self.busy:
            worker.deadline += seconds

    def advance(self, task: Task, outcome: Outcome | None) -> None:
        try:
            job = next(task) if outcome is None else task.send(outcome)
        except StopIteration:
            return
        self.dispatch(job, task)

    def dispatch(self, job: Job, task: Task) -> None:
        if rival := job.solution.rivals.get(job.variant or ""):
            job = job._replace(solution=rival, variant=None)
        build = job.solution.build
        if build and build.outcome is None:
            self.waiting.setdefault(build, []).append((job, task))
            if len(self.waiting[build]) == 1:
                self.advance(self.building(build, job), None)
        elif build and build.outcome and build.outcome.error:
            self.advance(task, build.outcome)
        elif self.debug:
            self.advance(task, self.debug_job(job))
        else:
            self.hand_out(job, task)

    def building(self, build: Build, first: Job) -> Task:
        seconds = max(BUILD_FACTOR * (first.limits.seconds or 60), LEAST_BUILD_SECONDS)
        builder = Solution(first.solution.entry, Building(list(build.words)))
        outcome = yield Job(builder, None, limits=Limits(seconds))
        if outcome.error:
            lines = [
                f"The build failed: {' '.join(build.words)}",
                outcome.output.rstrip(),
                outcome.error,
            ]
            outcome = outcome._replace(error="\n".join(filter(None, lines)), output="")
        build.outcome = outcome
        for job, task in self.waiting.pop(build):
            self.dispatch(job, task)

    def hand_out(self, job: Job, task: Task) -> None:
        worker = self.stock.take(job)
        echo = (
            self.listener.printed
            if self.echo and not isinstance(job.solution.program, Building)
            else None
        )
        worker.assign(job, self.memory_for(job), self.stock.preamble(job), echo)
        self.busy[worker] = task  # before it starts, so that Ctrl-C can ask where it is
        if not worker.is_loading:
            self.begin(worker)

    def begin(self, worker: Worker) -> None:
        if self.stock.suits(worker):
            self.listener.started(worker.job)
            worker.start()
            self.stock.replace(worker)
        else:
            self.hand_out(worker.job, self.release(worker))

    def memory_for(self, job: Job) -> int:
        return job.limits.memory or self.machine_memory // 2

    def attend(self) -> None:
        owners = {pipe: worker for worker in self.busy for pipe in worker.pipes}
        for pipe in system.readable(list(owners), TICK_SECONDS):
            owners[pipe].read(pipe)
        self.enforce_memory()
        for worker in list(self.busy):
            self.listener.touched(worker.touched)
            if worker.awaits_start:
                self.begin(worker)
                continue
            worker.enforce_deadline()
            if worker.lost_job and worker.has_served and worker.stop_reason is None:
                self.hand_out(worker.job, self.release(worker))
            elif worker.finished:
                outcome = worker.outcome()
                self.advance(self.release(worker), outcome)
            else:
                worker.tell_early()
        if self.busy:
            job = next(iter(self.busy)).job
            doing = ": building" if isinstance(job.solution.program, Building) else ""
            self.listener.progress(job.solution.id + (f" part {job.part}" if job.part else doing))

    def release(self, worker: Worker) -> Task:
        self.listener.touched(worker.touched)
        self.stock.give_back(worker)
        return self.busy.pop(worker)

    def enforce_memory(self) -> None:
        """Each job's own process on every tick. Less often its children, and all jobs together."""
        now = time.monotonic()
        for worker in self.busy:
            pid = worker.pid if worker.since < now - TICK_SECONDS else None
            if pid is not None and system.resident(pid) > worker.memory:
                worker.stop(at_the_cap(worker.memory))
        due = now - MEMORY_CHECK_SECONDS
        if self.memory_checked > due:
            return
        self.memory_checked = now
        used = {
            worker: worker.memory_in_use(worker.memory // len(self.busy))
            for worker in self.busy
            if worker.since < due
        }
        for worker, size in used.items():
            if size > worker.memory:
                worker.stop(at_the_cap(worker.memory))
                return
        if len(used) > 1 and sum(used.values()) > self.machine_memory * MEMORY_SHARE:
            max(used, key=used.__getitem__).stop(
                "The puzzles together reached the machine's memory. Try --jobs 1."
            )

    def stop_all(self) -> list[tuple[Job, Outcome]]:
        stopped = []
        for worker in list(self.busy):
            worker.prints.muted = True
            worker.stop("It was interrupted.")
            stopped.append((worker.job, worker.outcome()))
            self.release(worker).close()
        return stopped
