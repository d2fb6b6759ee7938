"""Finds the statements with which a file tries itself on an example, so that they give no answer.

A function named like `test_part1` or `run_examples` is one. So is an expression, an assertion, or
an assignment that uses a part, if it passes on no other variable than an example's and:

1. passes a string of three lines or more; or
2. is an assertion that passes only literals; or
3. uses a variable that only ever holds an example; or
4. passes the name of an example's file, and of no other data file.
"""

import ast
import os
import re
from collections import defaultdict
from collections.abc import Container

from aocrun.adoption.trees.reads import LONGEST_PATH, names_an_example
from aocrun.adoption.trees.syntax import (
    calls_in,
    inside,
    inside_all,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.common.names import DATA_FILE, EXAMPLE

TEST_FUNCTION = re.compile(r"_?(run_)?(tests?|examples?)(_|$|[0-9])")
LONGEST_WORD = 99  # only so much of a string is searched for a word such as "example"


class SelfTestFinder:
    """Looks through `nodes`, which are those of a file that lie outside its parts."""

    def __init__(
        self, nodes: list[ast.AST], parents: dict[ast.AST, ast.AST], part_names: Container[str]
    ) -> None:
        self.nodes = nodes
        self.parents = parents
        self.part_names = part_names
        self.example_variables: set[str] = set()
        if speaks_of_examples(nodes):  # most files do not, which spares the search
            self.collect_example_variables()

    def tests(self) -> list[ast.stmt]:
        """Return the statements that work on an example."""
        return [node for node in self.nodes if isinstance(node, ast.stmt) and self.is_test(node)]

    def is_test(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.FunctionDef):
            return TEST_FUNCTION.match(statement.name) is not None
        if isinstance(statement, ast.Assign):
            return names_a_part(statement, self.part_names) and self.works_on_example(statement)
        if isinstance(statement, (ast.Expr, ast.Assert)):
            return self.works_on_example(statement)
        return False

    def sets_an_example(self, statement: ast.stmt) -> bool:
        """Return whether the statement sets variables, and only those that hold examples."""
        variables = names_in(statement, ast.Store) if isinstance(statement, ast.Assign) else set()
        return bool(variables) and variables <= self.example_variables

    def works_on_example(self, node: ast.AST) -> bool:
        """Return whether all the data that the node passes to functions is an example's."""
        if any(isinstance(inner, ast.IfExp) for inner in inside(node)):
            return False  # as in `EXAMPLE if testing else real`
        calls = calls_in(node)
        other_variables = variables_passed(calls) - self.example_variables
        objects_called = {name_of(owner_of(call)) for call in calls}
        if other_variables - objects_called:
            return False

        data = [argument for call in calls if name_of(call) != "print" for argument in call.args]
        if any(text.strip().count("\n") > 1 for text in strings_in(data)):
            return True
        only_literals = all(isinstance(argument, (ast.Constant, ast.List)) for argument in data)
        if isinstance(node, ast.Assert) and data and only_literals and not other_variables:
            return True
        if self.example_variables & names_in(node):
            return True
        files = [text for text in strings_in(inside_all(data)) if is_data_file(text)]
        return any(map(names_an_example, data)) and all(map(EXAMPLE.search, files))

    def collect_example_variables(self) -> None:
        """Record the variables that only ever hold an example, or something made from one."""
        values_by_name = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                values_by_name[node.id].append(self.value_assigned(node))
        for name, values in values_by_name.items():
            if all(self.is_example_value(name, value) for value in values):
                self.example_variables.add(name)

    def value_assigned(self, target: ast.Name) -> ast.expr | None:
        """Return the expression that the variable is set from, or None if that is not plain."""
        assignment = self.parents[target]
        if isinstance(assignment, ast.Tuple):
            targets = assignment.elts
            assignment = self.parents[assignment]
            values = getattr(assignment, "value", None)
            if isinstance(values, ast.Tuple) and len(values.elts) == len(targets):
                return values.elts[targets.index(target)]
        if isinstance(assignment, ast.AugAssign):
            return None
        if isinstance(assignment, ast.withitem):
            return assignment.context_expr
        return getattr(assignment, "value", None)

    def is_example_value(self, name: str, value: ast.expr | None) -> bool:
        if value is None:
            return False
        return self.works_on_example(value) or is_written_out_example(name, value)


def speaks_of_examples(nodes: list[ast.AST]) -> bool:
    """Return whether a variable or a string has a word such as "example" or "test" in it."""
    words = [node.id for node in nodes if isinstance(node, ast.Name)] + strings_in(nodes)
    return EXAMPLE.search(" ".join(word[:LONGEST_WORD] for word in words)) is not None


def is_data_file(text: str) -> bool:
    """Return whether it is a data file's whole name, and no piece such as "input" or ".txt"."""
    return bool(os.path.splitext(text)[1] and DATA_FILE.fullmatch(text[:LONGEST_PATH]))


def names_a_part(node: ast.AST, part_names: Container[str]) -> bool:
    """Return whether a part is named at or below the node."""
    return any(name_of(inner) in part_names for inner in inside(node))


def variables_passed(calls: list[ast.Call]) -> set[str]:
    """Return the variables in the calls' positional arguments, other than the functions called."""
    arguments = [argument for call in calls for argument in call.args]
    variables = {node.id for node in inside_all(arguments) if isinstance(node, ast.Name)}
    functions = {call.func.id for call in calls if isinstance(call.func, ast.Name)}
    return variables - functions


def is_written_out_example(name: str, value: ast.expr) -> bool:
    """Return whether `name = value` writes data into the code, under an example's name."""
    if not EXAMPLE.search(name):
        return False
    if names_in(value) - {"dedent"}:
        return False
    if any(name_of(node).startswith(("open", "read")) for node in inside(value)):
        return False
    if isinstance(value, ast.List) and value.elts:
        return True
    return any(len(text) > 2 for text in strings_in(inside(value)))
