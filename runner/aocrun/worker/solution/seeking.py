"""Tells whether a job has sought a file that it reads: whether it was ready to find none.

A cache is always sought, and a table that the code needs is not. See `engine/unrecorded.py`.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from aocrun.common.binaries import contents
from aocrun.worker.solution import opening
from aocrun.worker.solution.callers import (
    is_our_code,
    is_users_code,
    only_makes_a_folder,
    users_frame,
)
from aocrun.worker.solution.own_imports import without_users_folders

MOST_LOOKS = 100_000
LOOKERS: dict[str, set[tuple[str, int]]] = {}  # by path, the user's files and lines that looked


def follow_looks() -> None:
    opening.wrap_looks(lambda look: opening.Announced(look, note_look))
    for name in ("lstat", "listdir", "scandir"):
        opening.wrap_in_os(name, lambda look: opening.Announced(look, note_look))


def note_look(path: Any = os.curdir, *_: Any, **__: Any) -> None:
    if not isinstance(path, (str, os.PathLike)) or len(LOOKERS) > MOST_LOOKS:
        return
    if frame := users_frame(sys._getframe(2)):
        with suppress(OSError):  # the job has removed its own folder
            looker = frame.f_code.co_filename, frame.f_lineno
            LOOKERS.setdefault(os.path.abspath(path), set()).add(looker)


def is_librarys_choice(path: str, frame: FrameType | None) -> bool:
    """Tell whether a library opens the file without having been given its name, as joblib does."""
    entry = None  # the library's function that the user's code has called
    while frame and not is_users_code(frame):
        if not is_our_code(frame):
            entry = frame
        frame = frame.f_back
    if entry is None or entry.f_globals.get("__name__") == "fileinput":  # which was given it before
        return False
    code = entry.f_code
    arguments = [entry.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    arguments.append(entry.f_locals.get("args"))  # of a decorator
    given = [each if isinstance(each, (list, tuple)) else [each] for each in arguments]
    names = [name for each in given for name in each[:10] if isinstance(name, (str, os.PathLike))]
    return path not in map(os.path.abspath, names)


def was_sought(path: str, frame: FrameType | None) -> bool:
    """Tell whether the job has looked for the file that it now opens, or would catch its lack."""
    if is_librarys_choice(path, frame):
        return True
    in_folder = LOOKERS.get(os.path.dirname(path), ())
    looks = [*LOOKERS.get(path, ()), *(at for at in in_folder if not only_makes_a_folder(*at))]
    calls = []
    while frame:
        if is_users_code(frame) and may_catch(contents(frame.f_code.co_filename)):
            calls.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    if not looks and not calls:
        return False  # so a plain read does not pay for parsing

    with without_users_folders():
        from aocrun.worker.solution.fallbacks import catches_a_lack, insists

    return not all(insists(*at) for at in looks) or any(catches_a_lack(*at) for at in calls)


def may_catch(source: bytes) -> bool:
    return b"except" in source or b"suppress" in source


def start_over() -> None:
    LOOKERS.clear()
