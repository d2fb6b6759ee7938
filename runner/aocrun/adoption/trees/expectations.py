"""Finds the assertions that are about the real input: those that compare with a literal.

Zero, None and the like do not count, since `assert len(queue) == 0` holds for any input. Nor does
an assertion that the input cannot reach.
"""

import ast
import re

from aocrun.adoption.trees.checks import only_asserts, scope_of
from aocrun.adoption.trees.closed import ClosedCode
from aocrun.adoption.trees.syntax import inside, inside_all, name_of, names_in
from aocrun.adoption.trees.usage import Usage, functions_named
from aocrun.common.programs import Check

ASSERTING_HELPER = r"(?i)assert|check|verify|expect"
LITERAL_SYNTAX = (ast.Tuple, ast.List, ast.Set, ast.UnaryOp, ast.BinOp, ast.Subscript)


def find_expectations(
    usage: Usage, checks: list[Check], answers: list[ast.expr]
) -> list[list[int]]:
    """Return the line and the column of each statement that only the real input must pass."""
    statements = [node for node in inside(usage.tree) if may_assert(node, usage)]
    if not statements:
        return []
    places_of_checks = [[check["line"], check["column"]] for check in checks]
    # Any other function may assert for a caller that catches the error.
    scopes = [usage.tree, *(scope_of(answer, usage) for answer in answers)]
    parts = functions_named(usage.tree, usage.part_by_name)
    scopes += [part for part in parts if not part.decorator_list]  # numba could not compile it
    literals = Literals(usage.tree)
    closed = ClosedCode(usage)

    places = []
    for statement in statements:
        assert isinstance(statement, ast.stmt)
        if statement in usage.test_nodes or not literals.are_expected_by(statement):
            continue
        if closed.holds(statement):
            continue
        place = [statement.lineno, statement.col_offset]
        is_on_the_way = scope_of(statement, usage) in scopes and usage.runs_once(statement)
        if place in places_of_checks or (is_on_the_way and not is_tried(statement, usage)):
            places.append(place)
    return places


def may_assert(node: ast.AST, usage: Usage) -> bool:
    if isinstance(node, ast.Expr) and re.match(ASSERTING_HELPER, name_of(node.value)):
        return isinstance(node.value, ast.Call)
    if isinstance(node, ast.Expr) and name_of(node.value) in usage.part_by_name:
        return False
    return isinstance(node, ast.stmt) and only_asserts(node, usage)


def is_tried(node: ast.AST, usage: Usage) -> bool:
    """Return whether it stands in a `try`, where its failure may steer the code."""
    while node in usage.parents:
        node = usage.parents[node]
        if isinstance(node, ast.Try):
            return True
    return False


class Literals:
    """Knows a file's literals, also those that it keeps under a name that is bound once."""

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.names: set[str] = set()
        for node in tree.body:
            if isinstance(node, ast.Assign) and self.is_literal(node.value):
                self.names |= names_in(node, ast.Store)
        stored = [
            node.id
            for node in inside(tree)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        self.names = {name for name in self.names if stored.count(name) == 1}

    def are_expected_by(self, statement: ast.stmt) -> bool:
        """Return whether it compares with a literal, or hands one to code that asserts."""
        nodes = inside(statement)
        operands: list[ast.AST] = []
        if isinstance(statement, ast.For) and isinstance(statement.iter, (ast.List, ast.Tuple)):
            for row in statement.iter.elts:
                operands += getattr(row, "elts", [])
        elif isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            operands += statement.value.args
            nodes = inside_all(functions_named(self.tree, [name_of(statement.value)]))
        for node in nodes:
            if isinstance(node, ast.Assert):
                operands += operands_of(node.test)
        return any(map(self.is_literal, operands))

    def is_literal(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Constant):
            return bool(node.value) and node.value is not True
        if isinstance(node, ast.Name):
            return node.id in self.names
        if isinstance(node, ast.Dict):
            return any(map(self.is_literal, node.values))
        if not isinstance(node, LITERAL_SYNTAX) or names_in(node) - self.names:
            return False
        return any(map(self.is_literal, ast.iter_child_nodes(node)))


def operands_of(test: ast.expr) -> list[ast.expr]:
    """Return what a condition compares, also behind `not`, `and` and `or`."""
    if isinstance(test, ast.BoolOp):
        return [operand for value in test.values for operand in operands_of(value)]
    if isinstance(test, ast.UnaryOp):
        return operands_of(test.operand)
    if isinstance(test, ast.Compare):
        return [test.left, *test.comparators]
    return []
