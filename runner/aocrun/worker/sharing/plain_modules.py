"""Lists the modules that a solution may use, and still share a process.

A library may keep settings where no check can see them, as in C. So the user's code may name no
library but these, which keep none, apart from what `attributes.py` and `settings.py` watch.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from types import CodeType

PLAIN_MODULES = {
    *("__future__", "abc", "builtins", "dataclasses", "enum", "typing"),
    *("array", "bisect", "collections", "copy", "graphlib", "heapq", "queue"),
    *("functools", "itertools", "operator"),
    *("cmath", "fractions", "hashlib", "math", "numbers", "random", "statistics"),
    *("ast", "json", "re", "string", "textwrap"),
    *("os", "pathlib", "sys", "time"),
}
ROUNDABOUT_WAYS = {"__import__", "eval", "exec", "modules"}  # to a module, without its name


def is_plain(module_name: str) -> bool:
    return module_name.partition(".")[0] in PLAIN_MODULES


def doubtful_names(code: CodeType) -> set[str]:
    """Return the imports, globals and attributes of the code that name no plain module."""
    names = {name for name in code.co_names if not is_plain(name)}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= doubtful_names(constant)
    return names


def may_reach_a_library(names: Iterable[str], libraries: Container[str]) -> bool:
    """Tell whether code with these doubtful names may have used one of the loaded libraries."""
    return any(name in libraries or name in ROUNDABOUT_WAYS for name in names)
