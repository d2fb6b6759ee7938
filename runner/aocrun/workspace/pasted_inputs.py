"""Tells whether code has a literal that is too long for an example.

In a site's day that reads no input or has none, that is the input, although no file has its text.
"""

from pathlib import Path

from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE

PASTED = "pasted"  # in the memo of holders, where a known input has its fingerprint


def has_pasted_input(path: Path) -> bool:
    if path.suffix in ("", ".py"):
        return may_have_long_literal(source_of(path))
    return shows_long_literal(path)


def shows_long_literal(path: Path) -> bool:
    """Judge any language by its quotes. That is quick, and needs no code that can be parsed."""
    from aocrun.workspace.literals import has_literal_over

    return has_literal_over(LONGEST_EXAMPLE, source_of(path), path.suffix)


def may_have_long_literal(source: str) -> bool:
    """Python that cannot be parsed may, since an edit that is under way must not free the file."""
    import ast

    if len(source) <= LONGEST_EXAMPLE:
        return False
    tree = tree_of(source)
    if tree is None:
        return True
    containers = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp)
    nodes = list(ast.walk(tree))
    remarks = {node.value for node in nodes if isinstance(node, ast.Expr)}  # such as docstrings
    lengths: dict[ast.AST, int] = {}
    for node in reversed(nodes):  # so each comes after its items
        if isinstance(node, ast.Constant) and node not in remarks:
            lengths[node] = length_of(node.value)
        elif isinstance(node, containers):
            items = [item for item in ast.iter_child_nodes(node) if item in lengths]
            lengths[node] = sum(lengths[item] + 1 for item in items)
    return max(lengths.values(), default=0) > LONGEST_EXAMPLE


def length_of(value: object) -> int:
    if isinstance(value, int):  # Python refuses to spell a very long one
        return value.bit_length() * 3 // 10 + 1
    return len(str(value))
