"""The saves and keys that drive `aoc watch`, and the monitor that cancels its work for them."""

import contextlib
import queue
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from aocrun.common.programs import Building, Command
from aocrun.core.errors import Cancelled
from aocrun.core.history import REJECTIONS
from aocrun.core.listener import Listener, Relay
from aocrun.core.model import Entry, Job, Result
from aocrun.files.text import shown
from aocrun.runs.attempt import Attempt, blocks
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.days import Days
from aocrun.workflows.watch.polling import FileTree
from aocrun.workflows.watch.saves import POLL_SECONDS, Saves
from aocrun.workspace.root import Workspace

SAVE, FOLLOW, WORDS = "save", "follow", "words"  # every other trigger is a key
URGENT = ("q", SAVE)  # these cancel any work, even an answer that waits to be sent
Stage = Literal["examples", "real", "repair", "download", "other"]
CANCELLING: dict[Stage, tuple[str, ...]] = {
    "examples": (*URGENT, FOLLOW, "r", "e", "i"),
    "real": (*URGENT, FOLLOW, "r", "e", "s", "x"),
    "repair": (*URGENT, FOLLOW, "r", "e", "s", "x", "d"),
    "download": (),
    "other": (*URGENT, "r"),
}
SLOW_SECONDS = 1.0
WAIT_SECONDS = 0.25  # after this, the watcher checks that its terminal is still there


class Triggers:
    """Holds the keys and the saves that the watcher has yet to act on."""

    def __init__(self, screen: Listener, workspace: Workspace, *, follows: bool) -> None:
        self.screen, self.follows = screen, follows
        self.tree = FileTree(workspace.root)
        self.saves = Saves(workspace.root)
        self.days = Days(workspace, self.tree)
        self.pressed: queue.SimpleQueue[tuple[str, float]] = queue.SimpleQueue()
        self.held: list[str] = []
        self.watched: Entry | None = None
        self.wanted: Entry | None = None  # the solution that the user has turned to
        self.seen_at: float | None = None  # since when the user can see what s would send

    def press(self, key: str, typed_at: float) -> None:
        self.pressed.put((key, typed_at))

    def begin_run(self) -> None:
        """Forget what has come so far: the run that starts now reads all of it."""
        self.keep_only("q", FOLLOW)
        self.seen_at = None

    def answer_is_seen(self) -> None:
        self.seen_at = time.monotonic()

    def end_run(self) -> None:
        if self.saves.end_run():
            self.hold(SAVE)
        if self.seen_at is None:
            self.answer_is_seen()

    def hold(self, trigger: str) -> None:
        self.held.append(trigger)

    def holds(self, *triggers: str) -> bool:
        return any(trigger in self.held for trigger in triggers)

    def keep_only(self, *triggers: str) -> None:
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in triggers]

    def next(self, but: str | None = None) -> str | None:
        """One, if it comes soon. A save comes first, and an answer is sent before moving on."""
        self.gather(0 if set(self.held) - {but} else WAIT_SECONDS)
        for trigger in [*URGENT, "s", *self.held]:
            if trigger in self.held and trigger != but:
                self.held.remove(trigger)
                return trigger
        return None

    def gather(self, seconds: float = 0) -> None:
        """Take in the keys and the saves, and wait up to that long for a new trigger."""
        give_up_at = time.monotonic() + seconds
        held_before = len(self.held)
        self.take_keys(wait=0)
        self.look_at_files()
        while len(self.held) == held_before and time.monotonic() < give_up_at:
            self.take_keys(wait=POLL_SECONDS)
            self.look_at_files()

    def take_keys(self, wait: float) -> None:
        """Take in every key that has been pressed, and wait that long for the first."""
        while True:
            try:
                key, typed_at = self.pressed.get(timeout=wait)
            except queue.Empty:
                return
            self.take_key(key, typed_at)
            wait = 0

    def look_at_files(self) -> None:
        """Poll the run's own files, and the rest of the workspace when that is due."""
        if self.saves.poll():
            self.hold(SAVE)
            # Other days may have been saved with it. Only now is it known which the run used.
            self.take_changes(self.tree.changed_sources())
        elif self.tree.glances.is_due():
            self.take_changes(self.tree.changes())

    def take_changes(self, changed: set[Path]) -> None:
        """Hold a trigger if the changes show a turn to another day, or bear on the last run."""
        in_use = self.saves.in_use
        entry = self.days.turned_to(changed, in_use)
        if entry and not self.is_watched(entry):
            self.turn_to(entry)
        for path in changed:
            is_unknown = path not in self.days.entries and str(path) not in in_use
            if is_unknown and self.saves.may_matter(path):
                self.hold(SAVE)
                return

    def is_watched(self, entry: Entry) -> bool:
        """Say whether this is the solution in hand."""
        return self.watched is not None and self.watched.path == entry.path

    def turn_to(self, entry: Entry) -> None:
        if self.follows:
            self.hold(FOLLOW)
        elif self.watched and entry != self.wanted:
            self.screen.note(
                f"{shown(entry.path)} was saved, but this watch is on {self.watched.id}. "
                "`aoc watch`, with no puzzle, follows your saves."
            )
        self.wanted = entry

    def take_key(self, key: str, typed_at: float) -> None:
        note = self.screen.note
        if key == WORDS:
            note(
                "This is `aoc watch`, not a shell: typed words do nothing. Press Enter, then a key."
            )
        elif key == "s" and (self.seen_at is None or typed_at < self.seen_at):
            note("Not sent: you pressed s before the answer was there. Press it again.")
        else:
            self.hold(key)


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
            answer = result.outcome.answer
            if not (self.is_open(result) and answer and answer.text.strip() == receipt.answer):
                continue
            if kind == "correct":
                self.results[place] = result._replace(status="correct")
            elif kind in REJECTIONS:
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
        if result.outcome.cause == "interrupted":  # by q in the debugger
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
