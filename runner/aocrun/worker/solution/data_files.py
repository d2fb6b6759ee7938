"""Tells the runner where a job gets its data.

A file that it opens may be a copy of the real input, which git must ignore. And if it also leaves
its argument unused, its answer may be for another input.
"""

from __future__ import annotations

import os
from types import FunctionType
from typing import Any

from aocrun.common.paths import is_editable
from aocrun.common.protocol import Send
from aocrun.worker.solution import opening
from aocrun.worker.solution.contract import takes_data
from aocrun.worker.solution.own_imports import without_users_folders

MOST_FILES = 20
OPENED: dict[str, bool] = {}  # by path, whether it is written
FOUND: list[str] = []  # those that were there, and that the job began by reading


def report_data_files(send: Send) -> None:
    """From here on, report the user's files that the job opens."""

    def report(name: str, is_written: bool) -> None:
        if len(OPENED) >= MOST_FILES or name.endswith((".py", ".pyc")):
            return
        path = os.path.abspath(name)
        is_news = path not in OPENED or (is_written and not OPENED[path])
        if is_news and is_editable(path):
            if not is_written and os.path.isfile(path):
                FOUND.append(path)
            OPENED[path] = is_written
            send({"data_files": list(OPENED.items()), "found_files": FOUND})

    opening.listen(report, last=True)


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
