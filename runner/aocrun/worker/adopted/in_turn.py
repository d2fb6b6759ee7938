"""Gives our call of a part what the earlier parts have left, as a runner that calls all in turn."""

from __future__ import annotations

import copy
import gc
import sys
from collections.abc import Iterator
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any, Callable

from aocrun.worker.adopted.instrument import OBSERVER
from aocrun.worker.adopted.parts import FileParts, PartCall
from aocrun.worker.solution import contract

INSTANCE = "__aoc_instance__"  # where a planned call keeps the object that it has made


def for_the_next_call(call: PartCall, path: str) -> tuple[Any, ...]:
    """Return the arguments that the same call would get again in the file at `path`.

    What the file's variables hold is shared. The rest was made for this call, and so is copied.
    """
    held: dict[int, Any] = {}
    waiting = list(variables_in(path))
    while waiting:
        value = waiting.pop()
        if id(value) not in held:
            held[id(value)] = value
            if not isinstance(value, (type, ModuleType, FunctionType, FrameType)):
                waiting += gc.get_referents(value)
    return copy.deepcopy(call.args, held)


def variables_in(path: str) -> Iterator[object]:
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == path:
            for names in (frame.f_globals, frame.f_locals):
                yield from (value for name, value in names.items() if name != OBSERVER)
        frame = frame.f_back


def is_used_up_by_a_call(args: tuple[Any, ...]) -> bool:
    """Tell whether one of them is an open file or the like, which no runner would pass twice."""
    return any(isinstance(argument, Iterator) for argument in args)


def call_unobserved(call: PartCall, parts: FileParts) -> None:
    """Call an earlier part only for what it leaves."""
    params = contract.taken_by(call.function, parts.request.params)
    call.function(*call.args, **{**call.kwargs, **params})


def after_earlier_parts(
    own: PartCall, parts: FileParts, made: dict[int, PartCall], evaluate: Callable[[str], Any]
) -> PartCall:
    """Return a planned call, once the earlier parts have had its object and its data.

    `made` has the calls that the file has made itself, which are not made again.
    """
    planned = parts.outline["calling"]["planned_calls"]
    _, _, own_arguments = planned[str(own.part)]
    for part in range(1, own.part):
        if str(part) not in planned:
            continue
        _, function, arguments = planned[str(part)]
        shares_data = arguments == own_arguments and not is_used_up_by_a_call(own.args)
        if part in made:
            own = with_objects_of(made[part], own, shares_data=shares_data)
            continue
        if INSTANCE in function:
            function = f"{INSTANCE}.{function.rpartition('.')[2]}"
        args = own.args if shares_data else tuple(evaluate(f"[{arguments}]"))
        call_unobserved(PartCall(part, evaluate(function), args, {}), parts)
    return own


def with_objects_of(earlier: PartCall, own: PartCall, *, shares_data: bool) -> PartCall:
    """Return our call with the object and the data of the file's call, where they are alike."""
    args = earlier.args
    method = own.function
    if isinstance(method, MethodType) and args and type(args[0]) is type(method.__self__):
        own = own._replace(function=MethodType(method.__func__, args[0]))
        args = args[1:]
    args = args[: len(own.args)]
    if shares_data and list(map(type, args)) == list(map(type, own.args)):
        return own._replace(args=args)
    return own
