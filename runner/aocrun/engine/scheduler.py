"""The engine: runs tasks side by side, each job under its limits.

The life of a job, by the methods of `Engine` that it passes through:

1. `advance`    Its task yields it.
2. `dispatch`   It waits for its program to be built, as `builds.py` decides. One build runs at a
                time, and no built program starts meanwhile. `turns.py` keeps other commands out.
                It is queued if `clashes.py` or `undo.py` keeps it apart from a running job.
3. `hand_out`   It gets a worker from the pool, and is now a `RunningJob` in `busy`.
4. `begin`      Its worker has loaded the libraries, and is sent the request. If the worker turns
                out unfit, the job goes back to 3.
5. `tick`       Its replies are read, and it is held to its limits.
6. `conclude`   Its worker goes back to the pool. Its outcome goes to its task, which is 1 again.
                After a clash, the job goes back to 2.

`move_on` chooses among 4, 5 and 6 by the job's phase, which `running.py` describes. A job has a
fresh process, but for the quick ones of `sharing.py`.
"""

import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Self

from aocrun.common.programs import Building
from aocrun.common.protocol import Warmth
from aocrun.core.errors import AocError, Cancelled
from aocrun.core.listener import Listener
from aocrun.core.model import DEFAULT_SECONDS, Build, Job, Limits, Outcome, Solution
from aocrun.engine import system
from aocrun.engine.builds import ON_DISK, builds_as_it_runs, may_compile, may_spoil
from aocrun.engine.clashes import Clashes
from aocrun.engine.held_inputs import HeldInputs
from aocrun.engine.journals import remove_journal, take_in_journal
from aocrun.engine.launch import Launcher
from aocrun.engine.left_files import FairTrials, LeftFiles
from aocrun.engine.memory_caps import MemoryCaps
from aocrun.engine.outcomes import INTERRUPTION
from aocrun.engine.pool import WorkerPool
from aocrun.engine.running import Phase, RunningJob
from aocrun.engine.sharing import SharedProcesses, function_of
from aocrun.engine.turns import WAITING, Turns, needs_turn
from aocrun.engine.undo import Undo
from aocrun.engine.used_files import UsedFiles
from aocrun.files.hiding import with_input_hidden

# A task yields a job and is sent its outcome, so that what it runs next can depend on that.
# After an outcome whose run `is_early`, it yields the same job again, and is sent the final one.
Task = Generator[Job, Outcome, None]

TICK_SECONDS = 0.02
MOST_WORKERS = 128
BUILD_FACTOR = 5  # times the limit of a part
LEAST_BUILD_SECONDS = 10
MOST_BUILDS = 2  # in a row, since a build may itself change a source each time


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
        keeps_outputs: bool = False,
    ) -> None:
        self.listener = listener
        self.jobs = min(jobs, MOST_WORKERS)  # that may run at once
        self.echo = echo  # prints go to the listener as they come
        self.debug = debug  # every job runs on the user's terminal
        self.traced = traced  # jobs tell of the files that they read and write
        self.keeps_outputs = keeps_outputs  # the user has asked for these very runs

        self.caps = MemoryCaps()
        self.launcher = Launcher(python, hash_seed)
        self.pool = WorkerPool(self.launcher, self.jobs, self.caps.machine_memory // 8, warmth)
        self.shared = SharedProcesses(self.pool)
        self.inputs = HeldInputs()
        self.undo = Undo(lambda message: self.listener.note(message))
        self.used_files = UsedFiles()
        self.left_files = LeftFiles()
        self.trials = FairTrials()
        self.busy: dict[RunningJob, Task] = {}
        self.waiting: list[tuple[Job, Task]] = []  # for a build, or for the turn
        self.turns = Turns()
        self.clashes = Clashes()
        self.queued: list[tuple[Job, Task]] = []  # behind a job that they may clash with
        self.written_in_vain: dict[Task, dict[str, bool]] = {}  # by its job's runs that clashed
        self.guards = ExitStack()  # which search what commands have compiled, once all have run
        self.guarded: set[Path] = set()  # the roots of their workspaces
        self.is_building = False
        self.has_told_caveat = False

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
            self.undo.end(running.job, ())
        self.undo.put_all_back()
        self.left_files.clear_up()
        self.shared.close()
        self.pool.close()
        self.launcher.close()

    # What the commands call

    def drive(self, tasks: Iterable[Task]) -> None:
        """Run the tasks to their ends, as many at a time as there are workers."""
        self.waiting.clear()
        self.queued.clear()
        self.is_building = False
        try:
            with system.suspending(self.busy_pids, self.resumed):
                for task in tasks:
                    first_job = next(task, None)  # it is made ready while the others run
                    while len(self.busy) >= self.jobs or self.waiting or self.queued:
                        self.tick()
                    if first_job:
                        self.dispatch(first_job, task)
                while self.busy or self.waiting:
                    self.tick()
        except KeyboardInterrupt:
            raise Interrupted(self.stop_all()) from None
        except BaseException as error:
            # A watch cancels for a save, which may be of the input.
            self.stop_all(may_restore=not isinstance(error, Cancelled))
            raise
        finally:
            self.turns.end()
            self.left_files.clear_up()
            self.shared.close_examples()
            self.pool.forget_files()
            self.guarded.clear()
            self.guards.close()
            self.used_files.review(self.listener)

    def run(self, job: Job) -> Outcome:
        """Run a single job, and return its outcome."""
        outcomes = []

        def task() -> Task:
            outcome = yield job
            outcomes.append(outcome)

        self.drive([task()])
        return outcomes[0]

    def debug_job(self, job: Job) -> Outcome:
        """Run a single job on the user's terminal. Quitting the debugger counts as Ctrl-C."""
        from aocrun.engine.on_terminal import run_on_terminal

        self.listener.started(job)
        self.inputs.hold(job)
        try:
            self.left_files.begin(job)
            self.undo.begin(job)
            started = time.time()
            made = self.undo.made_from_text(job)
            memory = self.caps.cap_for(job)
            outcome = run_on_terminal(job, self.launcher, memory, self.listener, made)
            outcome = self.left_files.end(job, outcome, started)
            self.undo.note_outcome(job, outcome)
            self.used_files.add(job, outcome, started)
            self.used_files.review(self.listener)
        finally:
            self.undo.end(job, ())
            self.undo.put_all_back()
            self.check_inputs(job)
        if outcome.failure:
            self.listener.reset_terminal()
        if outcome.raised == "KeyboardInterrupt" or outcome.cause == "interrupted":
            raise KeyboardInterrupt
        return outcome.without_times()

    def prepare(self, solutions: Sequence[Solution]) -> None:
        """Begin to load a lone solution's libraries, while the caller goes on."""
        if len(solutions) == 1 and not self.debug:
            worker = self.pool.take(Job(solutions[0], part=1))
            self.pool.give_back(worker)

    def keep_spares(self) -> None:
        """Get a worker ready for each job of the next save, where no fork is possible."""
        self.pool.keep_spares()

    # The life of a job

    def advance(self, task: Task, outcome: Outcome | None) -> None:
        """Give a task its last job's outcome, or None at its start, and dispatch its next job."""
        try:
            job = next(task) if outcome is None else task.send(outcome)
        except StopIteration:
            self.shared.close_for(task)
            return
        self.dispatch(job, task)

    def dispatch(self, job: Job, task: Task) -> None:
        if self.keeps_outputs:
            job = job._replace(keeps_outputs=True)
        job = self.trials.prepared(job)
        other_program = job.solution.program_variants.get(job.variant or "")
        if other_program:
            job = job._replace(solution=other_program, variant=None)
        if job.solution.part_programs:
            job = job._replace(solution=job.solution.for_part(job.part))
        build = job.solution.build
        if build and build.outcome and build.outcome.failure:
            self.advance(task, build.outcome)
        elif self.must_wait(job.solution):
            self.waiting.append((job, task))
            self.start_next_build()
        elif self.must_queue(job):
            self.queued.append((job, task))
        else:
            self.launch(job, task)

    def must_queue(self, job: Job) -> bool:
        """Say whether the job and one that is running could spoil each other's files."""
        return bool(self.busy) and (self.clashes.must_wait(job) or self.undo.must_wait(job))

    def launch(self, job: Job, task: Task) -> None:
        """Run a job that has nothing to wait for."""
        if builds_as_it_runs(job.solution):
            from aocrun.engine.edited_makefiles import date_back_made
            from aocrun.engine.restored_code import touch_restored

            touch_restored(job.solution)
            date_back_made(job.solution.root, job.solution.program)
        if isinstance(job.solution.program, Building):
            ON_DISK.note_build(job.solution.program)
            self.turns.note_build(job.solution.root, job.solution.program)
        elif job.solution.build:
            ON_DISK.note_run(job.solution)
        if job.solution.root not in self.guarded and may_compile(job.solution):
            self.guarded.add(job.solution.root)
            self.guards.enter_context(job.solution.guard())
        if self.debug:
            self.advance(task, self.debug_job(job))
        else:
            self.hand_out(job, task)

    def hand_out(self, job: Job, task: Task) -> None:
        echo = None
        if self.echo and not isinstance(job.solution.program, Building):
            echo = self.listener.printed
        worker = self.shared.take(function_of(job, task)) or self.pool.take(job)
        running = RunningJob(job, worker, self.caps.cap_for(job), echo)
        self.inputs.hold(job)
        self.busy[running] = task  # before it starts, so that Ctrl-C can ask where it is
        self.clashes.note_start(running)
        self.left_files.begin(job)
        running.note_own_changes(self.undo.begin(job))
        self.move_on(running)
        caveat = running.worker.group.caveat
        if caveat and not self.has_told_caveat:
            self.has_told_caveat = True
            self.listener.note(caveat)

    def move_on(self, running: RunningJob) -> None:
        """Take the step that a job's phase calls for, if any."""
        if running.phase is Phase.READY or running.needs_another_worker:
            self.begin(running)
        elif running.phase is Phase.ENDED:
            self.pass_on_outcome(running)
        elif early_outcome := running.take_early_outcome():
            # A job that runs alone may be on its second run, and its task expects one at most.
            is_safe = not self.clashes.check(running) and not self.clashes.runs_alone(running.job)
            if is_safe:
                self.busy[running].send(early_outcome)

    def pass_on_outcome(self, running: RunningJob) -> None:
        """Give an ended job's outcome to its task, or run it again if that counts for nothing."""
        for other in self.busy:
            take_in_journal(other.job, other.replies, self.launcher.scratch.name)
        has_clashed = self.clashes.check(running)
        outcome, task = self.conclude(running)
        self.check_inputs(running.job)
        if written := self.written_in_vain.pop(task, None):  # those files are still its work
            observed = outcome.observed
            observed = observed._replace(data_files={**observed.data_files, **written})
            outcome = outcome._replace(observed=observed)

        if has_clashed:
            self.written_in_vain[task] = dict.fromkeys(outcome.observed.written_files, True)
            self.dispatch(running.job, task)
        elif self.trials.must_repeat(running.job, outcome, task):
            self.dispatch(running.job, task)
        elif running.must_run_alone(outcome):
            self.hand_out(running.job._replace(shares=False), task)
        else:
            self.advance(task, outcome)

    def start_queued(self) -> None:
        """Dispatch the queued jobs in their order, as far as none would clash."""
        while self.queued:
            job, task = self.queued[0]
            if self.must_queue(job):
                return
            del self.queued[0]
            self.dispatch(job, task)

    def begin(self, running: RunningJob) -> None:
        """Start a job whose worker has loaded, or hand it out again if that worker is unfit."""
        job = running.job
        worker = running.worker
        if running.has_used_process:
            self.listener.started(job)
            running.start(traced=self.traced, files_from_text=self.undo.made_from_text(job))
            return
        self.pool.learn_from(worker)  # only now is it known what the worker holds
        if worker.alive and worker.preload == self.pool.preload_for(job):
            function = function_of(job, self.busy[running])
            running.is_shared = function is not None and self.shared.may_begin(function, worker)
            self.listener.started(job)
            running.start(traced=self.traced, files_from_text=self.undo.made_from_text(job))
            self.pool.prepare_successors(worker)
        else:
            task = self.release(running)
            self.check_inputs(job)
            self.hand_out(job, task)

    def tick(self) -> None:
        """Take what the workers have sent, hold their jobs to the limits, and move each on."""
        owners = {}
        for running in self.busy:
            for pipe in running.worker.open_pipes:
                owners[pipe] = running
        for pipe in system.readable(list(owners), TICK_SECONDS):
            owners[pipe].read(pipe)
        self.caps.enforce(self.busy)
        for running in list(self.busy):
            self.listener.touched(running.touched)
            if running.replies.pop("debugger", None) == "asking":  # pdb has opened too late
                running.order("continue\n")
            running.enforce_deadline(self.launcher)
            self.move_on(running)
        self.start_queued()
        self.start_next_build()
        self.pass_turn_on()
        if self.busy:
            oldest = next(iter(self.busy))
            self.attend_to_user(oldest)
        elif self.waiting:
            self.listener.check_cancelled()
            self.listener.progress(f"{self.waiting[0][0].solution.id}: {WAITING}")

    def conclude(self, running: RunningJob) -> tuple[Outcome, Task]:
        """Finish a job that has ended. Return its outcome, and the task that waits for that."""
        trails = {} if running.was_sent else self.pool.needs_of(running.job).imports
        take_in_journal(running.job, running.replies, self.launcher.scratch.name)
        remove_journal(running.replies, self.launcher.scratch.name)
        outcome = running.finish(self.launcher, trails)
        outcome = self.left_files.end(running.job, outcome, running.started)
        self.used_files.add(running.job, outcome, running.started)
        self.undo.note_outcome(running.job, outcome)
        outcome = self.undo.without_own_files(running.job, outcome)
        return outcome, self.release(running)

    def release(self, running: RunningJob) -> Task:
        """Put a job's worker by for later jobs, and return the job's task."""
        self.listener.touched(running.touched)
        task = self.busy.pop(running)
        self.clashes.note_end(running)
        self.undo.end(running.job, running.replies.get("undone_files", ()))
        if not self.busy:
            self.undo.put_all_back()
        worker = running.worker
        function = function_of(running.job, task)
        if function and running.is_shared:
            if worker.kept_pid and running.leaves_a_fit_process:
                self.shared.keep(function, worker)
                return task
            if worker.kept_pid or running.found_its_process_gone:
                worker.close()
            self.shared.note_loss(function, worker)
        self.pool.give_back(worker)
        return task

    def check_inputs(self, job: Job) -> None:
        """Stop the command if the puzzle's input was replaced while this job ran."""
        if replacement := self.inputs.release(job):
            raise AocError(replacement)

    # Builds

    def must_wait(self, solution: Solution) -> bool:
        """Say whether a build or another command comes first. If not, it has the turn it needs."""
        if solution.build and self.is_building:
            return True
        if needs_turn(solution) and not self.turns.take(solution.root):
            return True
        return ON_DISK.needs_build(solution)

    def pass_turn_on(self) -> None:
        """Let other commands build, unless that could spoil a job of this one."""
        if self.is_building or not self.turns.are_held():
            return
        for running in self.busy:
            if needs_turn(running.job.solution, has_started="program_started" in running.replies):
                return
        self.turns.end()

    def start_next_build(self) -> None:
        """Build for the first waiting job, unless that could replace a program that is running."""
        if self.is_building or not self.waiting:
            return
        job, _ = self.waiting[0]
        if any(may_spoil(job.solution, running.job.solution) for running in self.busy):
            return
        if not self.turns.take(job.solution.root):
            return
        if not ON_DISK.needs_build(job.solution):  # it has only waited for the turn
            self.dispatch_waiting(job.solution.build)
            return
        assert job.solution.build
        self.is_building = True
        self.advance(self.build_task(job.solution.build, job), None)

    def build_task(self, build: Build, first_job: Job) -> Task:
        """Run a build, and then dispatch the jobs that have waited for it."""
        from aocrun.engine.committed_programs import date_back_committed, date_back_other_days
        from aocrun.engine.edited_makefiles import date_back_made
        from aocrun.engine.late_saves import LateSaves
        from aocrun.engine.restored_code import touch_restored

        part_seconds = first_job.limits.seconds or DEFAULT_SECONDS
        limits = Limits(seconds=max(BUILD_FACTOR * part_seconds, LEAST_BUILD_SECONDS))
        builder = Solution(first_job.solution.entry, build.program)
        solutions = [job.solution for job, _ in self.waiting if job.solution.build is build]
        for solution in {solution.entry.path: solution for solution in solutions}.values():
            touch_restored(solution)
            date_back_other_days(solution)
        saves = LateSaves(solutions)
        for _ in range(MOST_BUILDS):
            with build.guard(), saves:
                date_back_committed(saves)
                date_back_made(builder.root, build.program)
                outcome = yield Job(builder, part=None, limits=limits)
            if not saves.saved or outcome.failure:
                break
        build.outcome = as_build_outcome(outcome, build.program)
        self.is_building = False
        self.dispatch_waiting(build)

    def dispatch_waiting(self, build: Build | None) -> None:
        """Dispatch the waiting jobs again, now that this build's program is in place."""
        waited = self.waiting
        self.waiting = []
        # Its own jobs come first, or the next build could undo this one.
        waited.sort(key=lambda waiter: waiter[0].solution.build is not build)
        for job, task in waited:
            self.dispatch(job, task)

    # What the user does meanwhile

    def attend_to_user(self, running: RunningJob) -> None:
        """See whether the user wants to cancel or to break in, and say how this job is doing."""
        self.listener.check_cancelled()
        if running.phase is Phase.RUNNING:
            terminal = self.listener.wants_debugger()
            if terminal:
                self.break_in(running, terminal)
        self.listener.inside(running.status())
        self.listener.at_part(running.part)
        self.listener.progress(progress_label(running.job._replace(part=running.part)))

    def break_in(self, running: RunningJob, terminal: AbstractContextManager[None]) -> None:
        from aocrun.engine.breaking_in import break_in

        since = time.monotonic()
        break_in(running, self.listener, terminal)
        for held_up in self.busy:
            held_up.postpone(time.monotonic() - since)

    def busy_pids(self) -> list[int]:
        return [running.pid for running in self.busy if running.pid]

    def resumed(self, seconds: float) -> None:
        """Make up for the time that Ctrl-Z has kept the jobs still."""
        for running in self.busy:
            running.postpone(seconds)
            running.was_paused = True

    def stop_all(self, *, may_restore: bool = True) -> list[tuple[Job, Outcome]]:
        """Stop every job and close its task. Return each with an outcome that says where it was."""
        stopped = []
        for running in list(self.busy):
            running.output.muted = True
            running.stop(INTERRUPTION)
            outcome, task = self.conclude(running)
            outcome = outcome.run.others.get(running.part or 0, outcome)
            outcome = with_input_hidden(outcome, running.job.text)  # no case will judge it
            stopped.append((running.job._replace(part=running.part), outcome))
            task.close()
        for replacement in self.inputs.release_all(may_restore=may_restore):
            self.listener.note(replacement)
        return stopped


def as_build_outcome(outcome: Outcome, program: Building) -> Outcome:
    """Return a build's outcome, with its command and its prints moved into any failure."""
    if outcome.failure is None:
        return outcome
    lines = [f"The build failed: {' '.join(program.words)}"]
    if outcome.prints.text.strip():
        lines.append(outcome.prints.text.rstrip())
    lines.append(outcome.failure.message)
    failure = outcome.failure._replace(message="\n".join(lines))
    return outcome._replace(failure=failure).with_output("")


def progress_label(job: Job) -> str:
    if job.part:
        return f"{job.solution.id} part {job.part}"
    if isinstance(job.solution.program, Building):
        return f"{job.solution.id}: building"
    return job.solution.id
