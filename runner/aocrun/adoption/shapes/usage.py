"""What a file does with its parts: which call is the real one, and what becomes of its value."""

import ast
import re

from aocrun.adoption.shapes.sources import EXAMPLE, names_an_example
from aocrun.adoption.shapes.steps import Step
from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    Unclear,
    calls_to,
    inside,
    name_of,
    names_in,
    parameters,
    parents_in,
    strings_in,
)

SHOWING = re.compile(r".*(print|submit).*|info|debug|log|echo|write")
WRAPPERS = (ast.FormattedValue, ast.JoinedStr, ast.Tuple, ast.keyword, ast.Yield)
CHANGING = ("sort", "reverse", "append", "extend", "insert", "add", "update", "remove", "pop")


def example_names(steps: list[Step]) -> list[frozenset[str]]:
    """For each step, the variables that then hold an example, or something made from one."""
    found, held = [], frozenset[str]()
    for statement, _ in steps:
        found.append(held)
        if not isinstance(statement, DEFINITIONS):
            bound = names_in(statement, ast.Store)
            held = held | bound if is_example(statement, held) else held - bound
    return found


def is_example(node: ast.AST, held: frozenset[str]) -> bool:
    if any(isinstance(each, (ast.If, ast.IfExp)) and each.orelse for each in inside(node)):
        return False
    written_out = any(text.strip().count("\n") > 1 for text in strings_in(inside(node)))
    named = any(name in held or EXAMPLE.search(name) for name in names_in(node))
    return written_out or named or names_an_example(node)


def real_call(steps: list[Step], name: str) -> tuple[int, ast.Call] | None:
    """The one call of the function that is not on an example, and its step."""
    found = []
    for place, ((statement, _), held) in enumerate(zip(steps, example_names(steps), strict=True)):
        if not isinstance(statement, DEFINITIONS):
            for call in calls_to([name], statement):
                if not is_example(call, held):
                    if hasattr(statement, "body"):
                        raise Unclear
                    found.append((place, call))
    if len(found) > 1:
        raise Unclear
    return found[0] if found else None


def is_shown(value: ast.AST, steps: list[Step], parts: set[str]) -> bool:
    """Whether the value, in the first step, is shown as it is. Unclear if it is worked on."""
    parents = parents_in(steps[0].statement)
    while True:
        parent = parents[value]
        if isinstance(parent, ast.Call) and value is not parent.func:
            if SHOWING.fullmatch(name_of(parent)):
                return True
            if name_of(parent) in parts:
                return False
            if name_of(parent) not in ("str", "int", "format"):
                raise Unclear
        elif isinstance(parent, (ast.Return, ast.Expr)):
            return isinstance(parent, ast.Return) or isinstance(value, ast.Yield)
        elif isinstance(parent, (ast.Assign, ast.AnnAssign)):
            return is_shown_later(parent, value, steps[1:], parts)
        elif not (isinstance(parent, WRAPPERS) or joins_text(parent)):
            raise Unclear
        value = parent


def is_shown_later(store: ast.stmt, value: ast.AST, steps: list[Step], parts: set[str]) -> bool:
    targets = [n for n in inside(store) if isinstance(getattr(n, "ctx", None), ast.Store)]
    if isinstance(targets[0], ast.Attribute):
        return True
    if isinstance(targets[0], (ast.Tuple, ast.List)) and not isinstance(value, ast.Tuple):
        raise Unclear
    names, uses = names_in(store, ast.Store), []
    for place, (statement, _) in enumerate(steps):
        if not isinstance(statement, DEFINITIONS):
            for node in inside(statement):
                if isinstance(node, ast.Name) and node.id in names & names_in(statement):
                    uses.append(
                        isinstance(node.ctx, ast.Load) and is_shown(node, steps[place:], parts)
                    )
            if isinstance(statement, ast.AugAssign) and name_of(statement.target) in names:
                raise Unclear
            names -= names_in(statement, ast.Store)
    return any(uses)


def joins_text(node: ast.AST) -> bool:
    joins = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Mod))
    return joins and any(strings_in(ast.iter_child_nodes(node)))


def only_shows(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Expr):
        return isinstance(statement, ast.Return)
    return isinstance(statement.value, ast.Yield) or bool(
        SHOWING.fullmatch(name_of(statement.value))
    )


def leaves_traces(function: ast.FunctionDef, shares_data: bool) -> bool:
    """Whether it changes a global, or the data that the other part gets next."""
    private = names_in(function, ast.Store)
    if not shares_data:
        private |= {each.arg for each in parameters(function)}
    for node in inside(function):
        if isinstance(node, ast.Global):
            return True
        stores = isinstance(node, (ast.Subscript, ast.Attribute)) and isinstance(
            node.ctx, ast.Store
        )
        if stores or (isinstance(node, ast.Attribute) and node.attr in CHANGING):
            while isinstance(node, (ast.Subscript, ast.Attribute)):
                node = node.value
            if isinstance(node, ast.Name) and node.id not in private:
                return True
    return False
