"""Collects what makes `aoc watch` act: keys, saves, and turns to another solution."""

import queue
import time
from collections.abc import Callable
from pathlib import Path

from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.checkouts import is_at_work
from aocrun.files.text import shown
from aocrun.workflows.watch.days import Days, saved_at
from aocrun.workflows.watch.polling import FileTree
from aocrun.workflows.watch.saves import POLL_SECONDS, Saves
from aocrun.workspace.root import Workspace

# A trigger is one of these two, or else the letter of a key.
SAVE = "save"  # a file has changed that bears on the last run
FOLLOW = "follow"  # the user has turned to another solution

WORDS = "words"  # the keyboard sends this in place of a key, if a whole word was typed
URGENT = ("q", SAVE)  # these cancel any work, even an answer that waits to be sent
WAIT_SECONDS = 0.25  # after this, the watcher checks that its terminal is still there


class Triggers:
    """Holds the triggers that the watcher has yet to act on.

    Only `press` is called from another thread. New triggers come in only during `gather`, which is
    called all the time: by `next` between steps, and by the `Monitor` during one.
    """

    def __init__(self, screen: Listener, workspace: Workspace, *, follows: bool) -> None:
        self.screen = screen
        self.held: list[str] = []

        self.pressed: queue.SimpleQueue[tuple[str, float]] = queue.SimpleQueue()
        self.answer_seen_at: float | None = None  # since when the user can see what s would send

        self.tree = FileTree(workspace.root)
        self.saves = Saves(workspace.root, self.tree)
        self.days = Days(workspace, self.tree)

        self.follows = follows  # it does unless the command named a puzzle
        self.watched: Entry | None = None
        self.wanted: Entry | None = None  # the solution that the user has turned to
        # It says whether other files make up the watched puzzle than at its last run.
        self.has_other_files: Callable[[], bool] = lambda: False
        self.note_on_unused_files: Callable[[], str] = lambda: ""

    def next(self, leaving: str | None = None) -> str | None:
        """Remove and return the most pressing trigger but `leaving`, or None if none comes soon."""
        has_one = any(trigger != leaving for trigger in self.held)
        self.gather(0 if has_one else WAIT_SECONDS)
        # A save comes first, and an answer is sent before moving on to another solution.
        for trigger in [*URGENT, "s", *self.held]:
            if trigger in self.held and trigger != leaving:
                self.held.remove(trigger)
                return trigger
        return None

    def hold(self, trigger: str) -> None:
        """Keep the trigger until the watcher comes to it."""
        self.held.append(trigger)

    def holds(self, *triggers: str) -> bool:
        """Say whether any of these is waiting."""
        return any(trigger in self.held for trigger in triggers)

    def keep_only(self, *triggers: str) -> None:
        """Forget every trigger that has come so far, apart from these."""
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in triggers]

    def begin_run(self) -> None:
        """Forget the saves and keys so far: the run that starts now reads the files as they are."""
        self.keep_only("q", FOLLOW)
        self.answer_seen_at = None

    def mark_answer_seen(self) -> None:
        """Let the key s count from now on."""
        self.answer_seen_at = time.monotonic()
        self.screen.hint("")

    def end_run(self) -> None:
        """Ask for another run if a file changed under this one, and let the key s count."""
        if self.saves.end_run():
            self.hold(SAVE)
        if self.answer_seen_at is None:
            self.mark_answer_seen()

    def press(self, key: str, typed_at: float) -> None:
        """Hand in a key, from the keyboard's thread."""
        self.pressed.put((key, typed_at))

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

    def take_key(self, key: str, typed_at: float) -> None:
        """Hold the key, or tell the user why it does not count."""
        if key == WORDS:
            self.screen.note(
                "This is `aoc watch`, not a shell: typed words do nothing. Press Enter, then a key."
            )
        elif key != "s":
            self.hold(key)
        elif self.answer_seen_at is None:
            self.screen.hint("Not sent: there is no answer yet. Press s once it is there.")
        elif typed_at < self.answer_seen_at:
            self.screen.note("Not sent: you pressed s before the answer was there. Press it again.")
        else:
            self.hold(key)

    def look_at_files(self) -> None:
        """Poll the run's own files, and the rest of the workspace when that is due."""
        is_saved = self.saves.poll()
        if not is_saved and not self.tree.glances.is_due():
            return
        if self.days.is_being_started():
            return  # the changes are still there to be seen afterwards
        if is_saved:
            self.hold(SAVE)
            # Look at the rest too, while it is still known which files the last run used.
            self.take_changes(self.tree.glance())
        else:
            self.take_changes(self.tree.changes())
            self.saves.stamp_named_files(self.tree.files)

    def take_changes(self, changed: set[Path]) -> None:
        """Hold a trigger if the changes show a turn to another day, or bear on the last run."""
        in_use = self.saves.in_use
        staying = set(in_use)
        if self.watched and self.holds(FOLLOW):
            staying -= set(map(str, self.watched.code_files))  # the user may turn back to it
        entry = self.days.turned_to(changed, staying)
        if entry and self.is_watched(entry):
            self.turn_back()
        elif entry:
            self.turn_to(entry)
        unread = [path for path in changed if str(path) not in in_use]
        if any(map(self.take_unread_change, unread)) or self.take_comings_and_goings():
            self.hold(SAVE)
        elif unread:
            self.name_unused_files()

    def name_unused_files(self) -> None:
        """Say so if a save of the day's code brings no run. A run says it at its own end."""
        if self.saves.is_running or self.holds(SAVE, FOLLOW):
            return
        if not is_at_work(self.days.workspace.root) and (note := self.note_on_unused_files()):
            self.screen.note(note)

    def take_unread_change(self, path: Path) -> bool:
        """Take in the save of a file that no job has read, and say whether it calls for a run."""
        if self.watched and path in self.watched.code_files:
            return True  # it may be the file that kept the puzzle from running
        if path in self.days.entries and not self.saves.unseen_reads():
            return False
        if path in self.days.entries and self.holds(FOLLOW):
            return False
        return self.saves.take_unread_change(path, self.days.owns)

    def take_comings_and_goings(self) -> bool:
        """Say whether a file has come or gone, so that other files now make up the puzzle."""
        came_or_went = self.tree.came_or_went
        self.tree.came_or_went = False
        if not came_or_went or self.holds(SAVE, FOLLOW):
            return False
        if self.saves.known_file_changed() or self.saves.half_saved_since is not None:
            return False  # `saves` tells of that, and gives an editor time to put a file back
        return self.has_other_files()

    def is_watched(self, entry: Entry) -> bool:
        """Say whether this is the solution in hand."""
        return self.watched is not None and self.watched.path == entry.path

    def turn_back(self) -> None:
        """Forget any turn that has not been followed yet."""
        self.held = [trigger for trigger in self.held if trigger != FOLLOW]
        self.wanted = None

    def turn_to(self, entry: Entry) -> None:
        """Hold a trigger to follow the user there, or say once that this watch stays put."""
        if self.follows:
            self.hold(FOLLOW)
        elif self.watched and entry != self.wanted:
            saved = max(entry.code_files, key=saved_at)
            self.screen.note(
                f"{shown(saved)} was saved, but this watch is on {self.watched.id}. "
                "`aoc watch`, with no puzzle, follows your saves."
            )
        self.wanted = entry
