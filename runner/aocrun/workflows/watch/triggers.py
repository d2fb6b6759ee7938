"""The saves and key presses that drive `aoc watch`."""

import contextlib
import queue
import time
from pathlib import Path

from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.text import shown
from aocrun.workflows.watch.days import Days
from aocrun.workflows.watch.saves import POLL_SECONDS, Saves
from aocrun.workspace.root import Workspace

SAVE, FOLLOW, WORDS = "save", "follow", "words"  # every other trigger is a key
URGENT = ("q", SAVE)  # these cancel any work, even an answer that waits to be sent


class Triggers:
    """Other threads hand in keys and paths, which `gather` turns into the triggers held here."""

    def __init__(self, screen: Listener, workspace: Workspace, *, follows: bool) -> None:
        self.screen, self.follows = screen, follows
        self.saves, self.days = Saves(workspace.root), Days(workspace)
        self.arrived: queue.SimpleQueue[Path | tuple[str, float]] = queue.SimpleQueue()
        self.held: list[str] = []
        self.watched: Entry | None = None
        self.wanted: Entry | None = None  # the solution that the user has turned to
        self.seen_at: float | None = None  # since when the user can see what s would send

    def press(self, key: str, typed_at: float) -> None:
        self.arrived.put((key, typed_at))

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
        self.gather(0 if set(self.held) - {but} else POLL_SECONDS)
        for trigger in [*URGENT, "s", *self.held]:
            if trigger in self.held and trigger != but:
                self.held.remove(trigger)
                return trigger
        return None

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
            self.hold(SAVE)
        in_use = self.saves.in_use
        entry = self.days.turned_to(paths, in_use)
        if entry and not (self.watched and self.watched.path == entry.path):
            self.turn_to(entry)
        unknown = (path for path in paths - self.days.entries.keys() if str(path) not in in_use)
        if any(map(self.saves.may_matter, unknown)):
            self.hold(SAVE)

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
