"""Works out simple expressions on a solution's values, and runs none of the solution's code.

So nothing here, or in the files that use it, applies `len`, `repr`, `==`, `getattr` or
`isinstance` to a value of unknown type.
"""

from __future__ import annotations

import ast
import functools
from collections import ChainMap, deque
from operator import add, floordiv, mul, neg, sub
from types import MemberDescriptorType
from typing import Any

from aocrun.worker.sampling.syntax import arguments_of, called_name

Scope = ChainMap[str, Any]

UNKNOWN: Any = object()
COLLECTIONS = (list, tuple, dict, set, frozenset, deque, str, bytes, bytearray)
LARGEST_NUMBER = 1e24
LARGEST_EXPONENT = 99


def power(number: float, exponent: float) -> Any:
    return number**exponent if exponent <= LARGEST_EXPONENT else UNKNOWN


OPERATORS: dict[type, Any] = {
    ast.Add: add,
    ast.Sub: sub,
    ast.Mult: mul,
    ast.FloorDiv: floordiv,
    ast.Pow: power,
    ast.USub: neg,
}
FUNCTIONS: dict[str, Any] = {"range": range, "trange": range, "int": int, "max": max, "min": min}


def evaluate(node: Any, scope: Scope) -> Any:
    """Return the value of a simple expression, or UNKNOWN."""
    try:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return scope.get(node.id, UNKNOWN)
        if isinstance(node, (ast.Tuple, ast.List)):
            return tuple(evaluate(element, scope) for element in node.elts)
        if isinstance(node, ast.Attribute):
            return stored_attribute(evaluate(node.value, scope), node.attr)
        if isinstance(node, ast.Subscript):
            return stored_item(evaluate(node.value, scope), evaluate(node.slice, scope))
        if isinstance(node, ast.UnaryOp):
            return calculate(OPERATORS.get(type(node.op)), [node.operand], scope)
        if isinstance(node, ast.BinOp):
            return calculate(OPERATORS.get(type(node.op)), [node.left, node.right], scope)
        if called_name(node) == "len":
            return size(evaluate(arguments_of(node)[0], scope))
        return calculate(FUNCTIONS.get(called_name(node)), arguments_of(node), scope)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return UNKNOWN


def calculate(function: Any, operands: list[Any], scope: Scope) -> Any:
    """Apply a function, if there is one and all of its operands are plain numbers."""
    if function is None:
        return UNKNOWN
    numbers = [evaluate(operand, scope) for operand in operands]
    return function(*numbers) if all(map(is_number, numbers)) else UNKNOWN


def stored_attribute(owner: object, name: str) -> Any:
    """Return an attribute that is stored, and that no property computes."""
    # Going through the descriptors of `type` keeps a metaclass out of it.
    for kind in vars(type)["__mro__"].__get__(type(owner)):
        found = vars(type)["__dict__"].__get__(kind).get(name, UNKNOWN)
        is_slot = type(found) is MemberDescriptorType
        if found is not UNKNOWN and not is_slot:
            return UNKNOWN
    return object.__getattribute__(owner, name)


def stored_item(sequence: Any, index: Any) -> Any:
    kind = collection_type(sequence)
    if kind in (list, tuple) and type(index) is int:
        return kind.__getitem__(sequence, index)
    return UNKNOWN


def is_number(value: Any) -> bool:
    return (type(value) is int or type(value) is float) and abs(value) < LARGEST_NUMBER


def collection_type(value: object) -> Any:
    """Return the built-in collection that it is, whose methods no subclass can have changed."""
    for kind in COLLECTIONS:
        if issubclass(type(value), kind):
            return kind
    return None


def size(value: Any) -> Any:
    """Count the items of a collection, a range or a function's cache; or return UNKNOWN."""
    if type(value) is functools._lru_cache_wrapper:
        return type(value).cache_info(value).currsize
    kind = range if type(value) is range else collection_type(value)
    return kind.__len__(value) if kind else UNKNOWN
