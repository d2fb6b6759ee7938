"""Runs one job on the user's own terminal, for the debugger and the prompt.

Its standard streams are the user's, so its request and its replies go by files. It has no time
limit, and takes no worker from the pool.
"""

import contextlib
import json
import signal
import sys
import tempfile
import time
from pathlib import Path

from aocrun.common.protocol import Replies, ctrl_c_opens_pdb
from aocrun.core.listener import Listener
from aocrun.core.model import Job, Outcome
from aocrun.engine import system
from aocrun.engine.journals import remove_journal, take_in_journal
from aocrun.engine.launch import Launcher
from aocrun.engine.outcomes import INTERRUPTION, Stop, assemble_outcome
from aocrun.engine.request import request_for
from aocrun.files.subprocesses import TimeoutExpired

CHECK_SECONDS = 0.1
HEARING_SECONDS = 1.0  # a job that has not heard Ctrl-C by then is inside one long call
NOT_HEARD = "\npdb cannot enter one long call. Ctrl-C again ends the part."


def run_on_terminal(
    job: Job, launcher: Launcher, memory: int, listener: Listener, files_from_text: tuple[str, ...]
) -> Outcome:
    """Run the job to its end, and return its outcome."""
    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        request = request_for(job, memory, debug=True, files_from_text=files_from_text)
        Path(folder, "request").write_bytes(request.encode())
        replies_file = Path(folder, "replies")
        replies_file.touch()
        ctrl_c = CtrlC(job, replies_file, listener)
        with system.terminal_kept():
            # Under --json, sys.stdout is standard error.
            group = launcher.start([folder], apart=False, stdout=sys.stdout)
            code, stop = wait_under_cap(group, memory, ctrl_c)
        replies: Replies = {"exit": code, "pid": group.process.pid}
        for reply in read_replies(replies_file):
            replies.update(reply)
    take_in_journal(job, replies, launcher.scratch.name)
    remove_journal(replies, launcher.scratch.name)
    return assemble_outcome(job, replies, stop)


class CtrlC:
    """Leaves Ctrl-C to the job, which gets it too, unless it is pressed twice and never heard."""

    def __init__(self, job: Job, replies_file: Path, listener: Listener) -> None:
        self.expects_reply = ctrl_c_opens_pdb(job.action, job.solution.program)
        self.replies_file = replies_file
        self.listener = listener
        self.unheard: list[float] = []  # when it was pressed
        self.times_heard = 0
        self.has_told = False

    def press(self, *_: object) -> None:
        if self.expects_reply:
            self.unheard.append(time.monotonic())

    def ends_the_job(self) -> bool:
        """Say whether the job must be ended. After one press in vain, tell the user how to."""
        if not self.unheard:
            return False
        times_heard = sum("heard_ctrl_c" in reply for reply in read_replies(self.replies_file))
        if times_heard > self.times_heard:
            self.times_heard = times_heard
            self.unheard = []
            self.has_told = False
            return False
        if time.monotonic() < self.unheard[0] + HEARING_SECONDS:
            return False
        if len(self.unheard) > 1:
            return True
        if not self.has_told:
            self.has_told = True
            self.listener.note(NOT_HEARD)
        return False


def read_replies(file: Path) -> list[Replies]:
    """Return the replies that the job has written whole."""
    *lines, _unfinished = file.read_bytes().split(b"\n")
    return [json.loads(line) for line in lines]


def wait_under_cap(group: system.Group, memory: int, ctrl_c: CtrlC) -> tuple[int, Stop | None]:
    """Wait for the job to end. Return its exit code, and why it was stopped, if it was."""
    previous = signal.signal(signal.SIGINT, ctrl_c.press)
    group.limit(memory)
    try:
        while group.memory(group.process.pid, memory) <= memory:
            if ctrl_c.ends_the_job():
                return 1, INTERRUPTION
            with contextlib.suppress(TimeoutExpired):
                return group.process.wait(CHECK_SECONDS), None
        return 1, Stop.at_memory_cap(memory)
    finally:
        signal.signal(signal.SIGINT, previous)
        group.end(search=True)
