"""Tells a file that code has made from data that the user wrote."""

import ast
import os
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.names import has_name
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.quotes import SHORTEST_QUOTE, has_inside
from aocrun.workspace.saved_values import is_dump

WRITE_THEIR_OWNER = ("write_text", "write_bytes")
WRITE_THEIR_ARGUMENT = ("savetxt", "tofile", "to_csv", "to_json")


def is_made_by_code(path: str, code: Iterable[str], real_input: str) -> bool:
    """Say whether the file is a dump, is written by this code, or has the input in another form."""
    if is_dump(path):
        return True
    if (text_if_input(Path(path)) or "").strip() == real_input.strip():
        return False  # no edit changes what belongs in a copy
    if any(writes(source, path) for source in code if source.endswith(".py")):
        return True
    return len(real_input) >= SHORTEST_QUOTE and has_inside(Path(path), [real_input])


def writes(source: str, path: str) -> bool:
    """Say whether the file's name stands in a write, itself or by a variable."""
    text = source_of(Path(source))
    tree = tree_of(text) if os.path.basename(path) in text else None
    if tree is None:
        return False
    variables = variables_naming(path, tree)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    targets = [target for call in calls for target in targets_of(call)]
    return any(names_file(target, path, variables) for target in targets)


def variables_naming(path: str, tree: ast.AST) -> set[str]:
    """Return the variables that are set from the file's name, even by way of another."""
    variables: set[str] = set()
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Assign, ast.AnnAssign)) or node.value is None:
            continue
        if names_file(node.value, path, variables):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            variables.update(map(ast.unparse, targets))
    return variables


def names_file(node: ast.AST, path: str, variables: set[str]) -> bool:
    names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return bool(names & variables) or has_name(ast.unparse(node).encode(), path)


def targets_of(call: ast.Call) -> list[ast.expr]:
    """Return the expressions that may name a file which the call writes."""
    owners = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
    if name in WRITE_THEIR_OWNER:
        return owners
    if name in WRITE_THEIR_ARGUMENT:
        return call.args[:1]
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if name == "open" and any(map(is_a_writing_mode, arguments)):
        return [*owners, *call.args[:1]]
    return []


def is_a_writing_mode(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and str(node.value).strip("bt+") in ("w", "a", "x")
