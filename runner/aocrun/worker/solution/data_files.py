"""Tells the runner where a job gets its data.

A file that it opens may be a copy of the real input, which git must ignore. And if it also leaves
its argument unused, its answer may be for another input.
"""

from __future__ import annotations

import atexit
import os
from types import FunctionType
from typing import Any

from aocrun.common.binaries import contents
from aocrun.common.originals import is_lent
from aocrun.common.paths import MOST_DATA_FILES, is_editable
from aocrun.common.protocol import Request, Send
from aocrun.common.stamps import stamp
from aocrun.common.utf16 import is_utf16
from aocrun.worker.solution import databases, opening
from aocrun.worker.solution.contract import takes_data
from aocrun.worker.solution.own_imports import without_users_folders

OPENED: dict[str, bool] = {}  # by path, whether it is written
FOUND: list[str] = []  # those that were there, and that the job began by reading
CODE: list[str] = []  # the Python files, such as a helper that it imports
READ: set[str] = set()  # since the last call of `take_reads`


def report_data_files(send: Send, own_path: str, root: str) -> None:
    """From here on, report the user's files that the job opens."""

    def report(name: str, is_written: bool) -> None:
        path = os.path.abspath(name)
        if name.endswith((".py", ".pyc")):
            if path != own_path and path not in CODE and is_editable(path):
                CODE.append(path)
                send({"code_files": CODE})
            return
        if not is_written:
            READ.add(path)
        is_news = path not in OPENED or (is_written and not OPENED[path])
        if is_news and len(OPENED) < MOST_DATA_FILES and is_editable(path):
            if not is_written and os.path.isfile(path):
                FOUND.append(path)
                if is_lent(path, root):
                    lent.append(path)
                    send({"lent_files": lent})
            OPENED[path] = is_written
            send({"data_files": list(OPENED.items()), "found_files": FOUND})

    def report_move(src: Any, dst: Any, **_: Any) -> None:
        report(os.fsdecode(dst), is_written=True)  # to move a draft to a file is to write that

    def report_database(name: str) -> None:
        path = os.path.abspath(name)
        if os.path.isfile(path):
            report(path, is_written=False)
        if path not in databases_seen:
            databases_seen.add(path)
            atexit.register(report_if_changed, path, stamp(path))

    def report_if_changed(path: str, before: str) -> None:
        if stamp(path) != before:
            report(path, is_written=True)

    lent: list[str] = []
    databases_seen: set[str] = set()
    opening.listen(report, last=True)
    databases.listen(report_database)
    os.rename = opening.Announced(os.rename, report_move)
    os.replace = opening.Announced(os.replace, report_move)


def start_over() -> None:
    """Forget the last job's files, so that the next one in this process reports its own."""
    OPENED.clear()
    FOUND.clear()
    CODE.clear()
    READ.clear()


def take_reads() -> set[str]:
    """Return the files that have been read since the last call."""
    paths = set(READ)
    READ.clear()
    return paths


def real_input_among(paths: set[str], request: Request) -> str | None:
    """Return one of the files that is a real input or its copy, unless it holds the job's text."""
    if not paths or not request.text:
        return None
    real = {contents(path) for path in request.input_paths} - {b""}
    longest = max(map(len, real), default=0)
    found = {path: data for path in paths if (data := contents(path, longest + 1)) in real}
    words = request.text.split()
    for data in found.values():
        text = data.decode("utf-16" if is_utf16(data) else "utf-8-sig", "replace")
        if text.split() == words:  # whatever its line ends
            return None
    return min(found, default=None)


def ignores_argument(function: Any) -> bool:
    """Tell whether a function never reads its first argument, or replaces it before it does."""
    with without_users_folders():
        import dis

    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not isinstance(function, FunctionType):
        return False
    code = function.__code__
    if not code.co_argcount:
        return not takes_data(function)
    name = code.co_varnames[0]
    if name in code.co_cellvars:  # an inner function uses it
        return False
    for instruction in dis.get_instructions(code):
        # Some instructions do the work of two, such as STORE_FAST_LOAD_FAST, with a name for each.
        actions = [word for word in instruction.opname.split("_") if word in ("LOAD", "STORE")]
        names = instruction.argval
        if not isinstance(names, tuple):
            names = (names,)
        if "FAST" in instruction.opname and name in names and actions:
            action: str = actions[names.index(name)]
            return action == "STORE"
    return True
