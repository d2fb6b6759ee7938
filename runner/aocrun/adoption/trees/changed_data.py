"""Finds the parts that change, in place, a variable that the file gives them."""

import ast
import re

from aocrun.adoption.trees.syntax import calls_in, inside, name_of, owner_of, parameter_names
from aocrun.adoption.trees.usage import Usage, functions_named

CHANGING_METHOD = (
    r"sort|reverse|rotate|insert|remove|discard|clear|add|setdefault|fill"
    r"|(append|extend|pop)(left)?|popitem|\w*update"
)
CHANGING_FUNCTION = r"heap(ify|push|pop|replace|pushpop)|shuffle|insort\w*|next"


def parts_that_change_data(usage: Usage) -> set[int]:
    """Return the parts whose code shows that a later call would get other data than they did."""
    parts = set()
    for use in usage.real_uses:
        call = usage.call_of(use)
        if call is None:
            continue
        variables = {argument.id for argument in call.args if isinstance(argument, ast.Name)}
        if call_changes(call, variables, usage.tree, within=()):
            parts.add(usage.part_of(use))
    return parts


def call_changes(
    call: ast.Call, names: set[str], tree: ast.Module, within: tuple[str, ...]
) -> bool:
    """Return whether the call changes one of the variables, itself or by the file's functions."""
    name = name_of(call)
    if re.fullmatch(CHANGING_METHOD, name) and variable_behind(owner_of(call)) in names:
        return True
    is_given = [variable_behind(argument) in names for argument in call.args]
    if not any(is_given) or name in within:
        return False
    if re.fullmatch(CHANGING_FUNCTION, name):
        return is_given[0]
    for function in functions_named(tree, [name]):
        pairs = zip(parameter_names(function), is_given, strict=False)
        shared = {parameter for parameter, given in pairs if given}
        if body_changes(function, shared, tree, (*within, name)):
            return True
    return False


def body_changes(
    function: ast.FunctionDef, names: set[str], tree: ast.Module, within: tuple[str, ...]
) -> bool:
    """Read the function from the top, and keep `names` to the variables that share the data."""
    for statement in function.body:
        for node in inside(statement):
            if isinstance(node, ast.For) and variable_behind(node.iter) in names:
                names.add(name_of(node.target))
            if isinstance(node, ast.Assign) and variable_behind(node.value) in names:
                names.update(target.id for target in node.targets if isinstance(target, ast.Name))
        names.discard("")
        if any(writes_into(node) in names for node in inside(statement)):
            return True
        if any(call_changes(call, names, tree, within) for call in calls_in(statement)):
            return True
        if isinstance(statement, ast.Assign) and variable_behind(statement.value) not in names:
            names -= set(map(name_of, statement.targets))  # as after `grid = deepcopy(grid)`
    return False


def writes_into(node: ast.AST) -> str:
    """Return the `a` of a target such as `a[i]` or `a.b`, and else an empty string."""
    if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
        return variable_behind(node.value)
    return ""


def variable_behind(node: ast.AST | None) -> str:
    """Return the `a` of `a`, `a[i]` or `a.b`. A copy such as `a[:]` gives an empty string."""
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return ""
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
