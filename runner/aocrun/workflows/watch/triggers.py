"""The saves and key presses that drive `aoc watch`."""

import contextlib
import os
import queue
import time
from pathlib import Path

from aocrun.core.listener import Listener
from aocrun.files.text import shown
from aocrun.workflows.watch.saves import POLL_SECONDS, Newcomers, Saves
from aocrun.workspace.discovery import is_solution_file

SAVE, FOLLOW, WORDS = "save", "follow", "words"  # every other trigger is a key
URGENT = ("q", FOLLOW, SAVE)


class Triggers:
    """Other threads hand in keys and paths, which `gather` turns into the triggers held here."""

    def __init__(self, screen: Listener, saves: Saves, newcomers: Newcomers | None) -> None:
        self.screen, self.saves, self.newcomers = screen, saves, newcomers
        self.arrived: queue.SimpleQueue[Path | tuple[str, float]] = queue.SimpleQueue()
        self.held: list[str] = []
        self.neighbours: set[Path] = set()  # other solutions that were saved
        self.mentioned: set[Path] = set()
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
        self.saves.end_run()
        if self.seen_at is None:
            self.answer_is_seen()

    def hold(self, trigger: str) -> None:
        self.held.append(trigger)

    def holds(self, *triggers: str) -> bool:
        return any(trigger in self.held for trigger in triggers)

    def keep_only(self, *triggers: str) -> None:
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in triggers]

    def next(self) -> str | None:
        """A save or a key, if one comes soon. A save comes first."""
        self.gather(0 if self.held else POLL_SECONDS)
        for trigger in [*URGENT, *self.held]:
            if trigger in self.held:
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
        for path in paths:
            if not self.saves.knows(path):
                self.take_unknown_file(path)
        if not self.saves.is_running:
            self.mention_neighbours()

    def take_key(self, key: str, typed_at: float) -> None:
        note = self.screen.note
        if key == WORDS:
            note(
                "This is `aoc watch`, not a shell: typed words do nothing. Press Enter, then a key."
            )
        elif key == "s" and (self.seen_at is None or typed_at < self.seen_at):
            note("Not sent: s came before the answer. Press it again once you have seen that.")
        else:
            self.hold(key)

    def take_unknown_file(self, path: Path) -> None:
        if self.newcomers and self.newcomers.found_by(path):
            self.hold(FOLLOW)
        elif is_solution_file(path):
            self.neighbours.add(path)
        elif self.saves.may_matter(path):
            self.hold(SAVE)

    def mention_neighbours(self) -> None:
        """Only between runs is it known which of them the solution imports."""
        for path in self.neighbours - self.mentioned:
            if os.path.isfile(path) and not self.saves.knows(path):
                self.mentioned.add(path)
                watched = self.saves.solution.id
                self.screen.note(f"{shown(path)} was saved, but this watch is on {watched}.")
        self.neighbours.clear()
