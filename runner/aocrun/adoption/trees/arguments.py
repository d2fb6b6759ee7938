"""Works out which kind of argument a function takes: "text", "lines", "file" or "path".

`kind_shown` goes by the first of these that says something about the first parameter:

1. The code opens it (a path), or reads from it (a file).
2. Its annotation. `str` is text, unless the parameter is named like a path.
3. The code treats it as a string (text), or goes through its rows (lines).

`kind_hinted` goes by the parameter's name, which is weaker evidence.
"""

import ast
import re

from aocrun.adoption.trees.parts import Functions
from aocrun.adoption.trees.reads import opened_by
from aocrun.adoption.trees.syntax import inside, is_variable, name_of, owner_of, parameters

KIND_BY_METHOD = {
    "file": "read|readline|readlines|seek",
    "text": "split|splitlines|strip|rstrip|lstrip|replace|partition|translate|encode|find",
}
KIND_BY_ANNOTATION = {
    "lines": r"(\w+\.)*([lL]ist|Sequence|Iterable)\[str\]",
    "file": r"(\w+\.)*(TextIO\w*|IO(\[str\])?|StringIO)",
    "path": r"(\w+\.)*Path",
}
KIND_BY_NAME = {
    "path": r"\w*(path|file_?name)|fname",
    "lines": r"(\w+_)?lines",
    "file": r"f|fh|fp|(in|input_)?file|stream",
    "text": r"(\w+_)?(text|txt|str|string)|s|raw|raw_\w+|puzzle_input|contents?",
}
KIND_BY_LOOP_VARIABLE = {"lines": "line|row|l|ln", "text": "c|ch|char"}
ITERATING_FUNCTIONS = ("map", "list", "enumerate", "zip", "len")
REGEX_FUNCTIONS = ("findall", "finditer", "search", "match", "fullmatch", "sub", "split")
DEEPEST_CALL = 3  # how far an argument is followed into the functions that it is handed to


def kind_shown(function: ast.FunctionDef, functions: Functions, depth: int = 0) -> str | None:
    """Return the kind of argument that the function's code or annotation shows, if any."""
    if not parameters(function) or depth > DEEPEST_CALL:
        return None
    used_as = kinds_of_uses(function, functions, depth)
    if "path" in used_as:
        return "path"
    if "file" in used_as:
        return "file"

    declared = kind_declared(function)
    if declared:
        return declared

    if "lines" in used_as and kind_hinted(function) == "file":
        return "file"  # a loop over lines takes either
    if "text" in used_as:
        return "text"
    if "lines" in used_as:
        return "lines"
    return None


def kinds_of_uses(function: ast.FunctionDef, functions: Functions, depth: int) -> set[str | None]:
    """Return each kind that the function's code takes its first parameter for."""
    name = parameters(function)[0].arg
    kinds = set()
    for statement in function.body:
        for node in inside(statement):
            kinds.add(kind_of_use(name, node, functions, depth))
        if isinstance(statement, ast.Assign) and name in map(name_of, statement.targets):
            break  # after `data = parse(data)`, uses of `data` say nothing about the argument
    return kinds


def kind_declared(function: ast.FunctionDef) -> str | None:
    """Return the kind of argument that the first parameter's annotation shows, if any."""
    parameter = parameters(function)[0]
    if not parameter.annotation:
        return None
    annotation = ast.unparse(parameter.annotation).strip("'")
    if annotation == "str":
        return "path" if kind_hinted(function) == "path" else "text"
    return kind_matching(KIND_BY_ANNOTATION, annotation)


def kind_hinted(function: ast.FunctionDef) -> str | None:
    """Return the kind of argument that the first parameter's name suggests, if any."""
    return kind_matching(KIND_BY_NAME, parameters(function)[0].arg)


def kind_matching(patterns: dict[str, str], text: str) -> str | None:
    """Return the first kind whose pattern matches the whole text."""
    for kind, pattern in patterns.items():
        if re.fullmatch(pattern, text):
            return kind
    return None


def kind_of_use(name: str, node: ast.AST, functions: Functions, depth: int) -> str | None:
    """Return the kind that this one node takes the variable `name` for, if it uses it."""
    if isinstance(node, ast.Call):
        return kind_in_call(name, node, functions, depth)
    if isinstance(node, (ast.For, ast.comprehension)) and is_variable(node.iter, name):
        return kind_matching(KIND_BY_LOOP_VARIABLE, name_of(node.target))
    if isinstance(node, ast.Attribute) and node.attr == "split" and is_item_of(node.value, name):
        return "lines"  # as in data[0].split()
    return None


def is_item_of(node: ast.expr, name: str) -> bool:
    """Return whether the node is `name[index]`, and no slice."""
    if not isinstance(node, ast.Subscript):
        return False
    return is_variable(node.value, name) and not isinstance(node.slice, ast.Slice)


def kind_in_call(name: str, call: ast.Call, functions: Functions, depth: int) -> str | None:
    """Return the kind that the call takes the variable `name` for, if it uses it."""
    path = opened_by(call)
    if isinstance(path, ast.Call) and len(path.args) == 1:
        path = path.args[0]  # as in Path(name).read_text()
    if is_variable(path, name):
        return "path"

    called = name_of(call)
    owner = owner_of(call)
    if is_variable(owner, name):
        return kind_matching(KIND_BY_METHOD, called)
    if not any(is_variable(argument, name) for argument in call.args):
        return None
    if called == "next":
        return "file"
    if called in REGEX_FUNCTIONS and owner:
        return "text"
    is_defined_here = called in functions and name_of(owner) in ("", "self")
    if is_defined_here and is_variable(call.args[0], name):
        return kind_shown(functions[called], functions, depth + 1)
    return None


def iterates_argument(function: ast.FunctionDef) -> bool:
    """Return whether it goes through its argument's items, which may be lines or characters."""
    collections: list[ast.AST] = []
    for node in inside(function):
        if isinstance(node, ast.Subscript):
            collections.append(node.value)
        elif isinstance(node, (ast.For, ast.AsyncFor, ast.comprehension)):
            collections.append(node.iter)
        elif isinstance(node, ast.Call) and name_of(node) in ITERATING_FUNCTIONS:
            collections += node.args
    name = parameters(function)[0].arg
    return any(is_variable(collection, name) for collection in collections)
