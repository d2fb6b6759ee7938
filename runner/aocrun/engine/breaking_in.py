"""Opens pdb inside a running job, and carries the talk between it and the user."""

import math

from aocrun.common.protocol import BREAK_IN
from aocrun.core.listener import Listener
from aocrun.engine.outcomes import INTERRUPTION
from aocrun.engine.running import Phase, RunningJob

OPENING_SECONDS = 3.0
NO_WAY_IN = "pdb cannot enter one long call, a pool or another language. The part goes on."


def talk_to_pdb(running: RunningJob, listener: Listener) -> None:
    """Break in, and return when the user lets the job go on or ends it."""
    replies = running.replies

    def has_replied() -> bool:
        return replies["debugger"] != "working"

    replies["debugger"] = "working"
    if running.order(BREAK_IN, knock=True):
        running.wait_until(has_replied, OPENING_SECONDS)
    if not has_replied() and running.phase is Phase.RUNNING:
        listener.note(NO_WAY_IN)
        return

    running.was_paused = True
    while running.replies["debugger"] == "asking":
        said, _, prompt = replies["said"].rpartition("\n")
        replies["debugger"] = "working"
        if said:
            listener.note(said)
        command = listener.debugger_command(prompt)
        running.order("quit" if command is None else command)
        running.wait_until(has_replied, math.inf)
    if running.replies["debugger"] == "quit":
        running.stop(INTERRUPTION)
