"""Makes a number or a text that tells when code compares it by `==` or `!=`, and finds another."""

from __future__ import annotations

import functools
import sys
from types import CodeType, FrameType, FunctionType
from typing import Any, Callable

Listener = Callable[[FrameType, object, object], None]  # the comparing frame, and the two sides
LOOKING_INTO_FUNCTIONS = ("inspect", "__code__", "__globals__", "__defaults__", "numba")
PUSHING_A_LITERAL = ("LOAD_CONST", "LOAD_SMALL_INT")


def watched(value: Any, listener: Listener) -> Any:
    """Return the value in a form that tells the listener, or as it is if it has no such form."""
    kind = {int: WatchedNumber, str: WatchedText}.get(type(value))
    if kind is None:
        return value
    made = kind(value)
    made.plain = value
    made.listener = listener
    return made


def unwatched(value: Any) -> Any:
    return value.plain if isinstance(value, Watched) else value


def decorate_watched(decorator: Any, watch: Callable[..., Any], function: Any) -> Any:
    """Decorate a function, and pass each value that the decorator gets of it through `watch`."""
    if not isinstance(function, FunctionType) or may_look_into_functions(decorator.__code__):
        return decorator(function)
    depth = 0  # a recursive part's own calls are its work

    @functools.wraps(function)
    def lent(*args: Any, **kwargs: Any) -> Any:
        nonlocal depth
        depth += 1
        try:
            value = function(*args, **kwargs)
        finally:
            depth -= 1
        return value if depth else watch(function, args, value)

    decorated = decorator(lent)
    if decorated is not lent:
        return decorated
    marks = {name: value for name, value in vars(lent).items() if value is not function}
    vars(function).update(marks)
    return function


def may_look_into_functions(code: CodeType) -> bool:
    """Tell whether its file may, as to find a part's input. A stand-in would mislead it."""
    import linecache

    source = "".join(linecache.getlines(code.co_filename))
    return any(word in source for word in LOOKING_INTO_FUNCTIONS)


class Watched:
    plain: Any
    listener: Listener

    def __eq__(self, other: object) -> Any:
        self.tell(sys._getframe(1), other)
        return self.plain.__eq__(unwatched(other))

    def __ne__(self, other: object) -> Any:
        self.tell(sys._getframe(1), other)
        return self.plain.__ne__(unwatched(other))

    def __hash__(self) -> int:
        return hash(self.plain)

    def __str__(self) -> Any:  # as in `str(got) == want`
        return watched(str(self.plain), self.listener)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.plain), (self.plain,)

    def tell(self, frame: FrameType, other: object) -> None:
        if are_rivals(self.plain, other):
            self.listener(frame, self.plain, other)


class WatchedNumber(Watched, int):
    pass


class WatchedText(Watched, str):
    def strip(self, *characters: Any) -> Any:
        return watched(self.plain.strip(*characters), self.listener)


def are_rivals(got: object, wanted: object) -> bool:
    """Tell whether they are two different answers, and not a value with its title or an option."""
    return type(got) is type(wanted) and type(got) in (int, str) and got != wanted


def is_at_a_comparison_of_variables(frame: FrameType) -> bool:
    """Tell whether it is at `got == want`, and not at `got == 1` or `got in seen`."""
    import dis

    steps = [step for step in dis.get_instructions(frame.f_code) if step.offset <= frame.f_lasti]
    return steps[-1].opname == "COMPARE_OP" and steps[-2].opname not in PUSHING_A_LITERAL
