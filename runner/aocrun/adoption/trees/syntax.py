"""Small questions about a syntax tree. Trees are shared, so none is ever changed in place."""

import ast
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from keyword import iskeyword

from aocrun.files.formats import STRING_OR_COMMENT
from aocrun.workspace.discovery import tree_of

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PYTHON_2 = re.compile(r"^[^#\n]*(\bprint +[^\s(=]|\bexcept +[\w.]+ *, *\w+:)", re.MULTILINE)
MOST_MENDED = 40


@lru_cache(maxsize=16)
def lenient_tree(source: str) -> ast.Module:
    """The user's Python may be newer than ours, so a line that fails keeps only its names."""
    lines = re.sub(r"^( *(?:def|class) \w+)\[.*?\](?=[(:])", r"\1", source, flags=re.M).split("\n")
    for _ in range(MOST_MENDED):
        if tree := tree_of("\n".join(lines)):
            return tree
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse("\n".join(lines))
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            line = lines[place]
            names = ", ".join(n for n in re.findall(r"\b[a-zA-Z_]\w*", line) if not iskeyword(n))
            indent = line[: len(line) - len(line.lstrip())]
            lines[place] = f"{indent}if [{names}]:" if line.endswith(":") else f"{indent}[{names}]"
        except (ValueError, RecursionError, MemoryError):
            break
    return ast.parse("print(input(), argv[1])" if "argv[1]" in source else "print(input())")


def is_python_2(source: str) -> bool:
    broken = PYTHON_2.search(source) is not None and tree_of(source) is None
    return broken and PYTHON_2.search(re.sub(STRING_OR_COMMENT, "0", source)) is not None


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


def name_of(node: ast.AST | None) -> str:
    """The last name in `a`, `b.a` or `b.a()`."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def owner_of(node: ast.AST) -> ast.expr | None:
    """The `b` of `b.a()`."""
    return getattr(node.func, "value", None) if isinstance(node, ast.Call) else None


def names_in(node: ast.AST, context: type = ast.Load) -> set[str]:
    return {n.id for n in inside(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def strings_in(nodes: Iterable[ast.AST]) -> list[str]:
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def prints(nodes: Iterable[ast.AST]) -> bool:
    names = (name_of(node) for node in nodes if isinstance(node, (ast.Name, ast.Attribute)))
    return any(name in ("print", "pprint", "stdout") for name in names)
