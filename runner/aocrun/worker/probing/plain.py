"""Tells which values a probe may compare and show without running any of the user's code.

Types are known by their ids, since even to hash or compare a class calls its metaclass.
"""

from __future__ import annotations

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Sequence
from types import GeneratorType
from typing import Any

LONGEST_SHOWN = 24
DEEPEST_TUPLE = 3


def type_ids(*types: type) -> frozenset[int]:
    return frozenset(map(id, types))


SCALARS = type_ids(int, float, str, bool, bytes, complex, type(None))
DICTS = type_ids(dict, defaultdict, Counter, OrderedDict)
SEQUENCES = type_ids(list, tuple, str, bytes, bytearray, deque)
# A set or a dict takes the items of these one by one, and in no special way.
STREAMS = SEQUENCES | type_ids(GeneratorType, map, zip, filter, type({}.values()))


def is_plain(value: Any, depth: int = DEEPEST_TUPLE) -> bool:
    """Say whether the value is a built-in scalar, or a tuple of plain values."""
    if id(type(value)) in SCALARS:
        return True
    if type(value) is not tuple or depth == 0:
        return False
    return all(is_plain(item, depth - 1) for item in value)


def are_plain(values: Sequence[Any]) -> bool:
    if SCALARS.issuperset(map(id, map(type, values))):  # the usual case, at the speed of C
        return True
    return all(map(is_plain, values))


def counts_from_the_end(container: object) -> bool:
    """Say whether a negative index wraps around in this container."""
    if id(type(container)) in SEQUENCES:
        return True
    return type(container) is getattr(sys.modules.get("numpy"), "ndarray", None)


def first_repeat(values: Iterable[Any]) -> Any:
    """Return the first plain value that comes a second time, or else one that is not plain."""
    seen = set()
    for value in filter(is_plain, values):
        if value in seen:
            return value
        seen.add(value)
    return NotImplemented


def shown_briefly(value: Any) -> str:
    """Return the start of a plain value's `repr`, and nothing for any other value."""
    if not is_plain(value):
        return ""
    try:
        text = repr(value)
    except ValueError:  # an integer of thousands of digits
        return ""
    if len(text) > LONGEST_SHOWN:
        return text[: LONGEST_SHOWN - 1] + "…"
    return text
