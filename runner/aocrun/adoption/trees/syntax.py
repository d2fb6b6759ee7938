"""Answers small questions about a syntax tree. Trees are shared, so none is changed in place."""

import ast
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PRINTS = ("print", "echo", "secho", "cprint", "rprint")  # also click's, termcolor's and rich's
PRINTING_NAMES = (*PRINTS, "pprint", "stdout")


@lru_cache(maxsize=1024)  # the same nodes are asked for often
def inside(node: ast.AST) -> list[ast.AST]:
    """Return the node and all nodes below it, each parent before its children."""
    nodes = [node]
    for parent in nodes:  # the list grows while it is walked
        for field in parent._fields:
            value = getattr(parent, field, None)
            if type(value) is list:
                nodes += [child for child in value if isinstance(child, ast.AST)]
            elif isinstance(value, ast.AST) and field != "ctx":
                nodes.append(value)
    return nodes


def inside_all(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """Return the nodes and all nodes below them."""
    return list(chain.from_iterable(map(inside, nodes)))


def calls_in(node: ast.AST) -> list[ast.Call]:
    """Return the calls at or below the node."""
    return [call for call in inside(node) if isinstance(call, ast.Call)]


def name_of(node: ast.AST | None) -> str:
    """Return the `a` of `a`, `b.a` or `b.a()`, and an empty string for any other node."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Name):
        return node.id
    return ""


def owner_of(node: ast.AST) -> ast.expr | None:
    """Return the `b` of `b.a()`, or None for any other node."""
    if isinstance(node, ast.Call):
        return getattr(node.func, "value", None)
    return None


def is_variable(node: ast.AST | None, name: str) -> bool:
    """Return whether the node is just the variable of that name."""
    return isinstance(node, ast.Name) and node.id == name


def names_in(node: ast.AST, context: type = ast.Load) -> set[str]:
    """Return the variables that the node reads, or with `ast.Store` those that it assigns."""
    return {
        name.id
        for name in inside(node)
        if isinstance(name, ast.Name) and isinstance(name.ctx, context)
    }


def strings_in(nodes: Iterable[ast.AST]) -> list[str]:
    """Return the values of those nodes that are string literals. It does not look below them."""
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]


def prints(nodes: Iterable[ast.AST]) -> bool:
    """Return whether one of the nodes names a way to print."""
    for node in nodes:
        if isinstance(node, (ast.Name, ast.Attribute)) and name_of(node) in PRINTING_NAMES:
            return True
    return False


def line_span(node: ast.expr | ast.stmt) -> range:
    """Return the numbers of the lines that the node stands on."""
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def parameters(function: ast.FunctionDef) -> list[ast.arg]:
    """Return the function's positional parameters, without `self` or `cls`."""
    positional = [*function.args.posonlyargs, *function.args.args]
    if positional and positional[0].arg in ("self", "cls"):
        return positional[1:]
    return positional


def parameter_names(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in parameters(function)]


def required_count(function: ast.FunctionDef) -> int:
    """Return how many positional arguments a call of the function must give."""
    return len(parameters(function)) - len(function.args.defaults)
