"""Finds the fixed text that a file's statements may print, which is no result of its work."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from aocrun.adoption.trees.syntax import inside, name_of, strings_in

LONGEST_LITERAL = 500  # a longer one is data


def literals_by_line(tree: ast.Module) -> dict[str, str]:
    """Return the literals given to each call that is a statement, as in `check(total, 60)`."""
    constants = named_constants(tree)
    by_line: dict[str, list[str]] = defaultdict(list)
    for node in inside(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            for argument in node.value.args:
                by_line[str(node.lineno)] += literals_in(argument, constants)
    return {line: " ".join(literals) for line, literals in by_line.items() if literals}


def named_constants(tree: ast.Module) -> dict[str, ast.Constant]:
    """Return the names that the top level sets to a literal, and that nothing else binds."""
    bindings: Counter[str] = Counter()
    for node in inside(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bindings[node.id] += 1
        elif isinstance(node, ast.arg):
            bindings[node.arg] += 1
    constants = {}
    for node in tree.body:
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
            target = node.targets[0]
            if isinstance(target, ast.Name) and bindings[target.id] == 1:
                constants[target.id] = node.value
    return constants


def literals_in(node: ast.AST, constants: dict[str, ast.Constant]) -> Iterator[str]:
    """Yield the literals that an expression shows as they are, and none that it calculates with."""
    if isinstance(node, ast.Name):
        node = constants.get(node.id, node)
    if isinstance(node, ast.Constant):
        is_small_number = isinstance(node.value, int) and node.value.bit_length() < LONGEST_LITERAL
        if is_small_number or (isinstance(node.value, str) and len(node.value) < LONGEST_LITERAL):
            yield str(node.value)
    elif only_formats(node):
        for child in ast.iter_child_nodes(node):
            yield from literals_in(child, constants)


def only_formats(node: ast.AST) -> bool:
    """Return whether the node only makes a text of its pieces."""
    if isinstance(node, ast.BinOp):
        return bool(strings_in(inside(node)))
    if isinstance(node, (ast.Call, ast.Attribute)):
        return name_of(node) in ("format", "str")
    return isinstance(node, (ast.JoinedStr, ast.FormattedValue, ast.Tuple))
