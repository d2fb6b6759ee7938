"""One worker process, as the runner sees it: a job goes in, an outcome comes out."""

import contextlib
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

from aocrun.core.interrupts import interrupts_held
from aocrun.core.model import Job, Outcome
from aocrun.engine import outcomes, system
from aocrun.engine.launch import Launch, request
from aocrun.engine.preamble import Preamble
from aocrun.engine.prints import KEPT_OUTPUT, USUAL_TERMINAL, Prints
from aocrun.files import programs
from aocrun.worker.failure import at_the_cap
from aocrun.worker.protocol import DECODER, REPLY_MARK, Loaded, Preload, Replies

READ_SIZE = 1 << 16
TICK_SECONDS = 0.02
START_SECONDS = 60.0
DUMP_SECONDS = 3.0 if os.name == "nt" else 0.5  # Windows must first start a thread for it
EARLY_SECONDS = 0.3
EXIT_SECONDS = 5.0  # for exit handlers, once the answer has come
DEATH_SECONDS = 10.0
STALL_SECONDS = 0.25  # a longer wait to print is a pager's doing, and no cause for a timeout

Touched = dict[str, str | None]  # the stamp of each file that was read; None for one written


def note_touch(touched: Touched, path: str, stamp: str | None) -> None:
    if stamp is None or path not in touched:
        touched[path] = stamp


class Worker:
    """It is told what to `load`, is then `assign`ed a job, and is `start`ed once it has loaded."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), programs.PIPE)
        self.group = launch.start([], apart=True, **pipes)
        process = self.group.process
        assert process.stdin and process.stdout and process.stderr
        self.requests = process.stdin
        self.reply_pipe, self.print_pipe = process.stdout.fileno(), process.stderr.fileno()
        self.pipes = [self.reply_pipe, self.print_pipe]
        self.unread = bytearray()
        self.alive = True
        self.preload: Preload | None = None
        self.step: int | None = None
        self.loaded: Loaded | None = None
        self.size = 0
        self.banner = b""  # what its libraries printed, which every job's would have
        self.started = self.has_served = False
        self.replies: Replies = {}

    def load(self, preload: Preload) -> None:
        self.preload = preload
        self.send(preload.encode())

    def assign(
        self, job: Job, memory: int, preamble: Preamble, echo: Callable[[str], None] | None
    ) -> None:
        self.job, self.memory, self.preamble = job, memory, preamble
        self.prints = Prints(echo)
        self.replies, self.dump, self.parts_settled = {}, "", 0
        self.temporary: list[str] = []
        self.touched: Touched = {}
        self.stop_reason: str | None = None
        self.started = self.timed_out = False
        self.since = time.monotonic()
        self.deadline = self.since + START_SECONDS
        if self.step is not None and self.loaded is None:
            self.start_clock()

    def start(self) -> None:
        self.started = True
        self.deadline = time.monotonic() + START_SECONDS
        self.group.limit(self.memory)
        self.touched.update((self.loaded or {}).get("stamps", {}))
        self.prints.take(self.banner)
        self.send(request(self.job, self.memory, traced=self.launch.traced))

    def start_clock(self) -> None:
        self.since = time.monotonic()
        self.deadline = self.since + (self.job.limits.seconds or float("inf"))

    def send(self, line: bytes) -> None:
        with contextlib.suppress(OSError):  # if it has died, its closed pipe tells us next
            self.requests.write(line)
            self.requests.flush()

    @property
    def pid(self) -> int | None:
        """The running job's process."""
        return None if self.finished else self.replies.get("pid")

    @property
    def finished(self) -> bool:
        return "exit" in self.replies

    @property
    def is_loading(self) -> bool:
        return self.loaded is None and not self.finished

    @property
    def has_died(self) -> bool:
        return self.group.process.poll() is not None

    @property
    def lost_job(self) -> bool:
        """The process that was to take the job died while it waited, as when a user kills it."""
        return self.started and self.finished and "pid" not in self.replies

    @property
    def awaits_start(self) -> bool:
        """Its libraries have loaded, or one of them has failed to."""
        if self.started or self.is_loading or self.stop_reason is not None:
            return False
        return self.loaded is not None or self.step is not None

    def read(self, pipe: int) -> None:
        if pipe not in self.pipes:
            return
        if pipe == self.print_pipe:
            if system.readable([pipe], 0):  # a reply that came with it may have drained it
                self.take_prints(os.read(pipe, READ_SIZE))
            return
        with interrupts_held():  # a reply that is read and then dropped never comes again
            if data := os.read(pipe, READ_SIZE):
                self.take_replies(data)
            else:
                self.end()

    def take_prints(self, data: bytes) -> None:
        if not data:
            self.pipes.remove(self.print_pipe)
        if not self.started:
            self.banner = (self.banner + data)[-KEPT_OUTPUT:]
            return
        before = time.monotonic()
        self.prints.take(data)
        if (stalled := time.monotonic() - before) > STALL_SECONDS:
            self.deadline += stalled

    def take_replies(self, data: bytes) -> None:
        self.unread += data
        if b"\n" not in data:
            return
        *lines, self.unread = self.unread.split(b"\n")
        for line in filter(None, lines):
            if not line.startswith(REPLY_MARK):
                self.dump = (self.dump + line.decode("ascii", "replace") + "\n")[:KEPT_OUTPUT]
                continue
            with contextlib.suppress(ValueError):  # a job can be killed in mid-line
                self.take_reply(DECODER.raw_decode(line.decode(), len(REPLY_MARK))[0])
            if self.lost_job:  # another may yet take it, and its replies would be one job late
                self.end()
                return
        if self.replies.get("spent"):
            self.end()

    def take_reply(self, reply: Replies) -> None:
        self.replies.update(reply)
        # The interpreter's own start is not charged to the job.
        if "pid" in reply or ("loading" in reply and self.step is None):
            self.start_clock()
        if sum(done is not None for _, done in reply.get("parts", ())) > self.parts_settled:
            self.parts_settled += 1
            self.start_clock()  # each part has the whole time limit
        if "loading" in reply:
            self.step = reply["loading"]
        if "loaded" in reply:
            self.loaded = reply["loaded"]
            self.size = self.loaded.get("memory", 0)
            self.drain_prints()
        if "touched" in reply:
            note_touch(self.touched, *reply["touched"])
        if "temporary" in reply:
            self.temporary.append(reply["temporary"])
        if "done" in reply:
            self.deadline = time.monotonic() + EXIT_SECONDS

    def enforce_deadline(self) -> None:
        if self.finished or time.monotonic() < self.deadline:
            return
        if "done" in self.replies:
            self.stop("")
        elif self.pid is not None or (self.is_loading and self.step is not None):
            self.timed_out = True
            self.stop(f"It was still running after {self.job.limits.seconds:g} s (see --timeout).")
        else:
            raise self.launch.failure("it does not answer.")

    def memory_in_use(self, doubt_above: int) -> int:
        pid = self.group.process.pid if self.is_loading else self.pid
        return 0 if pid is None else self.group.memory(pid, doubt_above)

    def stop(self, reason: str) -> None:
        """End the running job, after asking which line it is on."""
        self.stop_reason = reason
        if self.started:
            self.wait(DUMP_SECONDS, "pid")  # it may have begun since we last listened
        elif self.preload and self.step is not None:
            trail = self.preamble.steps.get(self.preload.steps[self.step], ())
            self.dump = "".join(f'File "{path}", line {n} in <module>\n' for path, n in trail[::-1])
        if (pid := self.pid) is not None:
            self.group.ask_for_stack(pid)
            self.wait(DUMP_SECONDS)
            if not self.finished:
                self.group.kill_job()
                self.wait(DEATH_SECONDS)
        if not self.finished:
            self.end()

    def wait(self, seconds: float, reply: str = "exit") -> None:
        deadline = time.monotonic() + seconds
        while (
            not (self.finished or reply in self.replies)
            and (left := deadline - time.monotonic()) > 0
        ):
            for pipe in system.readable(self.pipes, left):
                self.read(pipe)

    def outcome(self) -> Outcome:
        self.drain_prints()
        if not self.started:
            self.prints.take(self.banner)
        self.prints.restore_terminal()
        self.remove_temporary_folders()
        self.has_served = True
        output = self.prints.kept
        if "pid" not in self.replies and self.stop_reason is None:
            self.end()
            raise self.launch.failure(output.strip().rpartition("\n")[2] or "it ended at once.")
        done = self.replies.get("done", {})
        peak = self.replies.get("peak") or done.get("peak_memory") or 0
        if peak > self.memory and (done or not self.stop_reason):
            # It may have crashed before it could say why, or ended between two of our checks.
            self.stop_reason = at_the_cap(self.memory)
            if "error" not in done:
                self.replies.pop("done", None)
        outcome = outcomes.assemble(
            self.job, self.replies, output=output, dump=self.dump, stop=self.stop_reason
        )
        timed_out = self.timed_out and "done" not in self.replies

        def finished(each: Outcome) -> Outcome:
            return each._replace(timed_out=timed_out and not each.answer, sources=self.touched)

        others = {part: finished(each) for part, each in outcome.others.items()}
        return finished(outcome)._replace(others=others)

    def tell_early(self) -> None:
        """Hand over the job's own part, if a later part keeps the run going."""
        own = dict(self.replies.get("parts", ())).get(self.job.part or 0)
        if own and self.job.early and time.monotonic() > self.since + EARLY_SECONDS:
            outcome = outcomes.outcome_of(self.job, self.replies, own, self.prints.kept)
            self.job.early(outcome._replace(sources=self.touched))
            self.job = self.job._replace(early=None)

    def remove_temporary_folders(self) -> None:
        for folder in filter(os.path.isdir, self.temporary):
            import shutil

            shutil.rmtree(folder, ignore_errors=True)

    def drain_prints(self) -> None:
        # Bounded, since a process that escaped could write for ever.
        for _ in range(32):
            if self.print_pipe not in self.pipes or not system.readable([self.print_pipe], 0):
                return
            self.read(self.print_pipe)

    def end(self) -> None:
        """End the worker itself, with whatever it is running."""
        if not self.alive:
            return
        self.alive = False
        forks = self.loaded is not None and self.loaded["forks"]
        has_libraries = self.preload is not None and bool(self.preload.steps)
        search = not self.finished and (self.pid is not None or (has_libraries and not forks))
        search |= self.lost_job
        self.replies.setdefault("exit", self.group.end(search=search, job=self.pid))
        self.drain_prints()
        self.pipes = []
        with contextlib.suppress(OSError):
            self.group.process.__exit__(None, None, None)


def run_in_foreground(job: Job, launch: Launch, memory: int) -> Outcome:
    """On the user's own terminal, for --debug."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request(job, memory, debug=True))
        Path(folder, "replies").touch()
        with system.terminal_kept():
            # Under --json, sys.stdout is standard error.
            code, stop = wait_for(launch.start([folder], apart=False, stdout=sys.stdout), memory)
        replies: Replies = {"exit": code}
        for line in Path(folder, "replies").read_bytes().splitlines():
            replies.update(json.loads(line))
    outcome = outcomes.assemble(job, replies, stop=stop)
    if outcome.error and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        print(end=USUAL_TERMINAL, flush=True)
    if outcome.raised == "KeyboardInterrupt":
        raise KeyboardInterrupt
    return outcome


def wait_for(group: system.Group, memory: int) -> tuple[int, str | None]:
    """The exit code, and why it was stopped, if it was."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the debugger's now
    group.limit(memory)
    try:
        while group.memory(group.process.pid, memory) <= memory:
            with contextlib.suppress(programs.TimeoutExpired):
                return group.process.wait(5 * TICK_SECONDS), None
        return 1, at_the_cap(memory)
    finally:
        signal.signal(signal.SIGINT, previous)
        group.end(search=True)
