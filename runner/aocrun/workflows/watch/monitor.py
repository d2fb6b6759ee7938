"""Follows the work of `aoc watch`: keeps its results, and cancels it when a trigger says so."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from aocrun.common.programs import Building, Command
from aocrun.core.errors import Cancelled
from aocrun.core.history import REJECTIONS
from aocrun.core.listener import Relay
from aocrun.core.model import Job, Result
from aocrun.engine.running import INTERRUPTED
from aocrun.puzzles.attempt import Attempt, blocks
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.triggers import FOLLOW, URGENT, Triggers

Stage = Literal["examples", "real", "repair", "download", "other"]
CANCELLING: dict[Stage, tuple[str, ...]] = {
    "examples": (*URGENT, FOLLOW, "r", "e", "i"),
    "real": (*URGENT, FOLLOW, "r", "e", "s", "x"),
    "repair": (*URGENT, FOLLOW, "r", "e", "s", "x", "d"),
    "download": (),
    "other": (*URGENT, "r"),
}
SLOW_SECONDS = 1.0


class Terminal(NamedTuple):
    has_keyboard: bool
    lend: Callable[[], contextlib.AbstractContextManager[None]]  # to the debugger
    is_gone: Callable[[], bool]


class Run:
    """What one run has put on the screen so far."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.results = list(results)
        self.attempt: Attempt | None = None  # once the files have been read
        self.open_part: int | None = None  # once the examples have run
        self.hinted = False

    @property
    def checks(self) -> list[Result]:
        return [each for each in self.results if each.input.kind == "example" and each.part]

    @property
    def failure(self) -> Result | None:
        """The one that the screen shows last."""
        failed = (each for each in self.results[::-1] if each.failed and each.status != "unsolved")
        return next(failed, None)

    @property
    def debuggable(self) -> bool:
        return self.failure is not None and not isinstance(self.failure.solution.program, Command)

    @property
    def droppable(self) -> Result | None:
        """The failing unconfirmed example: the open part's, or else the last."""
        doubts = (each for each in self.results[::-1] if each.in_doubt)
        return max(doubts, key=lambda each: each.part == self.open_part, default=None)

    def is_open(self, result: Result) -> bool:
        return result.input.kind == "real" and result.part == self.open_part

    @property
    def open_result(self) -> Result | None:
        return next(filter(self.is_open, self.results), None)

    @property
    def ready(self) -> int | None:
        """The part that has a new answer to send."""
        result = self.open_result
        is_new = result and result.status == "unverified" and result.solution.puzzle.site
        return self.open_part if is_new else None

    def take_verdict(self, receipt: Receipt) -> None:
        """The screen goes on showing the answer, which is no longer there to be sent."""
        kind = receipt.reply.kind if receipt.reply else "unknown"
        for place, result in enumerate(self.results):
            if self.is_open(result) and kind == "correct":
                self.results[place] = result._replace(status="correct")
            elif self.is_open(result) and kind in REJECTIONS:
                self.results[place] = result._replace(status="wrong", objection=REJECTIONS[kind])
        self.open_part = None

    @property
    def held_up(self) -> bool:
        """Whether an example keeps a part from the real input."""
        return self.open_result is None and any(map(blocks, self.checks))


class Monitor(Relay):
    """The engine and the site report to this."""

    def __init__(self, triggers: Triggers, terminal: Terminal) -> None:
        super().__init__(triggers.screen)
        self.triggers, self.terminal, self.has_keyboard = triggers, terminal, terminal.has_keyboard
        self.run = Run()
        self.stage: Stage = "other"
        self.slow_since: float | None = None  # of an example or a build
        self.job: Job | None = None

    @contextlib.contextmanager
    def new_run(self, kept: Iterable[Result]) -> Iterator[Run]:
        self.triggers.begin_run()
        self.run = Run(kept)
        try:
            yield self.run
        finally:
            self.triggers.end_run()

    @contextlib.contextmanager
    def during(self, stage: Stage) -> Iterator[None]:
        self.stage = stage
        try:
            yield
        finally:
            self.stage, self.slow_since = "other", None

    def started(self, job: Job) -> None:
        self.job, may_be_slow = job, is_build(job) or self.stage == "examples"
        self.slow_since = time.monotonic() if may_be_slow else None
        super().started(job)

    def finished(self, result: Result) -> None:
        if (result.outcome.error or "").startswith(INTERRUPTED):  # by q in the debugger
            raise Cancelled
        self.run.results.append(result)
        self.slow_since = None  # the next may first wait for its libraries
        if self.run.is_open(result):
            self.triggers.answer_is_seen()
        super().finished(result)

    def wants_debugger(self) -> contextlib.AbstractContextManager[None] | None:
        if self.stage not in ("examples", "real") or not self.triggers.holds("d"):
            return None
        self.triggers.held.remove("d")
        self.slow_since = None
        return self.terminal.lend()

    def cancelled(self) -> bool:
        self.triggers.gather()
        return self.triggers.holds(*CANCELLING[self.stage])

    def progress(self, activity: str) -> None:
        if self.job and self.slow_since and time.monotonic() - self.slow_since > SLOW_SECONDS:
            self.slow_since = None
            self.tell_of_slow(self.job)
        if self.stage == "repair":
            activity = "trying the page's other examples"
        elif self.job and self.stage in ("examples", "real") and not is_build(self.job):
            activity = f"{self.job.input_label}, part {self.job.part}"
            sends = f"s submits part {self.run.ready}, " if self.run.ready else ""
            activity += f" ({sends}d breaks in)" if self.has_keyboard else ""
        super().progress(activity)

    def tell_of_slow(self, job: Job) -> None:
        if is_build(job):
            self.note("It is building.")
        elif not self.run.hinted:
            self.run.hinted = True
            now = "Press i to run the real input now. " if self.has_keyboard else ""
            always = "To skip it every time, give it `slow = true`."
            self.note(f"Part {job.part} is slow on {job.input_label}. {now}{always}")

    def confirm(self, question: str) -> bool:
        self.triggers.keep_only(*URGENT, FOLLOW)  # a key from before the question is no reply to it
        self.note(f"{question} [y/N]")
        while (reply := self.triggers.next(but=FOLLOW)) is None:
            pass
        if reply in URGENT:
            self.triggers.hold(reply)
            raise Cancelled
        return reply == "y"


def is_build(job: Job) -> bool:
    return isinstance(job.solution.program, Building)
