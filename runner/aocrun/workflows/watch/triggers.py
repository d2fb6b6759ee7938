"""The saves and key presses that drive `aoc watch`."""

import contextlib
import os
import queue
import re
import threading
from pathlib import Path
from typing import Self

import watchfiles

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Solution
from aocrun.files.text import shown
from aocrun.workspace.discovery import folders_under, is_solution_file, source_of
from aocrun.workspace.examples import read_examples

SAVE = "save"
CANCELLING = (SAVE, "q", "r")


class Cancelled(Exception):
    """The work in progress is out of date."""


class Triggers(Listener):
    """A listener that cancels whatever reports to it as soon as something is saved."""

    def __init__(self, solution: Solution, screen: Listener) -> None:
        self.solution, self.screen = solution, screen
        self.arrived: queue.SimpleQueue[str | Path] = queue.SimpleQueue()
        self.held: list[str] = []
        self.failure: AocError | None = None
        self.seen: dict[Path, object] = {}
        self.watching, self.closing = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.watch_files, daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        self.watching.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.thread.join()
        if self.failure:
            raise self.failure

    def press(self, key: str) -> None:
        self.arrived.put(key)

    def own_files(self) -> list[Path]:
        entry = self.solution.entry
        files = [entry.path, entry.examples_path, entry.input_path]
        with contextlib.suppress(AocError):
            files += [example.file for example in read_examples(entry) if example.file]
        return files

    def folders(self) -> set[Path]:
        """Named one by one, since watching the root whole would take in its environments."""
        folders = {folder for folder, _ in folders_under(self.solution.root)}
        folders |= {real(path).parent for path in self.own_files()}
        return set(filter(Path.is_dir, folders))

    def watch_files(self) -> None:
        try:
            while not self.closing.is_set():
                with contextlib.suppress(FileNotFoundError):  # a folder has just gone
                    self.watch_until_a_folder_appears()
        except (OSError, RuntimeError) as error:
            hint = "WATCHFILES_FORCE_POLLING=1 may help."
            self.failure = AocError(f"Cannot watch for saves: {error}. {hint}")
            self.press("q")
            self.watching.set()

    def watch_until_a_folder_appears(self) -> None:
        for changes in watchfiles.watch(
            *self.folders(),
            watch_filter=None,
            recursive=False,
            step=10,
            debounce=100,
            rust_timeout=30,
            yield_on_timeout=True,
            stop_event=self.closing,
            ignore_permission_denied=True,
        ):
            if not self.watching.is_set():  # what was saved while nothing watched
                for path in list(self.seen):
                    self.arrived.put(path)
            self.watching.set()
            for _, name in changes:
                self.arrived.put(Path(name))
            if any(kind == kind.added and Path(name).is_dir() for kind, name in changes):
                self.watching.clear()
                return

    def begin_run(self) -> None:
        """Forget what has come so far: the run that starts now reads all of it."""
        self.drop_early_submit()
        self.held = ["q"] if "q" in self.held else []
        for path in self.own_files():
            self.has_read(path)

    def drop_early_submit(self) -> None:
        self.gather()
        if "s" in self.held:
            self.note("Not sent: s came before the answer. Press it again once you have seen that.")
            self.held = [trigger for trigger in self.held if trigger != "s"]

    def has_read(self, path: Path) -> None:
        self.seen[path] = version(path)

    def is_save(self, path: Path) -> bool:
        own = {real(each): each for each in self.own_files()}
        if real(path) in own:
            path = own[real(path)]
        elif path.suffix != ".py" or path.name.startswith((".", "test_")):
            return False
        elif is_solution_file(path) and not self.may_import(path):
            if path not in self.seen:
                self.note(f"{shown(path)} was saved, but this watch is on {self.solution.id}.")
            self.seen[path] = None
            return False
        # One save makes several events, and an editor that renames leaves a moment with no file.
        now = version(path)
        changed = now is not None and now != self.seen.get(path)
        self.seen[path] = now
        return changed

    def may_import(self, path: Path) -> bool:
        """Whether the solution names the file, itself or through the files that it names."""
        unnamed = {file for folder in self.folders() for file in folder.glob("*.py")}
        named = [self.solution.path]
        for file in named:
            words = set(re.findall(r"\w+", source_of(file)))
            found = {each for each in unnamed if {each.stem, each.parent.name} & words}
            named += found
            unnamed -= found
        return path in named

    def gather(self, seconds: float = 0) -> None:
        with contextlib.suppress(queue.Empty):
            while True:
                item = self.arrived.get(timeout=seconds)
                seconds = 0
                if isinstance(item, str):
                    self.held.append(item)
                elif self.is_save(item):
                    self.held.append(SAVE)

    def next(self) -> str:
        """A save or a key. A save comes first, so that a stale answer is never sent."""
        self.gather()
        while not self.held:
            self.gather(0.5)
        if "q" in self.held:
            return "q"
        return SAVE if SAVE in self.held else self.held.pop(0)

    def note(self, message: str) -> None:
        self.screen.note(message)

    def printed(self, text: str) -> None:
        self.screen.printed(text)

    def progress(self, activity: str) -> None:
        self.gather()
        if any(trigger in CANCELLING for trigger in self.held):
            raise Cancelled
        self.screen.progress(activity)

    def confirm(self, question: str) -> bool:
        self.gather()
        self.held = [trigger for trigger in self.held if trigger in CANCELLING]
        self.note(f"{question} [y/N]")
        return self.next() == "y"


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a symlink loop


def version(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
