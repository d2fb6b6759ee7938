"""One job on a worker, from the wait for its libraries to its outcome.

Each phase ends with a reply from the worker, or at its deadline:

    Phase     Ends with   Its deadline          At the deadline
    LOADING   `loaded`    the job's time limit  the worker is killed, and the job has timed out
    READY     `start()`
    STARTING  `pid`       START_SECONDS         an error: this Python does not answer
    RUNNING   `done`      the job's time limit  `stop()`, and the job has timed out
    EXITING   `exit`      EXIT_SECONDS          `stop()`, and its answer stands
    ENDED     `finish()`

A job whose process is `kept` goes from RUNNING to ENDED, and the next one there has no STARTING.

`stop()` asks the job's process for its values, and then for its stack, which it writes as it dies.
If it has not died soon it is killed, and if no `exit` comes even then, so is the worker.
"""

import enum
import json
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping

from aocrun.common.imports import Trail
from aocrun.common.protocol import REPORT, Import, Replies, is_sampled
from aocrun.common.stamps import READ_AND_WRITTEN
from aocrun.core.interrupts import interrupts_held
from aocrun.core.model import Job, Outcome
from aocrun.engine import system
from aocrun.engine.activity import Activity
from aocrun.engine.job_output import KEPT_OUTPUT, JobOutput
from aocrun.engine.launch import Launcher
from aocrun.engine.outcomes import Stop, assemble_outcome, outcome_of_part
from aocrun.engine.request import request_for
from aocrun.engine.stack_frames import as_dump
from aocrun.engine.worker_process import Worker
from aocrun.worker.process.processes import kill

START_SECONDS = 60.0
USED_PROCESS_SECONDS = 1.0  # after which a job is run again alone, where it can be looked into
EXIT_SECONDS = 5.0  # for exit handlers, once the answer has come
GRACE_SECONDS = 0.5  # for a job that runs on for its tests, to end by itself when its time is up

# The waits of `stop()`, in order.
HEARING_SECONDS = 1.2 if os.name == "nt" else 0.3  # in a C call, a job hears no order
REPORT_SECONDS = 5.0
DUMP_SECONDS = 3.0 if os.name == "nt" else 0.5  # Windows must first start a thread for it
DEATH_SECONDS = 10.0

QUIET_SECONDS = 2.0  # before what a job is doing is told of
EARLY_SECONDS = 0.3  # that a later part must take, for an earlier one to be shown ahead of it
STALL_SECONDS = 0.25  # a longer wait to print is a pager's doing, and no cause for a timeout
LAST_READS = 32  # of prints; a process that escaped could write for ever


class Phase(enum.Enum):
    LOADING = enum.auto()
    READY = enum.auto()
    STARTING = enum.auto()
    RUNNING = enum.auto()
    EXITING = enum.auto()
    ENDED = enum.auto()


class RunningJob:
    def __init__(
        self, job: Job, worker: Worker, memory: int, echo: Callable[[str], None] | None
    ) -> None:
        self.job = job
        self.worker = worker
        self.memory = memory  # its cap
        self.has_used_process = worker.kept_pid is not None
        self.is_shared = self.has_used_process
        self.has_held_prints = False

        # What has come from the worker:
        self.replies: Replies = {}  # the latest of each kind
        self.output = JobOutput(echo)
        self.activity = Activity()
        self.dump = ""
        self.temporary_folders: list[str] = []
        self.touched: dict[str, str | None] = {}  # each file's stamp; None if the job wrote it

        # What the runner has done:
        self.was_sent = False
        self.started = time.time()  # by the clock that files go by
        self.was_paused = False  # by pdb or Ctrl-Z, at some moment
        self.gave_early_outcome = False
        self.stopped: Stop | None = None
        self.enter(Phase.READY if worker.loaded else Phase.LOADING)

    # Phases and their deadlines

    def enter(self, phase: Phase) -> None:
        """Enter a phase, or enter it anew, and set its clock going."""
        self.phase = phase
        self.since = time.monotonic()
        if self.is_under_time_limit:
            seconds = self.job.limits.seconds or math.inf
            if self.has_used_process:
                seconds = min(seconds, USED_PROCESS_SECONDS)
        elif phase is Phase.EXITING:
            seconds = EXIT_SECONDS
        else:
            seconds = START_SECONDS
        ends_within = self.replies.get("ends_within")
        if ends_within is not None:  # it has its answers, and may be deaf in a call of C code
            seconds = min(seconds, ends_within + GRACE_SECONDS)
        self.deadline = self.since + seconds

    @property
    def is_under_time_limit(self) -> bool:
        """The libraries' imports have the job's limit too, but the interpreter's start has not."""
        if self.phase is Phase.LOADING:
            return self.worker.importing is not None
        return self.phase is Phase.RUNNING

    def postpone(self, seconds: float) -> None:
        """Move the deadline back, for time in which the job could not work."""
        self.deadline += seconds

    def enforce_deadline(self, launcher: Launcher) -> None:
        if self.phase is Phase.ENDED or time.monotonic() < self.deadline:
            return
        if self.phase is Phase.EXITING:
            self.stop(Stop("timeout", "It did not exit."))  # never shown, since `done` has come
        elif self.is_under_time_limit:
            limit = self.job.limits.seconds or USED_PROCESS_SECONDS
            self.stop(Stop("timeout", f"It was still running after {limit:g} s (see --timeout)."))
        else:
            raise launcher.unusable("it does not answer.")

    def start(self, *, traced: bool, files_from_text: tuple[str, ...]) -> None:
        """Send the job to its worker, which is ready."""
        self.was_sent = True
        self.started = time.time()
        self.enter(Phase.STARTING)
        if not self.has_used_process:
            self.worker.group.limit(self.memory)
            self.output.take(self.worker.banner)
        echoed = self.output.echo is not None
        request = request_for(
            self.job,
            self.memory,
            traced=traced,
            echoed=echoed,
            shared=self.is_shared,
            files_from_text=files_from_text,
        )
        self.worker.send(request.encode())
        if self.worker.kept_pid is None:
            self.worker.shared_jobs = 1
        else:
            self.worker.shared_jobs += 1
            self.follow({"pid": self.worker.kept_pid})
            self.worker.kept_pid = None

    # What the engine asks about it

    @property
    def pid(self) -> int | None:
        """Return the id of the job's process, while it has one."""
        return None if self.phase is Phase.ENDED else self.replies.get("pid")

    @property
    def part(self) -> int | None:
        """Return the part that the job is at, if that is known. One run may go through several."""
        return self.replies.get("at_part", self.job.part)

    @property
    def ended_before_it_began(self) -> bool:
        """Return whether the worker died by itself, with no process started for the job."""
        return self.phase is Phase.ENDED and "pid" not in self.replies and self.stopped is None

    @property
    def needs_another_worker(self) -> bool:
        """Return whether the worker died in a way that another one need not."""
        if not self.ended_before_it_began:
            return False
        died_while_idle = self.worker.has_served  # as when a user kills it
        died_of_an_import = not self.was_sent and self.worker.importing is not None
        return died_while_idle or died_of_an_import

    def status(self) -> str:
        """Return what the job is doing, unless it has only just begun."""
        if time.monotonic() <= self.since + QUIET_SECONDS:
            return ""
        return self.activity.current()

    def memory_in_use(self, doubt_above: int) -> int:
        """Return what the job and its children hold, or else the libraries that it waits for."""
        group = self.worker.group
        pid = group.process.pid if self.phase is Phase.LOADING else self.pid
        return 0 if pid is None else group.memory(pid, doubt_above)

    # Listening to the worker

    def read(self, pipe: int) -> None:
        """Take what is waiting in one of the worker's pipes."""
        if pipe == self.worker.print_pipe:
            self.read_prints()
        elif pipe in self.worker.open_pipes:
            with interrupts_held():  # a reply that is read and then dropped never comes again
                for reply in self.worker.read_replies():
                    self.record(reply)
                    self.follow(reply)

    def read_prints(self, most_reads: int = 1) -> None:
        for _ in range(most_reads):
            data = self.worker.read_prints()
            if not data:
                return
            if not self.was_sent:
                self.worker.banner = (self.worker.banner + data)[-KEPT_OUTPUT:]
                continue
            if self.has_used_process and self.output.echo:
                self.has_held_prints = True  # the user is to see them once, from the run alone
                continue
            before = time.monotonic()
            self.output.take(data)
            stalled = time.monotonic() - before
            if stalled > STALL_SECONDS:
                self.postpone(stalled)

    def record(self, reply: Replies) -> None:
        """Keep those replies of which every one counts, and not just the latest."""
        if "touched" in reply:
            path, stamp = reply["touched"]
            first = self.touched.setdefault(path, stamp)  # of several reads, the first counts
            if (first is None) != (stamp is None):
                self.touched[path] = READ_AND_WRITTEN
        if "sample" in reply:
            self.activity.add(reply["sample"])
        if "temporary" in reply:
            self.temporary_folders.append(reply["temporary"])
        if "undone_files" in reply:
            self.note_own_changes(reply["undone_files"])
        if "dump" in reply:
            self.dump = (self.dump + reply["dump"])[:KEPT_OUTPUT]

    def note_own_changes(self, paths: list[str]) -> None:
        """Count the files as written by the job, so that a watch takes none of them for a save."""
        for path in paths:
            self.record({"touched": (path, None)})

    def follow(self, reply: Replies) -> None:
        """Keep a reply as the latest of its kind, and enter the phase that it begins."""
        settles_a_part = count_settled(reply) > count_settled(self.replies)
        self.replies.update(reply)
        if "loading" in reply:
            is_first_import = self.worker.importing is None
            self.worker.importing = reply["loading"]
            if is_first_import:
                self.enter(Phase.LOADING)
        if "loaded" in reply:
            self.worker.mark_ready(reply["loaded"])
            self.read_prints(LAST_READS)
            self.enter(Phase.READY)
        # Each part has the whole time limit.
        if "pid" in reply or "ends_within" in reply or settles_a_part:
            self.enter(Phase.RUNNING)
        if "done" in reply:
            self.enter(Phase.EXITING)
        if "kept" in reply:
            self.worker.kept_pid = self.replies["pid"]
        if "exit" in reply or "kept" in reply:
            self.enter(Phase.ENDED)
        if reply.get("spent"):
            self.end_worker()  # and wait: until it is gone, it holds the job's locks and ports

    def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Listen to this job alone until the condition holds, and return whether it does."""
        deadline = time.monotonic() + seconds
        while not condition():
            if self.phase is Phase.ENDED or time.monotonic() >= deadline:
                return False
            for pipe in system.readable(self.worker.open_pipes, 0.01):
                self.read(pipe)
        return True

    # Ordering it about, and stopping it

    def order(self, text: str, *, knock: bool = False) -> bool:
        """Send the job an order, unless it is not one to hear it. Return whether it was sent.

        `knock` makes it look at once. On Windows it looks on every tick.
        """
        if self.phase is not Phase.RUNNING or self.has_used_process:
            return False
        if not is_sampled(self.job.action, self.job.solution.program):
            return False
        self.worker.send(json.dumps(text).encode() + b"\n")
        if knock and sys.platform != "win32":
            kill(self.replies["pid"], signal.SIGURG)
        return True

    def stop(self, reason: Stop) -> None:
        """End the job, having learnt as much as it will tell of where it was."""
        self.stopped = reason
        if self.phase is Phase.STARTING:  # it may have begun since we last listened
            self.wait_until(lambda: "pid" in self.replies, DUMP_SECONDS)
        if "debugger" not in self.replies:
            self.ask_for_values()
        if self.pid is not None:
            self.end_process(self.pid)
        if self.phase is not Phase.ENDED:
            self.end_worker()

    def ask_for_values(self) -> None:
        if not self.order(REPORT, knock=True):
            return
        if self.wait_until(lambda: "stopping" in self.replies, HEARING_SECONDS):
            self.wait_until(lambda: self.replies["stopping"] == "told", REPORT_SECONDS)

    def end_process(self, pid: int) -> None:
        self.worker.group.ask_for_stack(pid)
        if not self.wait_until(lambda: self.phase is Phase.ENDED, DUMP_SECONDS):
            self.worker.group.kill_job()
            self.wait_until(lambda: self.phase is Phase.ENDED, DEATH_SECONDS)

    def end_worker(self) -> None:
        if not self.worker.alive:
            return
        code = self.worker.kill(self.pid, cleared_up="exit" in self.replies)
        self.replies.setdefault("exit", code)
        self.enter(Phase.ENDED)
        self.read_prints(LAST_READS)
        self.worker.close()

    # Its outcome

    def take_early_outcome(self) -> Outcome | None:
        """Return the outcome of the job's own part, once, if a later part keeps the run going."""
        if not self.job.also or self.gave_early_outcome:
            return None
        if time.monotonic() <= self.since + EARLY_SECONDS:
            return None
        parts = dict(self.replies.get("parts", ()))
        done = parts.get(self.job.part or 0)
        if not done:
            return None
        self.gave_early_outcome = True
        outcome = outcome_of_part(self.job, self.replies, done, self.output.kept)
        outcome = outcome._replace(run=outcome.run._replace(is_early=True))
        return outcome.without_times() if self.was_paused else outcome

    def finish(self, launcher: Launcher, trails: Mapping[Import, Trail]) -> Outcome:
        """Clear up after a job that has ended, and return its outcome.

        `trails` lead to the job's imports, in case the worker was stopped in one of them.
        """
        self.read_prints(LAST_READS)
        if not self.was_sent:
            self.output.take(self.worker.banner)
            self.dump = as_dump(self.trail_to_last_import(trails))
        self.clear_up()
        if self.ended_before_it_began:
            last_line = self.output.kept.strip().rpartition("\n")[2]
            raise launcher.unusable(last_line or "it ended at once.")
        self.enforce_peak_memory()
        stop = self.stopped
        if stop and self.activity.has_facts:  # the line alone would repeat the stack
            stop = stop._replace(activity=self.activity.current())
        outcome = assemble_outcome(self.job, self.replies, stop, self.output.kept, self.dump)
        if self.has_used_process:
            outcome = outcome._replace(run=outcome.run._replace(had_used_process=True))
        return outcome.without_times() if self.was_paused else outcome

    def must_run_alone(self, outcome: Outcome) -> bool:
        """Return whether this job's outcome counts for nothing, since its process was used."""
        if not self.has_used_process:
            return False
        return outcome.failure is not None or self.has_held_prints

    @property
    def leaves_a_fit_process(self) -> bool:
        """Return whether its kept process may take another job, by what only the runner knows."""
        if self.stopped or self.was_paused:
            return False
        has_printed = self.has_held_prints or bool(self.output.kept)
        return not (self.output.echo and has_printed)

    @property
    def found_its_process_gone(self) -> bool:
        """Return whether a kept process may have died first, so that its server got the request."""
        return self.has_used_process and "done" not in self.replies and self.stopped is None

    def trail_to_last_import(self, trails: Mapping[Import, Trail]) -> Trail:
        worker = self.worker
        if worker.preload is None or worker.importing is None:
            return ()
        return trails.get(worker.preload.imports[worker.importing], ())

    def clear_up(self) -> None:
        self.worker.has_served = True
        self.output.restore_terminal()
        for folder in self.temporary_folders:
            import shutil

            shutil.rmtree(folder, ignore_errors=True)

    def enforce_peak_memory(self) -> None:
        """Fail a job that passed its cap between two checks, or crashed before it could say so."""
        done = self.replies.get("done", {})
        peak = self.replies.get("peak") or done.get("peak_memory") or 0
        if peak <= self.memory:
            return
        if self.stopped and not done:
            return  # the reason that it was stopped for stands
        self.stopped = Stop.at_memory_cap(self.memory)
        if "error" not in done:
            self.replies.pop("done", None)


def count_settled(replies: Replies) -> int:
    """Return how many of a run's parts have their answer or their error."""
    return sum(done is not None for _, done in replies.get("parts", ()))
