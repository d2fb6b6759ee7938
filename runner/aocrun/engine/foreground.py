"""Runs a job on the user's own terminal, for --debug."""

import json
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from aocrun.core.model import Job, Outcome
from aocrun.engine import outcomes, system
from aocrun.engine.launch import Launch, request


def run_in_foreground(job: Job, launch: Launch, memory: int) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="aoc-") as folder:
        Path(folder, "request").write_bytes(request(job, memory, debug=True))
        Path(folder, "replies").touch()
        replies: dict[str, Any] = {"exit": wait_for([*launch.command, folder], launch)}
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
