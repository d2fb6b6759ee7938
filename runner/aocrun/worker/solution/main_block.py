"""Runs the statements of a module's main block that the runner has chosen: its own tests."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from types import ModuleType

from aocrun.common.guards import Guards
from aocrun.common.programs import PART_BY_NAME
from aocrun.common.protocol import Done, Request
from aocrun.worker.solution import failure, loader
from aocrun.worker.solution.own_imports import without_users_folders


def run_tests(module: ModuleType, places: Sequence[Sequence[int]], request: Request) -> Done:
    """Run the statement at each line and column, and return the first failure, if any."""
    tree = ast.parse(loader.source_of(request.path), request.path)
    Guards(tree, PART_BY_NAME).make_assertions()
    steps = [step for block in tree.body if isinstance(block, ast.If) for step in block.body]
    by_place = {(step.lineno, step.col_offset): step for step in steps}
    for line, column in places:
        if (line, column) not in by_place:
            raise failure.ContractError("The file changed while aoc was at work. Run it again.")
        code = loader.compile_source(ast.Module([by_place[line, column]], []), request.path)
        try:
            exec(code, vars(module))
        except Exception as error:
            with without_users_folders():
                reply = failure.as_reply(error, request)
            heading = f"Its own test on line {line} failed. Mend the code or the test."
            return {**reply, "error": f"{heading}\n{reply['error']}"}
    return {}
