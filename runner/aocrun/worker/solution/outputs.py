"""Tells the runner of a job's outputs: the files that it writes without having looked for them.

A cache is looked for first. That tells it from a file that a part hands to the next.
"""

from __future__ import annotations

import os
import sys
from typing import Any

from aocrun.common.paths import MOST_DATA_FILES
from aocrun.common.protocol import Send
from aocrun.worker.solution import opening
from aocrun.worker.solution.callers import only_makes_a_folder, users_frame


class OutputReporter:
    def __init__(self, send: Send) -> None:
        self.send = send
        self.job_pid = os.getpid()
        self.read: set[str] = set()  # or tried to
        self.lookers: dict[str, set[tuple[str, int]]] = {}  # by path, the files and lines of looks
        self.outputs: list[str] = []

    def install(self) -> None:
        opening.listen(self.note_open, last=True)
        opening.wrap_looks(lambda look: opening.Announced(look, self.note_look))
        for name in ("lstat", "listdir", "scandir"):
            opening.wrap_in_os(name, lambda look: opening.Announced(look, self.note_look))
        for name in ("rename", "replace"):
            opening.wrap_in_os(name, lambda move: opening.Announced(move, self.note_move))

    def note_look(self, path: Any = os.curdir, *_: Any, **__: Any) -> None:
        if isinstance(path, (str, os.PathLike)) and (frame := users_frame(sys._getframe(2))):
            looker = frame.f_code.co_filename, frame.f_lineno
            self.lookers.setdefault(os.path.abspath(path), set()).add(looker)

    def note_move(self, src: Any, dst: Any, **_: Any) -> None:
        self.note_open(os.fsdecode(dst), is_written=True)

    def note_open(self, name: str, is_written: bool) -> None:
        path = os.path.abspath(name)
        if not is_written:
            self.read.add(path)
            return
        has_room = len(self.outputs) < MOST_DATA_FILES and os.getpid() == self.job_pid
        if has_room and path not in self.outputs and not self.was_sought(path):
            self.outputs.append(path)
            self.send({"outputs": self.outputs})

    def was_sought(self, path: str) -> bool:
        if path in self.read or path in self.lookers:
            return True
        lookers = self.lookers.get(os.path.dirname(path), ())
        return not all(only_makes_a_folder(*looker) for looker in lookers)
