"""Tells from the user's source whether a line has a way on, should a file be missing."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import lru_cache

from aocrun.common.binaries import contents
from aocrun.common.guards import EXITS, name_called

LACKS = {"FileNotFoundError", "OSError", "IOError", "Exception", "BaseException"}


def insists(source: str, line: int) -> bool:
    """Tell whether a look on this line only serves to stop the program if the file is missing."""
    for node in statements_at(contents(source), line):
        if isinstance(node, ast.Assert):
            return True
        if isinstance(node, ast.If) and spans([node.test], line):
            is_negated = isinstance(node.test, ast.UnaryOp)
            return gives_up(node.body if is_negated else node.orelse)
    return False


def catches_a_lack(source: str, line: int) -> bool:
    """Tell whether the program goes on if this line fails for want of a file."""
    for node in statements_at(contents(source), line):
        if isinstance(node, ast.Try) and spans(node.body, line):
            handlers = [handler for handler in node.handlers if not gives_up(handler.body)]
            if any(handler.type is None or names_a_lack(handler.type) for handler in handlers):
                return True
        if isinstance(node, ast.With) and any(map(names_a_lack, node.items)):
            return True
    return False


@lru_cache(256)
def statements_at(text: bytes, line: int) -> list[ast.stmt]:
    try:
        nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError):
        return []
    return [node for node in nodes if isinstance(node, ast.stmt) and spans([node], line)]


def spans(nodes: Sequence[ast.stmt | ast.expr], line: int) -> bool:
    return nodes[0].lineno <= line <= (nodes[-1].end_lineno or 0)


def names_a_lack(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Name) and node.id in LACKS for node in ast.walk(tree))


def gives_up(block: list[ast.stmt]) -> bool:
    """Tell whether the block raises or exits, after a message at most."""
    if not block or not all(calls(node, ["print"]) for node in block[:-1]):
        return False
    return isinstance(block[-1], ast.Raise) or calls(block[-1], EXITS)


def calls(statement: ast.stmt, names: Sequence[str]) -> bool:
    """Tell whether the statement's value is a call of a function with one of these names."""
    value = getattr(statement, "value", None)
    return value is not None and name_called(value) in names
