"""Runs a job on the user's own terminal, for the debugger and the prompt."""

import contextlib
import json
import os
import signal
import sys
import tempfile
from pathlib import Path

from aocrun.common.protocol import Replies
from aocrun.core.model import Job, Outcome
from aocrun.engine import outcomes, system
from aocrun.engine.launch import Launch, request
from aocrun.engine.prints import USUAL_TERMINAL
from aocrun.files import programs
from aocrun.worker.failure import at_the_cap

MEMORY_CHECK_SECONDS = 0.1


def run_in_foreground(job: Job, launch: Launch, memory: int) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request(job, memory, debug=True))
        Path(folder, "replies").touch()
        with system.terminal_kept():
            # Under --json, sys.stdout is standard error.
            code, stop = wait_for(launch.start([folder], apart=False, stdout=sys.stdout), memory)
        replies: Replies = {"exit": code}
        for line in Path(folder, "replies").read_bytes().splitlines():
            replies.update(json.loads(line))
    outcome = outcomes.assemble(job, replies, stop)
    if outcome.error and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        print(end=USUAL_TERMINAL, flush=True)
    if outcome.raised in ("KeyboardInterrupt", "BdbQuit"):
        raise KeyboardInterrupt
    return outcome


def wait_for(group: system.Group, memory: int) -> tuple[int, str | None]:
    """The exit code, and why it was stopped, if it was."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the debugger's now
    group.limit(memory)
    try:
        while group.memory(group.process.pid, memory) <= memory:
            with contextlib.suppress(programs.TimeoutExpired):
                return group.process.wait(MEMORY_CHECK_SECONDS), None
        return 1, at_the_cap(memory)
    finally:
        signal.signal(signal.SIGINT, previous)
        group.end(search=True)
