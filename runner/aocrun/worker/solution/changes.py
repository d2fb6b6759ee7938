"""Saves each file of the workspace before a run changes it, for `engine/undo.py`.

If the user has asked for the run itself, its *outputs* stay, such as a picture. Those are the
files that it writes without having looked for them or read them. To list a folder is to look for
every file in it.
"""

from __future__ import annotations

import io
import os
import sys
import weakref
from contextlib import suppress
from types import FrameType
from typing import Any

from aocrun.common.originals import RUNNER_VARIABLE, is_folder, note_closed, save_original
from aocrun.common.paths import is_editable, lies_in
from aocrun.common.protocol import Request, Send
from aocrun.worker.solution import databases, opening

# These modules look for a file on their caller's behalf.
PASSING_ON = {"genericpath", "glob", "os", "pathlib", "aocrun.worker.adopted.surroundings"}
NOT_THE_USERS = {".aoc", "__pycache__"}
MOST_TOLD = 100  # files that the runner is told of; it puts back the others too


class ChangeGuard:
    """Hears of each change before it is made."""

    def __init__(self, request: Request, send: Send) -> None:
        self.send = send
        self.root = os.path.realpath(request.root)
        self.runner = int(os.environ[RUNNER_VARIABLE])
        self.input_paths = request.input_paths  # which other rules protect
        self.keeps_outputs = request.conditions.keeps_outputs
        self.asked_for: set[str] = set()  # by a look, a read or a change
        self.listed_folders: set[str] = set()
        self.outputs: set[str] = set()
        self.told: list[str] = []

    def install(self) -> None:
        opening.listen(self.note_open, last=True)
        opening.UPDATE_LISTENERS.append(self.save_target)
        opening.WRITER_LISTENERS.append(self.follow_writer)
        databases.listen(self.save_target)
        for name in ("remove", "unlink", "mkdir", "rmdir"):
            setattr(os, name, opening.Announced(getattr(os, name), self.note_change))
        os.rename = opening.Announced(os.rename, self.note_move)
        os.replace = opening.Announced(os.replace, self.note_move)
        if self.keeps_outputs:
            self.listen_for_looks()

    def listen_for_looks(self) -> None:
        opening.wrap_looks(lambda look: opening.Announced(look, self.note_look))
        # That is how `glob` looks for a name with no wildcard.
        opening.wrap_in_os("lstat", lambda look: opening.Announced(look, self.note_look))
        for name in ("listdir", "scandir"):
            opening.wrap_in_os(name, lambda lister: opening.Announced(lister, self.note_listing))

    def note_listing(self, path: Any = None) -> None:
        if not isinstance(path, int) and is_users_own(sys._getframe(2)):
            self.listed_folders.add(os.path.realpath(os.fsdecode(path or os.curdir)))

    def note_look(self, path: Any, *_: Any, **__: Any) -> None:
        if isinstance(path, (str, os.PathLike)) and is_users_own(sys._getframe(2)):
            self.asked_for.add(os.path.abspath(path))

    def note_open(self, name: str, is_written: bool) -> None:
        if is_written:
            self.note_write(name)
            self.save_target(name)
        elif self.keeps_outputs:
            self.asked_for.add(os.path.abspath(name))

    def note_write(self, name: str) -> None:
        path = os.path.abspath(name)
        if not self.keeps_outputs or path in self.asked_for:
            return
        if os.path.realpath(os.path.dirname(path)) not in self.listed_folders:
            self.outputs.add(path)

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
        self.save(source)
        self.save(target)
        if is_folder(source) and self.is_saved_before_changes(os.path.realpath(source)):
            for name in os.listdir(source):
                self.note_move(os.path.join(source, name), os.path.join(target, name))

    def save_target(self, name: str) -> None:
        """Save a file that is opened, which may be by way of a link."""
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
        return NOT_THE_USERS.isdisjoint(path[len(self.root) :].split(os.sep))


def passes_on(frame: FrameType) -> bool:
    """Tell whether this frame only looks on its caller's behalf."""
    module = frame.f_globals.get("__name__", "")
    if module in ("posixpath", "ntpath"):
        return frame.f_code.co_name == "lexists"  # `realpath` only spells a name out
    return module in PASSING_ON or module.startswith("pathlib.")


def is_users_own(frame: FrameType | None) -> bool:
    """Tell whether the user's code asks. A library may look before it saves a picture, say."""
    while frame and passes_on(frame):
        frame = frame.f_back
    if frame is None or frame.f_globals.get("__name__", "").startswith("aocrun."):
        return False
    name = frame.f_code.co_filename
    return not name.startswith("<frozen") and is_editable(name)
