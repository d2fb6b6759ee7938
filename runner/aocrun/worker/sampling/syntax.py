"""Answers questions about a running solution's source. Once loaded, it imports nothing."""

from __future__ import annotations

import ast
import warnings
from functools import cache
from io import FileIO
from typing import Any

from aocrun.common.utf16 import compilable

ast.unparse(ast.Constant(0))  # from Python 3.14, the first call imports a module


@cache
def nodes_of(path: str) -> list[Any]:
    """List a file's statements and expressions, each before those inside it."""
    try:
        with FileIO(path) as file:  # `open` may be watched, and `linecache` imports `token`
            source = file.readall()
    except OSError:
        return []
    with warnings.catch_warnings():  # the user has seen them
        warnings.simplefilter("ignore")
        tree = ast.parse(compilable(source))
    return [node for node in ast.walk(tree) if isinstance(node, (ast.stmt, ast.expr))]


@cache
def nodes_around(path: str, line: int, function: str) -> list[Any]:
    """List the nodes that enclose a line, from its function or its top-level statement inwards."""
    enclosing: list[Any] = []
    for node in nodes_of(path):
        if not node.lineno <= line <= node.end_lineno:
            continue
        if getattr(node, "name", "") == function:
            enclosing.clear()
        enclosing.append(node)
    return enclosing


@cache
def nodes_by_name(tree: ast.AST) -> dict[str, Any]:
    """Map each name in a tree to a node of it. Those that are counted up come first."""
    nodes = list(ast.walk(tree))
    stepped = [node.target for node in nodes if isinstance(node, (ast.AugAssign, ast.For))]
    return {dotted_name(node): node for node in stepped + nodes if dotted_name(node)}


def dotted_name(node: ast.AST) -> str:
    """Return a name such as `n` or `self.seen`, and nothing for any other expression."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        owner = dotted_name(node.value)
        return f"{owner}.{node.attr}" if owner else ""
    return ""


def called_name(node: ast.AST) -> str:
    """Return the last name of the function that a node calls, such as `items`; or nothing."""
    if not isinstance(node, ast.Call):
        return ""
    if isinstance(node.func, ast.Name):
        return node.func.id
    return node.func.attr if isinstance(node.func, ast.Attribute) else ""


def arguments_of(node: ast.AST) -> list[Any]:
    return node.args if isinstance(node, ast.Call) else []


def is_loop(node: ast.AST) -> bool:
    return isinstance(node, (ast.For, ast.While))


def generators_of(node: ast.AST) -> list[ast.comprehension]:
    """List the `for` clauses of a comprehension. Any other node has none."""
    return getattr(node, "generators", [])
