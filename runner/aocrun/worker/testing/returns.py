"""Fails a test that returns False, where a test library would let it pass."""

from __future__ import annotations

import functools
import inspect
from typing import Any

TRUTH_TYPES = ("bool", "bool_")  # NumPy's too


def failing_on_false(test: Any) -> Any:
    """Return the test, so wrapped that it raises an error in place of returning False."""

    @functools.wraps(test)
    def plain(*arguments: Any, **named: Any) -> Any:
        return checked(test(*arguments, **named))

    @functools.wraps(test)
    async def awaiting(*arguments: Any, **named: Any) -> Any:
        return checked(await test(*arguments, **named))

    if inspect.isasyncgenfunction(test):  # a library must still see that it cannot run it
        return test
    return awaiting if inspect.iscoroutinefunction(test) else plain


def checked(value: object) -> object:
    if type(value).__name__ in TRUTH_TYPES and not value:
        raise AssertionError("The test returned False.")
    return value
