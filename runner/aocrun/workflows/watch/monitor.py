"""Hears the work of `aoc watch` as it goes: keeps its results, and cancels it for a trigger."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from aocrun.common.programs import Building
from aocrun.core.errors import Cancelled
from aocrun.core.listener import Relay
from aocrun.core.model import Job, Result
from aocrun.workflows.watch.triggers import FOLLOW, URGENT, Triggers
from aocrun.workflows.watch.updates import Run

Stage = Literal["examples", "real", "repair", "download", "clues", "other"]

# The triggers that cancel the work of each stage. Any other waits for the step to end.
# Whatever the user does cancels the search for clues.
CANCELLING: dict[Stage, tuple[str, ...]] = {
    "examples": (*URGENT, FOLLOW, "r", "e", "i"),
    "real": (*URGENT, FOLLOW, "r", "e", "s", "x"),
    "repair": (*URGENT, FOLLOW, "r", "e", "s", "x", "d"),
    "download": (),
    "other": (*URGENT, "r"),
}
SOLVING: tuple[Stage, ...] = ("examples", "real")  # the stages in which d breaks into the part
SLOW_SECONDS = 1.0  # after this, the user is told that an example or a build is holding things up


class Terminal(NamedTuple):
    """What the watcher needs of the user's terminal."""

    has_keyboard: bool
    lend: Callable[[], contextlib.AbstractContextManager[None]]  # to the debugger
    is_gone: Callable[[], bool]


class Monitor(Relay):
    """The listener to which the engine and the site report. It passes all on to the screen."""

    def __init__(self, triggers: Triggers, terminal: Terminal) -> None:
        super().__init__(triggers.screen)
        self.triggers = triggers
        self.terminal = terminal
        self.run = Run()
        self.stage: Stage = "other"
        self.job: Job | None = None
        self.part: int | None = None  # that the job is at
        self.slow_at: float | None = None  # when to tell the user that this job is slow

    @contextlib.contextmanager
    def new_run(self, kept: Iterable[Result]) -> Iterator[Run]:
        """Yield a new run, which starts with the kept results and gains each that finishes."""
        self.triggers.begin_run()
        self.run = Run(kept)
        try:
            yield self.run
        finally:
            self.triggers.end_run()

    @contextlib.contextmanager
    def during(self, stage: Stage) -> Iterator[None]:
        """Mark a stage of the work, which decides what cancels it."""
        self.stage = stage
        try:
            yield
        finally:
            self.stage = "other"
            self.slow_at = None

    def cancelled(self) -> bool:
        self.triggers.gather()
        if self.stage == "clues":
            return bool(self.triggers.held)
        cancelling = set(CANCELLING[self.stage])
        if self.triggers.holds("x") and self.run.droppable is None:
            cancelling.discard("x")  # it would do nothing, so it must not cost the run
        return self.triggers.holds(*cancelling)

    def started(self, job: Job) -> None:
        self.job = job
        self.part = job.part
        if is_build(job) or self.stage == "examples":
            self.slow_at = time.monotonic() + SLOW_SECONDS
        else:
            self.slow_at = None
        super().started(job)

    def at_part(self, part: int | None) -> None:
        self.part = part

    def finished(self, result: Result) -> None:
        if result.outcome.cause == "interrupted":  # by q in the debugger
            raise Cancelled
        self.run.results.append(result)
        self.slow_at = None  # the next job may first wait for its libraries
        if self.run.is_open(result):
            self.triggers.mark_answer_seen()
        super().finished(result)

    def wants_debugger(self) -> contextlib.AbstractContextManager[None] | None:
        if self.stage not in SOLVING or not self.triggers.holds("d"):
            return None
        self.triggers.held.remove("d")
        self.slow_at = None
        return self.terminal.lend()

    def progress(self, activity: str) -> None:
        is_slow = self.slow_at is not None and time.monotonic() > self.slow_at
        if self.job and is_slow:
            self.slow_at = None
            self.tell_of_slow(self.job)
        super().progress(self.status_line(activity))

    def status_line(self, activity: str) -> str:
        """Return what is going on, in the watch's own words and with the keys that apply."""
        if self.stage == "repair":
            return "trying the page's other examples"
        if self.stage not in SOLVING or self.job is None or is_build(self.job):
            return activity
        running = self.job.input_label
        if self.part:
            running += f", part {self.part}"
        if not self.terminal.has_keyboard:
            return running
        if self.run.ready:
            return f"{running} (s submits part {self.run.ready}, d breaks in)"
        return f"{running} (d breaks in)"

    def tell_of_slow(self, job: Job) -> None:
        """Say what the user is waiting for. Of a run's slow examples, only the first is told of."""
        if is_build(job):
            self.note("It is building.")
        elif not self.run.told_of_slow_example:
            self.run.told_of_slow_example = True
            lines = [f"Part {job.part} is slow on {job.input_label}: a loop may never end."]
            if self.terminal.has_keyboard:
                lines.append("Press d to see where it is, or i to run the real input now.")
            lines.append("If the example is meant to take long, `slow = true` skips it.")
            self.note("\n".join(lines))

    def confirm(self, question: str) -> bool:
        """Take the next key for the reply. A save or q cancels the question."""
        self.triggers.keep_only(*URGENT, FOLLOW)  # a key from before the question is no reply to it
        self.note(f"{question} [y/N]")
        reply = None
        while reply is None:
            reply = self.triggers.next(leaving=FOLLOW)
        if reply in URGENT:
            self.triggers.hold(reply)
            raise Cancelled
        return reply == "y"


def is_build(job: Job) -> bool:
    """Say whether the job builds the solution, and runs no part."""
    return isinstance(job.solution.program, Building)
