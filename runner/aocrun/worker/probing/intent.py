"""Finds the code that plainly means what a probe would see in it, and so needs none:

1. a store or an `add`, if its value or an `if` around it looks at the same container;
2. `len(set(items))`, which counts the distinct ones;
3. a `str(n)` that is only printed or returned.
"""

from __future__ import annotations

import ast


def meant_by_the_code(tree: ast.AST) -> set[ast.AST]:
    """Return the nodes to which a rule of this module's header applies."""
    meant: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.If):
            meant.update(changes_to_what_is_read(node, node.test))
        elif isinstance(node, ast.Assign):
            meant.update(changes_to_what_is_read(node, node.value))
        elif isinstance(node, ast.Return) and name_called(node.value) == "str" and node.value:
            meant.add(node.value)
        elif isinstance(node, ast.Call) and name_called(node) == "len":
            meant.update(argument for argument in node.args if name_called(argument) != "str")
        elif isinstance(node, ast.Call) and name_called(node) == "print":
            for argument in node.args:
                meant.update(spelled_pieces(argument))
    return meant


def changes_to_what_is_read(statement: ast.stmt, reading: ast.expr) -> list[ast.AST]:
    """List the stores and `add`s in the statement whose container the expression mentions."""
    changes: list[ast.AST] = []
    for node in ast.walk(statement):
        container = container_changed(node)
        if container and mentions(reading, container):
            changes.append(node)
    return changes


def container_changed(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
        return node.targets[0].value
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.value if node.func.attr == "add" else None
    return None


def mentions(expression: ast.expr, part: ast.expr) -> bool:
    wanted = ast.dump(part)
    alike = (node for node in ast.walk(expression) if type(node) is type(part))
    return wanted in map(ast.dump, alike)


def spelled_pieces(text: ast.expr) -> list[ast.expr]:
    """List the calls of `str` in a sum of strings."""
    if isinstance(text, ast.BinOp) and isinstance(text.op, ast.Add):
        return spelled_pieces(text.left) + spelled_pieces(text.right)
    return [text] if name_called(text) == "str" else []


def name_called(node: ast.AST | None) -> str | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id
    return None
