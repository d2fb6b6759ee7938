"""Saves each file of the workspace before a run changes it, for `engine/undo.py`.

If the user has asked for the run itself, its *outputs* stay, such as a picture. Those are the
files that it writes without having looked for them or read them. To list a folder is to look for
every file in it, and so is to look for one that is not there, unless only to make it.

Outside the workspace nothing is saved. The runner is told of a memo that the job makes there.
"""

from __future__ import annotations

import io
import os
import sys
import weakref
from contextlib import suppress
from typing import Any

from aocrun.common import journal
from aocrun.common.originals import RUNNER_VARIABLE, is_folder, note_closed, save_original
from aocrun.common.paths import is_editable, lies_in
from aocrun.common.protocol import Request, Send
from aocrun.worker.solution import databases, opening
from aocrun.worker.solution.callers import is_compiled, only_makes_a_folder, users_frame

MOST_TOLD = 100  # files that the runner is told of; it puts back the others too


class ChangeGuard:
    """Hears of each change before it is made."""

    def __init__(self, request: Request, send: Send) -> None:
        self.send = send
        self.root = os.path.realpath(request.root)
        self.runner = int(os.environ[RUNNER_VARIABLE])
        self.input_paths = request.input_paths  # which other rules protect
        self.keeps_outputs = request.conditions.keeps_outputs
        self.may_remove_memos = request.action != "prompt"  # where the user may have typed one
        self.asked_for: set[str] = set()  # by a look, a read or a change
        self.sought: set[str] = set()  # by a look or a read of the user's own code
        self.lookers: dict[str, set[tuple[str, int]]] = {}  # by path, the files and lines of looks
        self.missed_folders: set[str] = set()
        self.listed_folders: set[str] = set()
        self.outputs: set[str] = set()
        self.made_outside: set[str] = set()  # by the job, where there was no file
        self.told: list[str] = []

    def install(self) -> None:
        opening.listen(self.note_open, last=True)
        opening.UPDATE_LISTENERS.append(self.save_target)
        opening.WRITER_LISTENERS.append(self.follow_writer)
        databases.listen(self.note_database)
        for name in ("remove", "unlink", "rmdir"):
            opening.wrap_in_os(name, lambda change: opening.Announced(change, self.note_change))
        opening.wrap_in_os("mkdir", lambda make: opening.Announced(make, self.note_new_folder))
        for name in ("rename", "replace"):
            opening.wrap_in_os(name, lambda move: opening.Announced(move, self.note_move))
        opening.wrap_looks(lambda look: opening.Announced(look, self.note_look))
        # That is how `glob` looks for a name with no wildcard.
        opening.wrap_in_os("lstat", lambda look: opening.Announced(look, self.note_look))
        for name in ("listdir", "scandir"):
            opening.wrap_in_os(name, lambda lister: opening.Announced(lister, self.note_listing))

    def note_listing(self, path: Any = None) -> None:
        if self.keeps_outputs and not isinstance(path, int) and users_frame(sys._getframe(2)):
            self.listed_folders.add(os.path.realpath(os.fsdecode(path or os.curdir)))

    def note_look(self, path: Any = None, *_: Any, **__: Any) -> None:
        if isinstance(path, (str, os.PathLike)) and (frame := users_frame(sys._getframe(2))):
            path = os.path.abspath(path)
            self.asked_for.add(path)
            self.sought.add(path)
            self.lookers.setdefault(path, set()).add((frame.f_code.co_filename, frame.f_lineno))

    def note_new_folder(self, path: Any, *_: Any, **options: Any) -> None:
        folder = os.path.abspath(os.fsdecode(path))
        lookers = self.lookers.get(folder, ()) if self.keeps_outputs else ()
        if not all(only_makes_a_folder(*looker) for looker in lookers) and not is_folder(folder):
            self.missed_folders.add(folder)
        self.note_change(path, **options)

    def note_open(self, name: str, is_written: bool) -> None:
        if is_written:
            self.note_write(name)
            self.save_target(name)
            return
        self.asked_for.add(os.path.abspath(name))
        if users_frame(sys._getframe(1)):
            self.sought.add(os.path.abspath(name))

    def note_database(self, name: str) -> None:
        if users_frame(sys._getframe(1)):
            self.sought.add(os.path.abspath(name))
        self.save_target(name)

    def note_write(self, name: str) -> None:
        path = os.path.abspath(name)
        if not self.keeps_outputs or path in self.asked_for:
            return
        if any(lies_in(path, folder) for folder in self.missed_folders):
            return
        if os.path.realpath(os.path.dirname(path)) not in self.listed_folders:
            self.outputs.add(path)

    def note_if_made_outside(self, name: str) -> None:
        """Note a new file outside the workspace. If the code sought it in vain, it is a memo."""
        path = os.path.abspath(name)
        if os.path.lexists(path) or lies_in(os.path.realpath(path), self.root):
            return
        self.made_outside.add(path)
        if self.may_remove_memos and path in self.sought:
            journal.append(path, journal.NEW_MEMO)

    def follow_writer(self, name: str, file: Any) -> None:
        """Have the file's version recorded once it is closed. A later change is not the job's."""
        buffer = getattr(file, "buffer", file)
        raw = getattr(buffer, "raw", buffer)
        place = os.path.realpath(name)
        if not isinstance(raw, io.FileIO) or not self.is_saved_before_changes(place):
            return
        reference = weakref.ref(raw)  # a file that the code drops must still close at once

        def close() -> None:
            target = reference()
            if target is not None and not target.closed:
                io.FileIO.close(target)
                note_closed(place, self.root)

        raw.close = close  # type: ignore[method-assign]

    def note_change(self, path: Any, *_: Any, dir_fd: int | None = None, **__: Any) -> None:
        name = os.fsdecode(path)
        if dir_fd is None:
            self.save(name)
        else:
            with suppress(OSError):  # only Linux tells which folder that is
                self.save(os.path.join(os.readlink(f"/proc/self/fd/{dir_fd}"), name))

    def note_move(self, src: Any, dst: Any, **_: Any) -> None:
        source = os.fsdecode(src)
        target = os.fsdecode(dst)
        if os.path.abspath(source) in self.outputs:
            self.note_write(target)
        if self.can_be_spared(source):
            self.note_if_made_outside(target)
        self.save(source)
        self.save(target)
        if is_folder(source) and self.is_saved_before_changes(os.path.realpath(source)):
            for name in os.listdir(source):
                self.note_move(os.path.join(source, name), os.path.join(target, name))

    def can_be_spared(self, name: str) -> bool:
        """Tell whether the file is the job's own draft, or one that will be put back."""
        is_own = os.path.abspath(name) in self.made_outside
        return is_own or self.is_saved_before_changes(os.path.realpath(name))

    def save_target(self, name: str) -> None:
        """Save a file that is opened, which may be by way of a link."""
        self.note_if_made_outside(name)
        self.save(name, follow_link=True)

    def save(self, name: str, *, follow_link: bool = False) -> None:
        path = os.path.abspath(name)
        if path in self.outputs or path in self.input_paths:
            return
        self.asked_for.add(path)
        if follow_link:
            place = os.path.realpath(path)
        else:
            place = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
        if not self.is_saved_before_changes(place):
            return

        save_original(place, self.root, self.runner)
        if path not in self.told and len(self.told) < MOST_TOLD:
            self.told.append(path)
            self.send({"undone_files": self.told})

    def is_saved_before_changes(self, path: str) -> bool:
        if not lies_in(path, self.root) or not is_editable(path):
            return False
        return ".aoc" not in path[len(self.root) :].split(os.sep) and not is_compiled(path)
