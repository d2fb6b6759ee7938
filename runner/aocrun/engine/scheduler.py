"""The engine: runs tasks side by side, each job in a fresh process under its limits."""

import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Self

from aocrun.common.programs import Building
from aocrun.common.protocol import Warmth
from aocrun.core.listener import Listener
from aocrun.core.model import Build, Job, Limits, Outcome, Solution
from aocrun.engine import system
from aocrun.engine.outcomes import INTERRUPTION, Stop
from aocrun.engine.pool import Launch, WorkerPool
from aocrun.engine.running import Phase, RunningJob, run_in_foreground

# A task yields a job and is sent its outcome, so that what it runs next can depend on that.
# After an outcome that `is_early`, it yields the same job again, and is sent the final one.
Task = Generator[Job, Outcome, None]

TICK_SECONDS = 0.02
MEMORY_CHECK_SECONDS = 0.25
MEMORY_SHARE = 0.75  # of the machine, for all jobs together
MOST_WORKERS = 128
BUILD_FACTOR = 5  # times the limit of a part
LEAST_BUILD_SECONDS = 10
NO_WAY_IN = "pdb cannot enter one long call, a pool or another language. The part goes on."


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM, with the jobs that it stopped and where each one was."""

    def __init__(self, stopped: list[tuple[Job, Outcome]]) -> None:
        self.stopped = stopped


def without_times(outcome: Outcome) -> Outcome:
    """A job that was paused, or stepped through, did not take the time that it measured."""
    others = {part: without_times(other) for part, other in outcome.others.items()}
    return outcome._replace(seconds=None, parse_seconds=None, others=others)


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
        self.caveat: str | None = None
        self.launch = Launch(python, hash_seed, traced=traced)
        self.pool = WorkerPool(self.launch, self.jobs, self.machine_memory // 8, warmth)
        self.busy: dict[RunningJob, Task] = {}
        self.paused: set[RunningJob] = set()  # by pdb or Ctrl-Z, at some moment
        self.waiting: dict[Build, list[tuple[Job, Task]]] = {}

    def __enter__(self) -> Self:
        """Start the workers at once, so that they boot while the caller goes on."""
        try:
            self.pool.open(0 if self.debug else self.jobs)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for running in self.busy:
            running.end_worker()
        self.pool.close()
        self.launch.close()

    def prepare(self, solutions: Sequence[Solution]) -> None:
        """Begin to load a lone solution's libraries, while the caller goes on."""
        if len(solutions) == 1 and not self.debug:
            self.pool.give_back(self.pool.take(Job(solutions[0], 1)))

    def keep_spares(self) -> None:
        """Between saves: where no fork is possible, get a worker ready for each job to come."""
        self.pool.keep_spares()

    def run(self, job: Job) -> Outcome:
        outcomes = []

        def task() -> Task:
            outcomes.append((yield job))

        self.drive([task()])
        return outcomes[0]

    def debug_job(self, job: Job) -> Outcome:
        self.listener.started(job)
        return without_times(run_in_foreground(job, self.launch, self.memory_for(job)))

    def drive(self, tasks: Iterable[Task]) -> None:
        """Run the tasks to their ends, as many at a time as there are workers."""
        self.waiting.clear()
        try:
            with system.suspending(lambda: [job.pid for job in self.busy if job.pid], self.resumed):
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
        finally:
            self.pool.look_again()

    def resumed(self, seconds: float) -> None:
        for running in self.busy:
            running.postpone(seconds)
            self.paused.add(running)

    def advance(self, task: Task, outcome: Outcome | None) -> None:
        try:
            job = next(task) if outcome is None else task.send(outcome)
        except StopIteration:
            return
        self.dispatch(job, task)

    def dispatch(self, job: Job, task: Task) -> None:
        if variant_program := job.solution.program_variants.get(job.variant or ""):
            job = job._replace(solution=variant_program, variant=None)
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
        builder = Solution(first.solution.entry, build.program)
        outcome = yield Job(builder, None, limits=Limits(seconds))
        if outcome.failure:
            lines = [
                f"The build failed: {' '.join(build.program.words)}",
                outcome.output.rstrip(),
                outcome.error,
            ]
            failure = outcome.failure._replace(message="\n".join(filter(None, lines)))
            outcome = outcome._replace(failure=failure, output="")
        build.outcome = outcome
        for job, task in self.waiting.pop(build):
            self.dispatch(job, task)

    def hand_out(self, job: Job, task: Task) -> None:
        echoes = self.echo and not isinstance(job.solution.program, Building)
        echo = self.listener.printed if echoes else None
        running = RunningJob(job, self.pool.take(job), self.memory_for(job), echo)
        self.busy[running] = task  # before it starts, so that Ctrl-C can ask where it is
        self.move_on(running)
        if not self.caveat and (caveat := running.worker.group.caveat):
            self.caveat = caveat
            self.listener.note(caveat)

    def memory_for(self, job: Job) -> int:
        return job.limits.memory or self.machine_memory // 2

    def attend(self) -> None:
        """One tick: take what the workers have sent, hold them to their limits, and move on."""
        owners = {pipe: running for running in self.busy for pipe in running.worker.pipes}
        for pipe in system.readable(list(owners), TICK_SECONDS):
            owners[pipe].read(pipe)
        self.enforce_memory()
        for running in list(self.busy):
            self.listener.touched(running.touched)
            running.enforce_deadline(self.launch)
            self.move_on(running)
        if self.busy:
            self.listener.check_cancelled()
            running = next(iter(self.busy))
            if running.phase is Phase.RUNNING and (terminal := self.listener.wants_debugger()):
                self.break_in(running, terminal)
            self.listener.inside(running.status())
            job = running.job
            doing = ": building" if isinstance(job.solution.program, Building) else ""
            self.listener.progress(job.solution.id + (f" part {job.part}" if job.part else doing))

    def break_in(self, running: RunningJob, terminal: AbstractContextManager[None]) -> None:
        since = time.monotonic()
        self.listener.note("Breaking in. At pdb's prompt, c lets the part go on, and q ends it.")
        with terminal:
            if running.break_in(self.listener.note):
                self.paused.add(running)
            else:
                self.listener.note(NO_WAY_IN)
        for held_up in self.busy:
            held_up.postpone(time.monotonic() - since)

    def move_on(self, running: RunningJob) -> None:
        job, worker = running.job, running.worker
        if running.phase is Phase.READY or running.needs_another_worker:
            self.pool.learn_from(worker)  # only now is it known what the worker holds
            if worker.alive and worker.preload == self.pool.preload_for(job):
                self.listener.started(job)
                running.start(self.launch)
                self.pool.replace(worker)
            else:
                self.hand_out(job, self.release(running))
        elif running.phase is Phase.ENDED:
            outcome = self.outcome_of(running)
            self.advance(self.release(running), outcome)
        elif early := running.early_outcome():
            self.busy[running].send(without_times(early) if running in self.paused else early)

    def outcome_of(self, running: RunningJob) -> Outcome:
        outcome = running.outcome(self.launch, self.pool.needs_of(running.job).imports)
        return without_times(outcome) if running in self.paused else outcome

    def release(self, running: RunningJob) -> Task:
        self.listener.touched(running.touched)
        self.pool.give_back(running.worker)
        self.paused.discard(running)
        return self.busy.pop(running)

    def enforce_memory(self) -> None:
        """Each job's own process on every tick. Less often its children, and all jobs together."""
        now = time.monotonic()
        for running in self.busy:
            pid = running.pid if running.since < now - TICK_SECONDS else None
            if pid is not None and system.resident(pid) > running.memory:
                running.stop(Stop.at_memory_cap(running.memory))
        due = now - MEMORY_CHECK_SECONDS
        if self.memory_checked > due:
            return
        self.memory_checked = now
        used = {
            running: running.memory_in_use(running.memory // len(self.busy))
            for running in self.busy
            if running.since < due
        }
        for running, size in used.items():
            if size > running.memory:
                running.stop(Stop.at_memory_cap(running.memory))
                return
        if len(used) > 1 and sum(used.values()) > self.machine_memory * MEMORY_SHARE:
            max(used, key=used.__getitem__).stop(
                Stop("memory", "The puzzles together reached the machine's memory. Try --jobs 1.")
            )

    def stop_all(self) -> list[tuple[Job, Outcome]]:
        stopped = []
        for running in list(self.busy):
            running.prints.muted = True
            running.stop(INTERRUPTION)
            stopped.append((running.job, self.outcome_of(running)))
            self.release(running).close()
        return stopped
