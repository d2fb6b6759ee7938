"""Runs one job on the user's own terminal, for the debugger and the prompt.

Its standard streams are the user's, so its request and its replies go by files. It has no time
limit, and takes no worker from the pool.
"""

import contextlib
import json
import signal
import sys
import tempfile
from pathlib import Path

from aocrun.common.protocol import Replies
from aocrun.core.model import Job, Outcome
from aocrun.engine import system
from aocrun.engine.launch import Launcher
from aocrun.engine.outcomes import Stop, assemble_outcome
from aocrun.engine.request import request_for
from aocrun.files.subprocesses import TimeoutExpired

CHECK_SECONDS = 0.1


def run_on_terminal(job: Job, launcher: Launcher, memory: int) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request_for(job, memory, debug=True).encode())
        replies_file = Path(folder, "replies")
        replies_file.touch()
        with system.terminal_kept():
            # Under --json, sys.stdout is standard error.
            group = launcher.start([folder], apart=False, stdout=sys.stdout)
            code, stop = wait_under_cap(group, memory)
        replies: Replies = {"exit": code}
        for line in replies_file.read_bytes().splitlines():
            replies.update(json.loads(line))
    return assemble_outcome(job, replies, stop)


def wait_under_cap(group: system.Group, memory: int) -> tuple[int, Stop | None]:
    """Wait for the job to end. Return its exit code, and why it was stopped, if it was."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the debugger's now
    group.limit(memory)
    try:
        while group.memory(group.process.pid, memory) <= memory:
            with contextlib.suppress(TimeoutExpired):
                return group.process.wait(CHECK_SECONDS), None
        return 1, Stop.at_memory_cap(memory)
    finally:
        signal.signal(signal.SIGINT, previous)
        group.end(search=True)
