"""Hears of an error that a solution catches only to show it. `handlers.py` finds those places."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from aocrun.common.programs import PART_BY_NAME
from aocrun.worker.solution.own_imports import without_users_folders
from aocrun.worker.solution.thread_failures import LISTENING, SHOWN

HOOK = "__aoc_shown__"  # its name among the file's globals
SIGNS = ("print_exc", "format_exc", "exception", "Exception as")


def may_show_a_crash(source: bytes | str) -> bool:
    """Tell by its text whether a file is worth the search."""
    text = source if isinstance(source, str) else source.decode("latin-1")
    return any(words in text for words in SIGNS)


def watched(source: bytes | str, module: ModuleType) -> Any:
    """Return what to compile for a module: its source, or a tree in which the handlers report."""
    if not may_show_a_crash(source):
        return source
    with without_users_folders():
        import ast

        from aocrun.worker.solution.handlers import watch_handlers

    tree = ast.parse(source, str(module.__file__))
    if not watch_handlers(tree, PART_BY_NAME, HOOK):
        return source
    vars(module)[HOOK] = tell_listeners
    return tree


def tell_listeners() -> None:
    error = sys.exc_info()[1]
    if isinstance(error, Exception):
        for listener in LISTENING:
            listener.hear(error, SHOWN)
