"""Parses the user's code without running it. Trees are shared, so none may be changed."""

import ast
import warnings
from functools import lru_cache


@lru_cache(maxsize=16)
def tree_of(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
