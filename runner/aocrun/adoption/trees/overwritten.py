"""Finds where a file drops the input that it has read, for a sample that was left in its code.

That is where a run of statements holds all the file's reading, and only passes what it has read
from one variable to the next, until written data takes the place of the last.
"""

import ast
from collections.abc import Iterator

from aocrun.adoption.trees.reach import Reach, is_main_guard
from aocrun.adoption.trees.reads import reads_in
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    calls_in,
    inside,
    name_of,
    names_in,
    prints,
    strings_in,
)

FILLING_METHODS = ("append", "extend", "add", "update", "insert", "setdefault")


def line_that_overwrites(reach: Reach, nodes_run: list[ast.AST]) -> int | None:
    """Return the line that puts written data in the input's place, before anything has used it."""
    functions = [node for node in reach.tree.body if isinstance(node, ast.FunctionDef)]
    for body in [reach.tree.body, *(function.body for function in functions)]:
        steps = list(steps_of(body))
        if not any(map(sets_written_data, steps)):  # which spares most files the search
            continue
        if line := overwriting_line(steps, reach):
            own = set(reach.reached(steps))
            if not takes_input([node for node in nodes_run if node not in own]):
                return line
    return None


def steps_of(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements that run in turn. A `with` gives an assignment for each `as`."""
    for statement in body:
        if isinstance(statement, ast.With):
            for item in statement.items:
                targets = [item.optional_vars] if item.optional_vars else []
                yield ast.Assign(targets, item.context_expr, lineno=statement.lineno)
            yield from steps_of(statement.body)
        elif isinstance(statement, ast.If) and is_main_guard(statement):
            yield from steps_of(statement.body)
        elif not isinstance(statement, DEFINITIONS):
            yield statement


def overwriting_line(steps: list[ast.stmt], reach: Reach) -> int | None:
    holders: set[str] = set()  # the variables with something of the input
    samples: set[str] = set()  # those with written data
    line = None
    for step in steps:
        nodes = reach.reached([step])
        variables = variables_set(step)
        if takes_input(nodes) or holders & set().union(*map(variable_read, nodes)):
            if not variables or leaves_a_trace(step, nodes):
                return None
            holders |= variables
            samples -= variables
        elif variables and (sets_written_data(step) or names_in(step) & samples):
            if holders & variables:
                line = step.lineno
            holders -= variables
            samples |= variables
    return line


def takes_input(nodes: list[ast.AST]) -> bool:
    reads = reads_in(nodes)
    return reads.files or reads.stdin or reads.aocd


def variable_read(node: ast.AST) -> set[str]:
    is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    return {name_of(node)} if is_read else set()


def variables_set(step: ast.stmt) -> set[str]:
    """Return the variables that a plain assignment or an import sets, and none for other steps."""
    if isinstance(step, (ast.Import, ast.ImportFrom)):
        return {alias.asname or alias.name for alias in step.names}
    if isinstance(step, ast.Assign) and not any(map(names_in, step.targets)):
        return set().union(*(names_in(target, ast.Store) for target in step.targets))
    return set()


def leaves_a_trace(step: ast.stmt, nodes: list[ast.AST]) -> bool:
    """Return whether an assignment may show the input, or put it elsewhere too."""
    fills = any(name_of(call) in FILLING_METHODS for call in calls_in(step))
    return fills or prints(nodes) or any(isinstance(node, ast.Global) for node in nodes)


def sets_written_data(step: ast.stmt) -> bool:
    """Return whether the step assigns a text or a list that is spelled out, parsed or not."""
    if not isinstance(step, ast.Assign) or reads_in(inside(step)).anything:
        return False
    nodes = inside(step.value)
    has_a_list = any(isinstance(node, (ast.List, ast.Tuple)) and node.elts for node in nodes)
    return has_a_list or any(len(text.strip()) > 2 for text in strings_in(nodes))
