"""The saves and key presses that drive `aoc watch`."""

import contextlib
import queue
import time
from collections.abc import Callable
from pathlib import Path

from aocrun.core.errors import Refusal
from aocrun.core.listener import Listener, Relay
from aocrun.core.model import Job, Result
from aocrun.workflows.watch.saves import POLL_SECONDS, Saves

SAVE, FOLLOW, WORDS = "save", "follow", "words"
SLOW_EXAMPLE_SECONDS = 1.0


class Cancelled(Exception):
    """The work in progress is out of date, or the user wants something else."""


class Triggers(Relay):
    """A listener that cancels whatever reports to it as soon as something is saved or asked for."""

    def __init__(self, screen: Listener) -> None:
        super().__init__(screen)
        self.arrived: queue.SimpleQueue[Path | tuple[str, float]] = queue.SimpleQueue()
        self.held: list[str] = []
        self.saves = Saves({})
        self.elsewhere: Callable[[Path], str | None] = lambda _: None  # for a file that no job read
        self.interrupting = ""  # the keys that cancel the work in progress, besides q and r
        self.results: list[Result] = []  # of this run, as they come
        self.open_part: int | None = None
        self.answered_at: float | None = None  # since when the open part's answer can be seen
        self.example_since: float | None = None
        self.has_keyboard = self.hinted = self.is_new = False

    def press(self, key: str, typed_at: float) -> None:
        self.arrived.put((key, typed_at))

    def begin_run(self) -> None:
        """Forget what has come so far: the run that starts now reads all of it."""
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in ("q", FOLLOW)]
        self.results, self.open_part, self.answered_at, self.hinted = [], None, None, False

    def gather(self, seconds: float = 0) -> None:
        paths = set()
        with contextlib.suppress(queue.Empty):
            while True:
                item, seconds = self.arrived.get(timeout=seconds), 0
                if isinstance(item, Path):
                    paths.add(item)
                else:
                    self.take_key(*item)
        if (paths or self.saves.poll_is_due) and self.saves.known_file_changed():
            self.held.append(SAVE)
        unknown = (path for path in paths if not self.saves.knows(path))
        self.held += filter(None, map(self.elsewhere, unknown))

    def take_key(self, key: str, typed_at: float) -> None:
        seen_at = self.answered_at or self.saves.idle_since
        if key == WORDS:
            self.note(
                "This is `aoc watch`, not a shell: typed words do nothing. Press Enter, then a key."
            )
        elif key == "s" and (seen_at is None or typed_at < seen_at):
            self.note("Not sent: s came before the answer. Press it again once you have seen that.")
        else:
            self.held.append(key)

    def next(self) -> str | None:
        """A save or a key, if one comes soon. A save comes first."""
        self.gather(0 if self.held else POLL_SECONDS)
        for trigger in ("q", FOLLOW, SAVE):
            if trigger in self.held:
                self.held.remove(trigger)
                return trigger
        return self.held.pop(0) if self.held else None

    def started(self, job: Job) -> None:
        self.example_since = time.monotonic() if "i" in self.interrupting else None
        super().started(job)

    def finished(self, result: Result) -> None:
        self.results.append(result)
        if result.input.kind == "real" and result.part == self.open_part:
            self.answered_at, self.is_new = time.monotonic(), result.status == "unverified"
        super().finished(result)

    def progress(self, activity: str) -> None:
        self.gather()
        if any(each in (SAVE, FOLLOW, "q", "r", *self.interrupting) for each in self.held):
            raise Cancelled
        slow = self.example_since and time.monotonic() - self.example_since > SLOW_EXAMPLE_SECONDS
        if slow and not self.hinted:
            self.hinted = True
            now = "Press i to run the real input now. " if self.has_keyboard else ""
            self.note(
                f"This example is slow. {now}`slow = true` in it, or --no-examples, passes over it."
            )
        sendable = (
            self.has_keyboard and self.answered_at and self.is_new and "s" in self.interrupting
        )
        super().progress(f"{activity} (s submits part {self.open_part})" if sendable else activity)

    def confirm(self, question: str) -> bool:
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in (SAVE, FOLLOW, "q")]
        self.note(f"{question} [y/N]")
        while (reply := self.next()) is None:
            pass
        if reply in (SAVE, FOLLOW, "q"):
            self.held.append(reply)
            raise Refusal(
                "Not sent: that answer is no longer the latest." if reply != "q" else "Not sent."
            )
        return reply == "y"
