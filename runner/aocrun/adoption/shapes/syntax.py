"""Small questions about a syntax tree. Trees are shared, so none is ever changed in place."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from aocrun.workspace.discovery import tree_of

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PYTHON_2 = re.compile(r"^[^#\n]*(\bprint +[^\s(=]|\bexcept +[\w.]+ *, *\w+:)", re.MULTILINE)
PART_NAME = r"(?:(?:solve|do|run|get|day[0-9]+)_?)?(?:part|p|star|puzzle|task|solution|solve)_?"
PART_NAMES = {
    1: re.compile(PART_NAME + "(?:1|one|a)|first_(?:part|star)", re.IGNORECASE),
    2: re.compile(PART_NAME + "(?:2|two|b)|second_(?:part|star)", re.IGNORECASE),
}
Functions = dict[str, ast.FunctionDef]


class Unclear(Exception):
    """The file cannot be read in this way without guessing."""


class UnclearArgument(Unclear):
    pass


def is_python_2(source: str) -> bool:
    return PYTHON_2.search(source) is not None and tree_of(source) is None


@lru_cache(maxsize=1024)
def inside(node: ast.AST) -> list[ast.AST]:
    """The node and all below it, remembered: the same nodes are asked for often."""
    found = [node]
    for each in found:
        for field in each._fields:
            value = getattr(each, field, None)
            if type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST) and field != "ctx":
                found.append(value)
    return found


def inside_all(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    return list(chain.from_iterable(map(inside, nodes)))


def parents_in(node: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: each for each in inside(node) for child in ast.iter_child_nodes(each)}


def name_of(node: ast.AST | None) -> str:
    """The last name in `a`, `b.a` or `b.a()`."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def names_in(node: ast.AST, context: type = ast.Load) -> set[str]:
    return {n.id for n in inside(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def strings_in(nodes: Iterable[ast.AST]) -> list[str]:
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def calls_to(names: Iterable[str], node: ast.AST) -> list[ast.Call]:
    calls = (n for n in inside(node) if type(n) is ast.Call and isinstance(n.func, ast.Name))
    return [call for call in calls if name_of(call) in names]


def prints(nodes: Iterable[ast.AST]) -> bool:
    names = (name_of(node) for node in nodes if isinstance(node, (ast.Name, ast.Attribute)))
    return any(name in ("print", "pprint", "stdout") for name in names)


def is_main_guard(node: ast.AST) -> bool:
    if not (isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare)):
        return False
    return "__main__" in strings_in(inside(test)) and isinstance(test.ops[0], (ast.Eq, ast.In))


def functions_of(tree: ast.Module) -> Functions:
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return assigned_parts(tree) | defined


def assigned_parts(tree: ast.Module) -> Functions:
    """A stand-in for each part such as `part1 = partial(...)`. A script's `part1` is a value."""
    found = {}
    for node in (each for each in tree.body if isinstance(each, ast.Assign)):
        for name in names_in(node, ast.Store):
            if "part" in name and any(each.fullmatch(name) for each in PART_NAMES.values()):
                plain = isinstance(node.value, ast.Lambda) or name_of(node.value) == "partial"
                if plain or (isinstance(node.value, ast.Call) and not prints(inside(tree))):
                    found[name] = stand_in(name, node.value)
    return found


def stand_in(name: str, value: ast.expr) -> ast.FunctionDef:
    head, result = (value.args, value.body) if isinstance(value, ast.Lambda) else (None, value)
    text = f"def {name}({ast.unparse(head) if head else 'data'}): return {ast.unparse(result)}"
    [function] = ast.parse("\n" * (value.lineno - 1) + text).body
    assert isinstance(function, ast.FunctionDef)
    return function


def parameters(function: ast.FunctionDef) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args]


def required(function: ast.FunctionDef) -> int:
    return len(parameters(function)) - len(function.args.defaults)


def results_of(function: ast.FunctionDef) -> list[ast.expr]:
    """What it returns or yields itself, apart from the functions inside it."""
    nodes = inside(function)
    inner = set(inside_all(node for node in nodes[1:] if isinstance(node, DEFINITIONS)))
    ends = (node for node in nodes if isinstance(node, (ast.Return, ast.Yield)))
    return [node.value for node in ends if node.value and node not in inner]


def part_names(functions: Functions) -> dict[int, str]:
    """A name with `part` in it goes before one such as `p1`, which may be a helper's."""
    found = {}
    for part, pattern in PART_NAMES.items():
        names = list(filter(pattern.fullmatch, functions))
        names = [name for name in names if "part" in name.lower()] or names
        if len(names) == 1:
            found[part] = names[0]
        elif names:
            raise Unclear(f"both {' and '.join(names[:2])} may be part {part}")
    return found
