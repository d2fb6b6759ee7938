"""Lets a worker boot, and load the solution's libraries, while the runner still imports typer."""

import os
from contextlib import ExitStack, suppress

from aocrun.engine.stock import early_worker
from aocrun.workspace.root import find_workspace

PLAIN_FLAGS = {"--real", "--last", "--json"}
FEW_FILES = 8


def head_start(command: str, arguments: list[str], unused: ExitStack) -> None:
    """A wrong guess costs only an idle worker, and whatever fails here the command meets again."""
    words = [word for word in arguments if word not in PLAIN_FLAGS]
    if {"-h", "--help"} & set(words):
        return
    with suppress(Exception):
        workspace = find_workspace()
        prepare = unused.enter_context(early_worker(workspace.python()))
        last = "--last" in arguments
        if command == "watch" or workspace.settings.adopted or any(w[:1] == "-" for w in words):
            return
        if words or last or len(os.listdir(workspace.root / "solutions")) <= FEW_FILES:
            from aocrun.puzzles.catalog import Catalog

            [solution] = Catalog(workspace).select(words, last=last).solutions
            prepare(solution, "exact" if command == "run" else "warm")
