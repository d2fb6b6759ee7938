"""Finds the values that a file's statements show, and the label that each stands under."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from aocrun.adoption.trees.literals import only_formats
from aocrun.adoption.trees.syntax import inside, inside_all, name_of, strings_in
from aocrun.adoption.trees.usage import Usage
from aocrun.common.names import labels_in


def pieces_of(call: ast.Call) -> list[ast.expr]:
    """Return the literals and the computed values that a call is given to show, in order."""

    def pieces(node: ast.AST) -> Iterator[ast.expr]:
        if isinstance(node, ast.FormattedValue):
            yield node.value
        elif only_formats(node):
            for child in ast.iter_child_nodes(node):
                yield from pieces(child)
        elif isinstance(node, ast.expr) and name_of(node) not in ("str", "format"):
            yield node

    return [piece for argument in call.args for piece in pieces(argument)]


def is_computed(piece: ast.expr) -> bool:
    return not isinstance(piece, ast.Constant)


def parts_labelled_otherwise(usage: Usage) -> set[int]:
    """Return the parts whose labels never lead to their function's value, or once to no part's."""
    holders = {part: holders_of(part, usage) for part in set(usage.part_by_name.values())}
    labelled = set()
    own_value_shown = set()
    attempted_anew = set()
    for (part, _), values in values_by_label(usage).items():
        names = set(map(name_of, inside_all(values)))
        sources = [source for source in holders if names & holders[source]]
        labelled.add(part)
        if part in sources:
            own_value_shown.add(part)
        if not sources:
            attempted_anew.add(part)
    return (labelled - own_value_shown) | attempted_anew


def values_by_label(usage: Usage) -> dict[tuple[int, ast.Expr], list[ast.expr]]:
    """Return by part and statement what follows a label. One with no value heads the next."""
    statements = [node for node in usage.nodes if isinstance(node, ast.Expr)]
    statements.sort(key=lambda node: (node.lineno, node.col_offset))
    values = defaultdict(list)
    part = None
    for statement in statements:
        if not isinstance(statement.value, ast.Call) or statement.lineno in usage.example_lines:
            continue
        is_a_parts_call = name_of(statement.value) in usage.part_by_name
        pieces = [statement.value] if is_a_parts_call else pieces_of(statement.value)
        for piece in pieces:
            for text in strings_in([piece]):
                part = [part, *labels_in(f"{text} 0")][-1]  # some labels need an answer after them
            if part and is_computed(piece):
                values[part, statement].append(piece)
        if any(map(is_computed, pieces)):
            part = None
    return values


def holders_of(part: int, usage: Usage) -> set[str]:
    """Return the names of a part's function, and of what keeps or returns its value."""
    holders = {name for name, number in usage.part_by_name.items() if number == part}
    flows = [flow for node in usage.nodes for flow in flows_in(node)]
    while True:
        more = {name for name, value in flows if holders & set(map(name_of, inside(value)))}
        if more <= holders:
            return holders
        holders |= more


def flows_in(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Yield each name that the node gives a value to, or that returns one, with that value."""
    if isinstance(node, ast.FunctionDef):
        for inner in inside(node):
            if isinstance(inner, (ast.Return, ast.Yield)) and inner.value:
                yield node.name, inner.value
    elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        targets = target.elts if isinstance(target, ast.Tuple) else [target]
        values = [node.value] * len(targets)
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            values = node.value.elts
        for name, value in zip(map(name_of, targets), values, strict=False):
            if name:
                yield name, value
