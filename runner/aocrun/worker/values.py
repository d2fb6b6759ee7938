"""Reads a solution's values without running any of its code.

So nothing here uses `len`, `repr`, `==`, `getattr` or `isinstance` on a value of unknown type.
"""

from __future__ import annotations

import ast
import functools
from collections import ChainMap, deque
from operator import add, floordiv, mul, neg, sub
from types import MemberDescriptorType
from typing import Any

Scope = ChainMap[str, Any]

UNKNOWN: Any = object()
COLLECTIONS = (list, tuple, dict, set, frozenset, deque, str, bytes, bytearray)
OPERATORS: dict[type, Any] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.FloorDiv: floordiv}
OPERATORS[ast.Pow] = lambda number, power: number**power if power < 100 else UNKNOWN
FUNCTIONS: dict[str, Any] = {"range": range, "trange": range, "int": int, "max": max, "min": min}
LONGEST = 30  # characters of one value


def name_of(node: ast.AST) -> str:
    """Such as `n` or `self.seen`, and nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        return (owner := name_of(node.value)) and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def is_number(value: Any) -> bool:
    return (type(value) is int or type(value) is float) and abs(value) < 1e24


def base(value: object) -> Any:
    """The built-in collection that it is, whose methods a subclass cannot have changed."""
    return next((kind for kind in COLLECTIONS if issubclass(type(value), kind)), None)


def size(value: Any) -> Any:
    if type(value) is functools._lru_cache_wrapper:
        return type(value).cache_info(value).currsize
    kind = range if type(value) is range else base(value)
    return kind.__len__(value) if kind else UNKNOWN


def attribute(owner: object, name: str) -> Any:
    """One that is stored, and that no property computes."""
    for kind in vars(type)["__mro__"].__get__(type(owner)):
        found = vars(type)["__dict__"].__get__(kind).get(name, UNKNOWN)
        if found is not UNKNOWN and type(found) is not MemberDescriptorType:
            return UNKNOWN
    return object.__getattribute__(owner, name)


def called(node: ast.AST) -> tuple[str, list[Any]]:
    """The last name of the function that is called, and the arguments."""
    function, arguments = getattr(node, "func", None), getattr(node, "args", [])
    return getattr(function, "id", None) or getattr(function, "attr", ""), arguments


def evaluate(node: Any, scope: Scope) -> Any:
    """The value of a simple expression, or UNKNOWN."""
    if isinstance(node, (ast.Constant, ast.Name)):
        return node.value if isinstance(node, ast.Constant) else scope.get(node.id, UNKNOWN)
    if isinstance(node, (ast.Tuple, ast.List)):
        return tuple(evaluate(each, scope) for each in node.elts)
    name, operands = called(node)
    function = FUNCTIONS.get(name)
    try:
        if isinstance(node, ast.Attribute):
            return attribute(evaluate(node.value, scope), node.attr)
        if isinstance(node, ast.Subscript):
            whole, index = evaluate(node.value, scope), evaluate(node.slice, scope)
            is_plain = base(whole) in (list, tuple) and type(index) is int
            return base(whole).__getitem__(whole, index) if is_plain else UNKNOWN
        if name == "len":
            return size(evaluate(operands[0], scope))
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            function, operands = neg, [node.operand]
        elif isinstance(node, ast.BinOp):
            function, operands = OPERATORS.get(type(node.op)), [node.left, node.right]
        numbers = [evaluate(each, scope) for each in operands] if function else [None]
        return function(*numbers) if all(map(is_number, numbers)) else UNKNOWN  # type: ignore[misc]
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return UNKNOWN


def brief(value: Any, depth: int = 0) -> str:
    """A short value as it would be written, and any other by its type and size."""
    kind, name = base(value), vars(type)["__name__"].__get__(type(value))[:LONGEST]
    if type(value) is int and value.bit_length() > 100:
        return f"int of {value.bit_length():,} bits"
    if value is None or any(type(value) is each for each in (int, bool, float, complex)):
        return repr(value)
    if kind is None:
        return f"<{name}>"
    text = None
    if kind in (str, bytes) and size(value) <= LONGEST:
        text = kind.__repr__(value)
    elif kind in (list, tuple) and size(value) <= 6 and depth < 2:
        items = ", ".join(brief(each, depth + 1) for each in kind.__iter__(value))
        text = f"[{items}]" if kind is list else f"({items}{',' * (size(value) == 1)})"
    return text if text and len(text) <= LONGEST + 2 else f"{name} of {size(value):,}"
