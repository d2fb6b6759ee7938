"""Reads from a solution's source whether it calls its `parse` by itself."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from aocrun.common.utf16 import compilable

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def reaches_parse(path: str, starts: Iterable[str]) -> bool:
    """Tell whether the top level, or a function named in `starts`, leads to the name `parse`."""
    with open(path, "rb") as file:
        tree = ast.parse(compilable(file.read()), path)

    reached = set(starts)
    definitions = {}
    for statement in tree.body:
        if isinstance(statement, DEFINITIONS):
            definitions[statement.name] = statement
        elif isinstance(statement, ast.If) and "__name__" in names_in([statement.test]):
            reached |= names_in(statement.orelse)  # its body runs only in a script
        else:
            reached |= names_in([statement])

    while pending := reached.intersection(definitions):
        reached |= names_in([definitions.pop(name) for name in pending])
    return "parse" in reached


def names_in(trees: Iterable[ast.AST]) -> set[str]:
    """Return the names that this code reads."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}
