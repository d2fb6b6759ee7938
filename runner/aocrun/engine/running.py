"""One job on a worker, from the wait for its libraries to its outcome.

Each phase ends with a reply from the worker, or at its deadline:

    Phase     Ends with   Its deadline          At the deadline
    LOADING   `loaded`    the job's time limit  the worker is killed, and the job has timed out
    READY     `start()`
    STARTING  `pid`       START_SECONDS         an error: this Python does not answer
    RUNNING   `done`      the job's time limit  `stop()`, and the job has timed out
    EXITING   `exit`      EXIT_SECONDS          `stop()`, and its answer stands
    ENDED

`stop()` asks the job's process for its values, and then for its stack, which it writes as it dies.
If it has not died soon it is killed, and if no `exit` comes even then, so is the worker.
"""

import codecs
import contextlib
import enum
import json
import os
import re
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from aocrun.common.imports import Trail
from aocrun.common.protocol import BREAK_IN, REPORT, Import, Replies, Sample, is_sampled
from aocrun.core.interrupts import interrupts_held
from aocrun.core.model import Job, Outcome
from aocrun.engine import outcomes, system
from aocrun.engine.outcomes import INTERRUPTION, Stop
from aocrun.engine.pool import Launch, Worker, request
from aocrun.files import programs
from aocrun.worker.process.processes import kill

START_SECONDS = 60.0
DUMP_SECONDS = 3.0 if os.name == "nt" else 0.5  # Windows must first start a thread for it
HEARING_SECONDS = 1.2 if os.name == "nt" else 0.3  # in a C call, a job hears no order
REPORT_SECONDS, OPENING_SECONDS = 5.0, 3.0
QUIET_SECONDS, STALE_SECONDS = 2.0, 5.0  # before a job's samples are told of, and after the last
MOST_SAMPLES = 300
EARLY_SECONDS = 0.3
EXIT_SECONDS = 5.0  # for exit handlers, once the answer has come
DEATH_SECONDS = 10.0
STALL_SECONDS = 0.25  # a longer wait to print is a pager's doing, and no cause for a timeout
LAST_READS = 32  # of prints; a process that escaped could write for ever
KEPT_OUTPUT = 16_000  # characters, from the end
CODE = r"\x1b\[(\??[0-9;]*)([hlmr])"
LONGEST_CODE = 40
ON_BY_DEFAULT = ("7", "25")  # wrapping and the cursor
PLAIN_STYLE, WHOLE_SCREEN = "\x1b[0m", "\x1b7\x1b[r\x1b8"
USUAL_TERMINAL = f"{PLAIN_STYLE}\x1b[?7h\x1b[?25h"
FOREGROUND_CHECK_SECONDS = 0.1


class Phase(enum.IntEnum):
    LOADING, READY, STARTING, RUNNING, EXITING, ENDED = range(6)


class RunningJob:
    def __init__(
        self, job: Job, worker: Worker, memory: int, echo: Callable[[str], None] | None
    ) -> None:
        self.job, self.worker, self.memory = job, worker, memory
        self.prints = Prints(echo)
        self.replies: Replies = {}  # the latest of each kind
        self.dump = ""
        self.samples: list[Sample] = []
        self.sampled_at, self.doing = 0.0, ""
        self.has_facts = False
        self.temporary: list[str] = []
        self.touched: dict[str, str | None] = {}  # each file's stamp; None if the job wrote it
        self.stop_reason: Stop | None = None
        self.was_sent = self.told_early = False
        self.enter(Phase.READY if worker.loaded else Phase.LOADING)

    def enter(self, phase: Phase) -> None:
        """And set its clock going. The interpreter's own start is not charged to the job."""
        importing = phase is Phase.LOADING and self.worker.importing is not None
        if phase is Phase.RUNNING or importing:
            seconds = self.job.limits.seconds or float("inf")
        else:
            seconds = EXIT_SECONDS if phase is Phase.EXITING else START_SECONDS
        self.phase, self.since = phase, time.monotonic()
        self.deadline = self.since + seconds

    def postpone(self, seconds: float) -> None:
        """For time in which the job could not work."""
        self.deadline += seconds

    def start(self, launch: Launch) -> None:
        self.was_sent = True
        self.enter(Phase.STARTING)
        self.worker.group.limit(self.memory)
        self.prints.take(self.worker.banner)
        self.worker.send(request(self.job, self.memory, traced=launch.traced))

    @property
    def pid(self) -> int | None:
        return None if self.phase is Phase.ENDED else self.replies.get("pid")

    @property
    def needs_another_worker(self) -> bool:
        """This one failed to import a library, or died while idle, as when a user kills it."""
        if self.phase is not Phase.ENDED or "pid" in self.replies or self.stop_reason is not None:
            return False
        return self.worker.has_served or not (self.was_sent or self.worker.importing is None)

    def read(self, pipe: int) -> None:
        if pipe == self.worker.print_pipe:
            self.read_prints()
        elif pipe in self.worker.pipes:
            with interrupts_held():  # a reply that is read and then dropped never comes again
                for reply in self.worker.read_replies():
                    self.take(reply)

    def read_prints(self, times: int = 1) -> None:
        for _ in range(times):
            if not (data := self.worker.read_prints()):
                return
            if self.was_sent:
                before = time.monotonic()
                self.prints.take(data)
                if (stalled := time.monotonic() - before) > STALL_SECONDS:
                    self.postpone(stalled)
            else:
                self.worker.banner = (self.worker.banner + data)[-KEPT_OUTPUT:]

    def take(self, reply: Replies) -> None:
        worker, settled = self.worker, self.parts_settled()
        self.replies.update(reply)
        if "loading" in reply:
            is_first, worker.importing = worker.importing is None, reply["loading"]
            if is_first:
                self.enter(Phase.LOADING)
        if "loaded" in reply:
            worker.loaded, worker.size = reply["loaded"], reply["loaded"].get("memory", 0)
            self.read_prints(LAST_READS)
            self.enter(Phase.READY)
        if "pid" in reply or self.parts_settled() > settled:  # each part has the whole time limit
            self.enter(Phase.RUNNING)
        if "touched" in reply:
            path, stamp = reply["touched"]
            self.touched[path] = stamp and self.touched.get(path, stamp)
        if "sample" in reply:
            from aocrun.engine.narration import narrate

            self.samples = [*self.samples[-MOST_SAMPLES:], reply["sample"]]
            narration = narrate(self.samples)
            self.sampled_at, self.doing = time.monotonic(), narration.text
            self.has_facts = bool(narration.facts)
        if "temporary" in reply:
            self.temporary.append(reply["temporary"])
        if "dump" in reply:
            self.dump = (self.dump + reply["dump"])[:KEPT_OUTPUT]
        if "done" in reply:
            self.enter(Phase.EXITING)
        if "exit" in reply:
            self.enter(Phase.ENDED)
        if reply.get("spent"):
            self.end_worker()

    def status(self, *, at_once: bool = False) -> str:
        """Where it is, unless it has only just begun, or has gone where nothing can be seen."""
        first = 0 if at_once else self.since + QUIET_SECONDS
        return self.doing if first < time.monotonic() < self.sampled_at + STALE_SECONDS else ""

    def order(self, text: str, *, knock: bool = False) -> bool:
        """False if the job is not one to hear it."""
        job = self.job
        if hears := self.phase is Phase.RUNNING and is_sampled(job.action, job.solution.program):
            self.worker.send(json.dumps(text).encode() + b"\n")
            if knock and sys.platform != "win32":  # where it looks on every tick
                kill(self.replies["pid"], signal.SIGURG)
        return hears

    def break_in(self, show: Callable[[str], None]) -> bool:
        """Let the user talk to pdb in the job. False if it comes to no line of the user's."""
        replies, seconds = self.replies, OPENING_SECONDS
        heard, replies["debugger"] = self.order(BREAK_IN, knock=True), "working"
        while heard and self.wait_until(lambda: replies["debugger"] != "working", seconds):
            if replies["debugger"] != "asking":
                break
            text, _, prompt = replies["said"].rpartition("\n")
            replies["debugger"], seconds = "working", 1e6
            if text:
                show(text)
            try:
                self.order(input(prompt))
            except EOFError:
                self.order("quit")
        if replies["debugger"] == "quit":
            self.stop(INTERRUPTION)
        return replies["debugger"] != "working" or self.phase is not Phase.RUNNING

    def parts_settled(self) -> int:
        return sum(done is not None for _, done in self.replies.get("parts", ()))

    def enforce_deadline(self, launch: Launch) -> None:
        if self.replies.pop("debugger", None) == "asking":  # it has opened too late
            self.order("continue")
        if self.phase is Phase.ENDED or time.monotonic() < self.deadline:
            return
        importing = self.phase is Phase.LOADING and self.worker.importing is not None
        if self.phase is Phase.EXITING:
            self.stop(Stop("timeout", ""))
        elif self.phase is Phase.RUNNING or importing:
            limit = self.job.limits.seconds
            self.stop(Stop("timeout", f"It was still running after {limit:g} s (see --timeout)."))
        else:
            raise launch.failure("it does not answer.")

    def memory_in_use(self, doubt_above: int) -> int:
        group = self.worker.group
        pid = group.process.pid if self.phase is Phase.LOADING else self.pid
        return 0 if pid is None else group.memory(pid, doubt_above)

    def stop(self, reason: Stop) -> None:
        self.stop_reason = reason
        if self.phase is Phase.STARTING:  # it may have begun since we last listened
            self.wait_until(lambda: "pid" in self.replies, DUMP_SECONDS)
        heard = "debugger" not in self.replies and self.order(REPORT, knock=True)
        if heard and self.wait_until(lambda: "stopping" in self.replies, HEARING_SECONDS):
            self.wait_until(lambda: self.replies["stopping"] == "told", REPORT_SECONDS)
        if (pid := self.pid) is not None:
            self.worker.group.ask_for_stack(pid)
            if not self.wait_until(lambda: self.pid is None, DUMP_SECONDS):
                self.worker.group.kill_job()
                self.wait_until(lambda: self.pid is None, DEATH_SECONDS)
        if self.phase is not Phase.ENDED:
            self.end_worker()

    def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition() and self.phase < Phase.ENDED and time.monotonic() < deadline:
            for pipe in system.readable(self.worker.pipes, 0.01):
                self.read(pipe)
        return condition()

    def end_worker(self) -> None:
        if self.worker.alive:
            code = self.worker.kill(self.pid, cleared_up="exit" in self.replies)
            self.replies.setdefault("exit", code)
            self.enter(Phase.ENDED)
            self.read_prints(LAST_READS)
            self.worker.close()

    def early_outcome(self) -> Outcome | None:
        """Once: the job's own part, if a later part keeps the run going."""
        own = dict(self.replies.get("parts", ())).get(self.job.part or 0)
        due = (
            self.job.also and not self.told_early and time.monotonic() > self.since + EARLY_SECONDS
        )
        if not (own and due):
            return None
        self.told_early = True
        outcome = outcomes.outcome_of_part(self.job, self.replies, own, self.prints.kept)
        return outcome._replace(is_early=True)

    def outcome(self, launch: Launch, trails: Mapping[Import, Trail]) -> Outcome:
        """`trails` lead to its imports, in case the worker was stopped in one."""
        self.read_prints(LAST_READS)
        if not self.was_sent:
            self.prints.take(self.worker.banner)
            preload, place = self.worker.preload, self.worker.importing
            trail = trails.get(preload.imports[place], ()) if preload and place is not None else ()
            self.dump = "".join(f'File "{path}", line {n} in <module>\n' for path, n in trail[::-1])
        self.clear_up()
        output, done = self.prints.kept, self.replies.get("done", {})
        if "pid" not in self.replies and self.stop_reason is None:
            raise launch.failure(output.strip().rpartition("\n")[2] or "it ended at once.")
        peak = self.replies.get("peak") or done.get("peak_memory") or 0
        if peak > self.memory and (done or not self.stop_reason):
            # It may have crashed before it could say why, or ended between two of our checks.
            self.stop_reason = Stop.at_memory_cap(self.memory)
            if "error" not in done:
                self.replies.pop("done", None)
        stop = self.stop_reason
        if stop and self.has_facts and self.status(at_once=True):
            stop = stop._replace(activity=self.doing)
        return outcomes.assemble_outcome(self.job, self.replies, stop, output, self.dump)

    def clear_up(self) -> None:
        self.worker.has_served = True
        self.prints.restore_terminal()
        for folder in self.temporary:
            import shutil

            shutil.rmtree(folder, ignore_errors=True)


class Prints:
    """One job's: passed on, kept for its result, and undone where they set the terminal."""

    def __init__(self, echo: Callable[[str], None] | None = None) -> None:
        self.echo = echo
        self.muted = False
        self.kept = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.undoing: dict[str, str] = {}

    def take(self, data: bytes) -> None:
        text = self.decoder.decode(data).replace("\r\n", "\n")  # as a Windows program ends a line
        recent = self.kept[-LONGEST_CODE:] + text  # a code may be cut in two
        before = self.kept.removesuffix("\r") if text.startswith("\n") else self.kept
        self.kept = (before + text)[-KEPT_OUTPUT:]
        if self.echo and text and not self.muted:
            if "\x1b" in recent:
                self.note_modes(recent)
            self.echo(text)

    def note_modes(self, text: str) -> None:
        for numbers, letter in re.findall(CODE, text):
            if letter == "m":
                self.undoing[letter] = PLAIN_STYLE if numbers.strip("0;") else ""
            elif letter == "r":
                self.undoing[letter] = WHOLE_SCREEN if numbers else ""
            elif numbers.startswith("?"):
                for mode in numbers[1:].split(";"):
                    usual = "h" if mode in ON_BY_DEFAULT else "l"
                    self.undoing[mode] = "" if letter == usual else f"\x1b[?{mode}{usual}"

    def restore_terminal(self) -> None:
        codes, self.undoing = "".join(self.undoing.values()), {}
        if self.echo and codes:
            with contextlib.suppress(OSError):
                self.echo(codes)


def run_in_foreground(job: Job, launch: Launch, memory: int) -> Outcome:
    """On the user's own terminal, for the debugger and the prompt."""
    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request(job, memory, debug=True))
        Path(folder, "replies").touch()
        with system.terminal_kept():
            # Under --json, sys.stdout is standard error.
            code, stop = wait_for(launch.start([folder], apart=False, stdout=sys.stdout), memory)
        replies: Replies = {"exit": code}
        for line in Path(folder, "replies").read_bytes().splitlines():
            replies.update(json.loads(line))
    outcome = outcomes.assemble_outcome(job, replies, stop)
    if outcome.error and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        print(end=USUAL_TERMINAL, flush=True)
    if outcome.raised in ("KeyboardInterrupt", "BdbQuit"):
        raise KeyboardInterrupt
    return outcome


def wait_for(group: system.Group, memory: int) -> tuple[int, Stop | None]:
    """The exit code, and why it was stopped, if it was."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the debugger's now
    group.limit(memory)
    try:
        while group.memory(group.process.pid, memory) <= memory:
            with contextlib.suppress(programs.TimeoutExpired):
                return group.process.wait(FOREGROUND_CHECK_SECONDS), None
        return 1, Stop.at_memory_cap(memory)
    finally:
        signal.signal(signal.SIGINT, previous)
        group.end(search=True)
