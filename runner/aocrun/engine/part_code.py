"""Tells an edit that may be to a part from one that is only to the parts after it."""

import ast

from aocrun.common.binaries import contents
from aocrun.core.model import PARTS
from aocrun.files.text import fingerprint

MAIN_GUARD = "__name__ == '__main__'"


def code_of_part(path: str, part: int) -> str | None:
    """Return a fingerprint of a module, less the later parts and the functions only they name."""
    try:
        statements = [each for each in ast.parse(contents(path)).body if not is_main_guard(each)]
        later_names = tuple(f"part{later}" for later in PARTS if later > part)
        later = [each for each in statements if name_of(each).startswith(later_names)]
        for_later = reached(later, statements)
        kept = reached([each for each in statements if each not in for_later], statements)
        return fingerprint(ascii([ast.dump(each) for each in statements if each in kept]))
    except (SyntaxError, ValueError, RecursionError):  # the user's Python may be a newer one
        return None


def is_main_guard(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or statement.orelse:
        return False
    return ast.unparse(statement.test) == MAIN_GUARD


def name_of(statement: ast.stmt) -> str:
    return statement.name if isinstance(statement, ast.FunctionDef | ast.ClassDef) else ""


def reached(first: list[ast.stmt], statements: list[ast.stmt]) -> set[ast.stmt]:
    """Return the first statements, and the definitions that they name, however indirectly."""
    found = set(first)
    waiting = list(first)
    while waiting:
        names = {node.id for node in ast.walk(waiting.pop()) if isinstance(node, ast.Name)}
        more = {each for each in statements if name_of(each) in names} - found
        found |= more
        waiting += more
    return found
