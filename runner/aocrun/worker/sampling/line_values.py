"""Shows the values of the names on a line, as in `where grid = list of 141, x = 141`."""

from __future__ import annotations

import ast
from types import FrameType, ModuleType
from typing import Any

from aocrun.worker.sampling.evaluation import UNKNOWN, collection_type, evaluate, size
from aocrun.worker.sampling.syntax import (
    dotted_name,
    generators_of,
    is_loop,
    nodes_by_name,
    nodes_of,
)
from aocrun.worker.sampling.variables import scope_of

SHOWN_NAMES = 8
LONGEST = 30  # characters of one value
MOST_BITS = 100  # of an integer that is written out
MOST_ITEMS = 6  # of a list that is written out
DEEPEST = 2  # levels of lists in lists


def values_on(frame: FrameType, line: int, *, raised: bool = False) -> str:
    """Return the text that a traceback shows beneath that line, with its newline; or nothing."""
    nodes = [node for node in nodes_of(frame.f_code.co_filename) if node.lineno == line]
    scope = scope_of(frame, running=False)
    if not raised:
        # A stop often lands on a loop's jump back, when it is the body that has run.
        nodes += [node for loop in filter(is_loop, nodes) for node in ast.walk(loop)]
    elif not frame.f_code.co_name.endswith(("comp>", "genexpr>")):
        # A comprehension's variables are gone, and one of the same name would mislead.
        scope = scope.new_child(dict.fromkeys(comprehension_variables(nodes), UNKNOWN))
    values = {dotted_name(node): evaluate(node, scope) for node in names_read(nodes)}
    shown = [f"{name} = {brief(value)}" for name, value in values.items() if is_data(name, value)]
    return f"    where {', '.join(shown[:SHOWN_NAMES])}\n" if shown else ""


def comprehension_variables(nodes: list[Any]) -> list[str]:
    clauses = [clause for node in nodes for clause in generators_of(node)]
    return [name for clause in clauses for name in nodes_by_name(clause.target)]


def names_read(nodes: list[Any]) -> list[Any]:
    """List the nodes that read a name, from left to right. `n += 1` reads `n` too."""
    stepped = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    loaded = [node for node in nodes if dotted_name(node) and isinstance(node.ctx, ast.Load)]
    named = filter(dotted_name, stepped + loaded)
    return sorted(named, key=lambda node: (node.lineno, node.col_offset))


def is_data(name: str, value: Any) -> bool:
    return not (value is UNKNOWN or name == "self" or callable(value) or type(value) is ModuleType)


def brief(value: Any, depth: int = 0) -> str:
    """Show a short value as it would be written, and any other by its type and size."""
    if type(value) is int and value.bit_length() > MOST_BITS:
        return f"int of {value.bit_length():,} bits"
    if value is None or any(type(value) is kind for kind in (int, bool, float, complex)):
        return repr(value)
    type_name = vars(type)["__name__"].__get__(type(value))[:LONGEST]
    if collection_type(value) is None:
        return f"<{type_name}>"
    text = written_out(value, depth)
    if text and len(text) <= LONGEST + len("''"):
        return text
    return f"{type_name} of {size(value):,}"


def written_out(collection: Any, depth: int) -> str:
    """Write a small text, list or tuple as Python would. Any other gives nothing."""
    kind = collection_type(collection)
    if kind in (str, bytes) and size(collection) <= LONGEST:
        return str(kind.__repr__(collection))
    if kind not in (list, tuple) or size(collection) > MOST_ITEMS or depth >= DEEPEST:
        return ""
    items = ", ".join(brief(item, depth + 1) for item in kind.__iter__(collection))
    if kind is list:
        return f"[{items}]"
    return f"({items},)" if size(collection) == 1 else f"({items})"
