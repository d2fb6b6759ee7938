"""Tells from a function's own text what it wants: text, lines, an open file or a path."""

import ast
import re

from aocrun.adoption.shapes.reads import opened_by
from aocrun.adoption.shapes.syntax import Functions, inside, name_of, owner_of, parameters

BY_METHOD = {
    "file": "read|readline|readlines|seek",
    "text": "split|splitlines|strip|rstrip|lstrip|replace|partition|translate|encode|find",
}
BY_ANNOTATION = {
    "lines": r"(\w+\.)*([lL]ist|Sequence|Iterable)\[str\]",
    "file": r"(\w+\.)*(TextIO\w*|IO(\[str\])?|StringIO)",
    "path": r"(\w+\.)*Path",
}
BY_NAME = {
    "path": r"\w*(path|file_?name)|fname",
    "lines": r"(\w+_)?lines",
    "file": r"f|fh|fp|(in|input_)?file|stream",
    "text": r"(\w+_)?(text|txt|str|string)|s|raw|raw_\w+|puzzle_input|contents?",
}
ITERATING = ("map", "list", "enumerate", "zip", "len")
SEARCHES = ("findall", "finditer", "search", "match", "fullmatch", "sub", "split")


def by_patterns(patterns: dict[str, str], text: str) -> str | None:
    return next((kind for kind, pattern in patterns.items() if re.fullmatch(pattern, text)), None)


def wanted_by(function: ast.FunctionDef, functions: Functions, depth: int = 0) -> str | None:
    """What its code or annotation shows. Its parameter's name is weaker: see `hinted_by`."""
    if not parameters(function) or depth > 3:
        return None
    first = parameters(function)[0]
    annotation = ast.unparse(first.annotation).strip("'") if first.annotation else ""
    kinds = {use_of(first.arg, node, functions, depth) for node in until_rebound(function)}
    for kind in ("path", "file"):
        if kind in kinds:
            return kind
    if declared := by_patterns(BY_ANNOTATION, annotation):
        return declared
    if annotation == "str":
        return "path" if hinted_by(function) == "path" else "text"
    if "lines" in kinds and hinted_by(function) == "file":  # a loop over lines takes either
        return "file"
    return next((kind for kind in ("text", "lines") if kind in kinds), None)


def hinted_by(function: ast.FunctionDef) -> str | None:
    return by_patterns(BY_NAME, parameters(function)[0].arg)


def until_rebound(function: ast.FunctionDef) -> list[ast.AST]:
    """After `data = parse(data)`, uses of `data` say nothing about the argument."""
    name, found = parameters(function)[0].arg, []
    for statement in function.body:
        found += inside(statement)
        if isinstance(statement, ast.Assign) and name in map(name_of, statement.targets):
            break
    return found


def use_of(name: str, node: ast.AST, functions: Functions, depth: int) -> str | None:
    def is_it(other: ast.AST | None) -> bool:
        return isinstance(other, ast.Name) and other.id == name

    if isinstance(node, ast.Call):
        path = opened_by(node)
        if is_it(path) or (isinstance(path, ast.Call) and [*map(is_it, path.args)] == [True]):
            return "path"
        owner = owner_of(node)
        if is_it(owner):
            return by_patterns(BY_METHOD, name_of(node))
        if name_of(node) == "next" and any(map(is_it, node.args)):
            return "file"
        if name_of(node) in SEARCHES and owner and any(map(is_it, node.args)):
            return "text"
        is_ours = name_of(owner) in ("", "self") and name_of(node) in functions
        if is_ours and node.args and is_it(node.args[0]):
            return wanted_by(functions[name_of(node)], functions, depth + 1)
    elif isinstance(node, (ast.For, ast.comprehension)) and is_it(node.iter):
        return by_patterns({"lines": "line|row|l|ln", "text": "c|ch|char"}, name_of(node.target))
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Subscript):
        item = node.value
        if is_it(item.value) and not isinstance(item.slice, ast.Slice) and node.attr == "split":
            return "lines"
    return None


def is_iterated(function: ast.FunctionDef) -> bool:
    """Whether it goes through its argument's items, which may be lines or characters."""
    wholes: list[ast.AST | None] = []
    for node in inside(function):
        wholes += [node.value if isinstance(node, ast.Subscript) else getattr(node, "iter", None)]
        if isinstance(node, ast.Call) and name_of(node) in ITERATING:
            wholes += node.args
    name = parameters(function)[0].arg
    return any(isinstance(each, ast.Name) and each.id == name for each in wholes)
