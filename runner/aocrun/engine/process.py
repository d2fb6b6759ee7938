"""One worker process, as the runner sees it: a job goes in, an outcome comes out."""

import codecs
import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from aocrun.core.model import Job, Outcome
from aocrun.engine import outcomes, system
from aocrun.engine.launch import Launch, request
from aocrun.worker.failure import at_the_cap
from aocrun.worker.protocol import REPLY_MARK, Replies

KEPT_OUTPUT = 16_000  # characters, from the end
READ_SIZE = 1 << 16
START_SECONDS = 60.0
DUMP_SECONDS = 0.5
DEATH_SECONDS = 10.0
STALL_SECONDS = 0.25  # a longer wait to print is a pager's doing, and no cause for a timeout


class Worker:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        try:
            # Its own session keeps Ctrl-C away, so that the runner can first ask where it is.
            self.process = subprocess.Popen(
                launch.command,
                env=launch.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise launch.failure(error.strerror) from None
        assert self.process.stdin and self.process.stdout and self.process.stderr
        self.requests = self.process.stdin
        self.reply_pipe, self.print_pipe = (
            self.process.stdout.fileno(),
            self.process.stderr.fileno(),
        )
        self.pipes = [self.reply_pipe, self.print_pipe]
        self.replies: Replies = {}
        self.unread = bytearray()
        self.alive = True

    def assign(self, job: Job, memory: int, echo: Callable[[str], None] | None) -> None:
        self.job, self.memory, self.echo = job, memory, echo
        self.replies = {}
        self.output = self.dump = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.stop_reason: str | None = None
        self.timed_out = False
        self.started = time.monotonic()
        self.deadline = self.started + START_SECONDS

    def start(self) -> None:
        with contextlib.suppress(OSError):  # if it has died, its closed pipe tells us next
            self.requests.write(request(self.job, self.memory))
            self.requests.flush()

    @property
    def pid(self) -> int | None:
        """The running job's process."""
        return None if self.finished else self.replies.get("pid")

    @property
    def finished(self) -> bool:
        return "exit" in self.replies

    def read(self, pipe: int) -> None:
        if pipe not in self.pipes:
            return
        if pipe == self.print_pipe:
            self.take_prints(os.read(pipe, READ_SIZE))
            return
        with system.uninterrupted():  # a reply that is read and then dropped never comes again
            if data := os.read(pipe, READ_SIZE):
                self.take_replies(data)
            else:
                self.end()

    def take_prints(self, data: bytes) -> None:
        if not data:
            self.pipes.remove(self.print_pipe)
        text = self.decoder.decode(data)
        self.output = (self.output + text)[-KEPT_OUTPUT:]
        if self.echo and text:
            before = time.monotonic()
            self.echo(text)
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
                reply = json.loads(line[1:])
                self.replies.update(reply)
                if "pid" in reply:  # the interpreter's own start is not charged to the job
                    self.started = time.monotonic()
                    self.deadline = self.started + (self.job.limits.seconds or float("inf"))
        if "spent" in self.replies:
            self.end()

    def enforce_deadline(self) -> None:
        if self.finished or time.monotonic() < self.deadline:
            return
        if self.pid is None:
            raise self.launch.failure("it does not answer.")
        self.timed_out = True
        self.stop(f"It was still running after {self.job.limits.seconds:g} s (see --timeout).")

    def stop(self, reason: str) -> None:
        """End the running job, after asking which line it is on."""
        self.stop_reason = reason
        self.wait(DUMP_SECONDS, "pid")  # it may have begun since we last listened
        if (pid := self.pid) is not None:
            # Without fork nobody adopts its children, so they must be found while it lives.
            family = system.family(pid) if pid == self.process.pid else []
            if system.ask_for_stack(pid):
                self.wait(DUMP_SECONDS)
            if family:
                system.kill_all(family)
            if not self.finished:
                system.kill_group(pid)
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
        if "pid" not in self.replies and self.stop_reason is None:
            self.end()
            raise self.launch.failure(
                self.output.strip().rpartition("\n")[2] or "it ended at once."
            )
        if self.replies.get("peak", 0) > self.memory and not self.stop_reason:
            # It may have crashed before it could say why, or ended between two of our checks.
            self.stop_reason = at_the_cap(self.memory)
            if "error" not in self.replies.get("done", {}):
                self.replies.pop("done", None)
        outcome = outcomes.assemble(
            self.job, self.replies, output=self.output, dump=self.dump, stop=self.stop_reason
        )
        return outcome._replace(timed_out=self.timed_out and "done" not in self.replies)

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
        if (pid := self.pid) is not None:
            system.kill_all(system.family(self.process.pid))
            system.kill_group(pid)
        system.kill_group(self.process.pid)
        self.replies.setdefault("exit", self.process.wait())
        if hasattr(self, "job"):
            self.drain_prints()
        self.pipes = []
        with contextlib.suppress(OSError):
            self.process.__exit__(None, None, None)


def run_in_foreground(job: Job, launch: Launch, memory: int) -> Outcome:
    """On the user's own terminal, for --debug."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request(job, memory, debug=True))
        Path(folder, "replies").touch()
        replies: Replies = {"exit": wait_for([*launch.command, folder], launch)}
        for line in Path(folder, "replies").read_bytes().splitlines():
            replies.update(json.loads(line))
    outcome = outcomes.assemble(job, replies)
    if outcome.error and outcome.error.endswith("KeyboardInterrupt"):
        raise KeyboardInterrupt
    return outcome


def wait_for(command: list[str], launch: Launch) -> int:
    try:
        # Under --json, sys.stdout is standard error.
        process = subprocess.Popen(command, env=launch.environment, stdout=sys.stdout)
    except OSError as error:
        raise launch.failure(error.strerror) from None
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the debugger's now
    try:
        return process.wait()
    finally:
        signal.signal(signal.SIGINT, previous)
        if process.poll() is None:
            system.kill_all(system.family(process.pid))
