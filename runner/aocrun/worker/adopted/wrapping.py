"""Wraps an adopted file's part, so that the file sees no difference in attributes or in speed."""

from __future__ import annotations

import functools
import os
import sys
from types import FrameType, FunctionType
from typing import Any, Callable

OUR_FOLDER = os.path.dirname(__file__)
WRAPPABLE = (FunctionType, functools.partial, functools._lru_cache_wrapper)
CO_RESUMABLE = 0x20 | 0x80 | 0x200  # the flags of a generator, a coroutine, and one that is both

# It is given the wrapper, the caller's frame and the arguments, and returns the call's value.
Listener = Callable[["Wrapper", FrameType, "tuple[Any, ...]", "dict[str, Any]"], Any]


def relay(*args: Any, _aoc_wrapper: Wrapper, **kwargs: Any) -> Any:
    """Serve as the code of each wrapper. It runs among the file's globals, so it names none."""
    if _aoc_wrapper.is_aside:
        return _aoc_wrapper.function(*args, **kwargs)
    try:
        return _aoc_wrapper.hand_over(args, kwargs)
    except _aoc_wrapper.errors as error:
        _aoc_wrapper.drop_our_frames(error)
        raise


class Wrapper:
    """Makes `outer`, which the file gets in place of its function, and which reports each call.

    While it is aside it reports none. If it can, it then runs the function's own code, which
    serves whoever holds it. Otherwise the file's name for it is given back to the function.
    """

    errors = Exception  # for `relay`

    def __init__(self, function: Any, name: str, names: dict[str, Any], listener: Listener) -> None:
        self.function = function
        self.name = name
        self.names = names  # the file's globals
        self.listener = listener
        self.is_aside = False
        self.takes_its_code = is_plain(function)

        self.outer = FunctionType(relay.__code__, getattr(function, "__globals__", names))
        self.outer.__defaults__ = getattr(function, "__defaults__", None)
        keyword_defaults = getattr(function, "__kwdefaults__", None) or {}
        self.outer.__kwdefaults__ = {**keyword_defaults, "_aoc_wrapper": self}
        share_attributes(function, self.outer)

    def hand_over(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self.listener(self, sys._getframe(2), args, kwargs)

    @staticmethod
    def drop_our_frames(error: Exception) -> None:
        """Keep the observer out of a traceback, which the file may show by itself."""
        top = error.__traceback__
        step = top
        while step and os.path.dirname(step.tb_frame.f_code.co_filename) == OUR_FOLDER:
            step = step.tb_next
        if top and step:
            top.tb_next = step  # before Python 3.11, `raise` goes on with this one
            error.__traceback__ = step

    def step_aside(self) -> None:
        self.is_aside = True
        if self.takes_its_code:
            self.outer.__code__ = self.function.__code__
        elif self.names.get(self.name) is self.outer:
            self.names[self.name] = self.function

    def step_in(self) -> None:
        self.is_aside = False
        if self.takes_its_code:
            self.outer.__code__ = relay.__code__
        elif self.names.get(self.name) is self.function:
            self.names[self.name] = self.outer


def is_plain(function: Any) -> bool:
    """Tell whether Python lets the function's code take the place of `relay`'s."""
    if not isinstance(function, FunctionType) or function.__closure__:
        return False
    if function.__code__ is relay.__code__:  # as after `part2 = part1`
        return False
    return not function.__code__.co_flags & CO_RESUMABLE


def share_attributes(function: Any, outer: FunctionType) -> None:
    """Give both one set of attributes, so that `part1.memo` is the same through either."""
    functools.update_wrapper(outer, function, updated=())
    outer.__dict__ = vars(function)
    for attribute in dir(function):
        if attribute.startswith("cache_"):  # such as `cache_clear`, which is the class's
            setattr(outer, attribute, getattr(function, attribute))
    # `inspect` finds the signature here. The function itself would lead it in a circle.
    if "__wrapped__" not in vars(function):
        vars(function)["__wrapped__"] = without_attributes(function)


def without_attributes(function: Any) -> Any:
    """Return a copy of a function or of a partial, with none of the attributes set on it."""
    if isinstance(function, functools.partial):
        return functools.partial(function.func, *function.args, **function.keywords)
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    functools.update_wrapper(copy, function, updated=())
    vars(copy).clear()
    return copy
