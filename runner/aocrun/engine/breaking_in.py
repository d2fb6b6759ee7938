"""Opens pdb inside a running job, and carries the talk between it and the user."""

import math
import signal
from contextlib import AbstractContextManager

from aocrun.common.protocol import BREAK_IN
from aocrun.core.listener import Listener
from aocrun.engine.outcomes import INTERRUPTION
from aocrun.engine.running import Phase, RunningJob

OPENING_SECONDS = 3.0
END_OF_INPUT = ""  # as `readline` gives it. It leaves `interact`, or else pdb.
WAYS_OUT = "At pdb's prompt, c lets the part go on, and q ends it."
NO_WAY_IN = "pdb cannot enter one long call, a pool or another language. The part goes on."


def break_in(
    running: RunningJob, listener: Listener, terminal: AbstractContextManager[None]
) -> None:
    """Open pdb, and return when the user lets the job go on or ends it."""
    listener.note(f"Breaking in. {WAYS_OUT}")
    if opens_pdb(running, listener):
        running.was_paused = True
        with terminal:
            talk_to_pdb(running, listener)
    elif running.phase is Phase.RUNNING:
        listener.note(NO_WAY_IN)


def opens_pdb(running: RunningJob, listener: Listener) -> bool:
    """Ask for pdb, and say whether it opened in time. Until then, keys and saves count as usual."""

    def is_open() -> bool:
        listener.check_cancelled()
        return has_replied(running)

    running.replies["debugger"] = "working"
    return running.order(BREAK_IN, knock=True) and running.wait_until(is_open, OPENING_SECONDS)


def talk_to_pdb(running: RunningJob, listener: Listener) -> None:
    """Show what pdb says and send it each line that is typed, for as long as it asks."""
    replies = running.replies
    while replies["debugger"] == "asking":
        said, _, prompt = replies["said"].rpartition("\n")
        replies["debugger"] = "working"
        if said:
            listener.note(said)
        command = read_command(listener, prompt)
        running.order(END_OF_INPUT if command is None else f"{command}\n")
        running.wait_until(lambda: has_replied(running), math.inf)
    if replies["debugger"] == "quit":
        running.stop(INTERRUPTION)


class LineDropped(Exception):
    """The user has pressed Ctrl-C at pdb's prompt."""


def read_command(listener: Listener, prompt: str) -> str | None:
    """Return the next line that is typed. As in plain pdb, Ctrl-C only drops the line so far."""

    def drop_line(*_: object) -> None:
        raise LineDropped

    previous = signal.signal(signal.SIGINT, drop_line)
    try:
        while True:
            try:
                return listener.debugger_command(prompt)
            except LineDropped:
                listener.note(f"\n{WAYS_OUT}")
    finally:
        signal.signal(signal.SIGINT, previous)


def has_replied(running: RunningJob) -> bool:
    return running.replies["debugger"] != "working"
