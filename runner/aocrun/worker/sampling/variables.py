"""Reads a frame's variables, and leaves the frame as it was.

Before Python 3.13, a function's `f_locals` is one dict, which each reading fills anew. The solution
may hold that dict, through `locals()` or a helper, and a dict that stays filled would keep dead
objects alive. So it is put back as it was found.

After each call of a tracer, Python writes that dict back into the variables. Up to 3.10 it has
filled the dict just before, so what is put back is current. In 3.11 and 3.12 it goes by a mark that
each reading sets, so the mark is put back too.
"""

from __future__ import annotations

import sys
from collections import ChainMap
from types import FrameType
from typing import Any

from aocrun.worker.sampling.evaluation import UNKNOWN, Scope

IS_FUNCTION = 1  # of a code object's flags
# The places of `f_globals` and `f_locals` among the pointers of CPython's frame.
PLACES = {(3, 9): (4, 5), (3, 10): (4, 5), (3, 11): (1, 3), (3, 12): (3, 5)}
SHARES_ONE_DICT = sys.implementation.name == "cpython" and sys.version_info < (3, 13)

if SHARES_ONE_DICT:
    try:
        import ctypes
    except ImportError:
        PLACES.clear()


def scope_of(frame: FrameType, *, running: bool) -> Scope:
    """Return what the names in a frame stand for. A frame that is `running` will go on."""
    code = frame.f_code
    if not code.co_flags & IS_FUNCTION:
        own = frame.f_locals if code.co_name == "<module>" else {}
        return ChainMap({} if own is frame.f_globals else dict(own), frame.f_globals)
    unbound = dict.fromkeys(code.co_varnames, UNKNOWN)  # they still hide a global
    if not (running and SHARES_ONE_DICT):
        return ChainMap(dict(frame.f_locals), unbound, frame.f_globals)
    try:
        return ChainMap(read_and_put_back(frame), unbound, frame.f_globals)
    except LookupError:
        return ChainMap()


def read_and_put_back(frame: FrameType) -> dict[str, Any]:
    before = last_snapshot(frame)
    mark = write_back_mark(frame)
    was_marked = mark.value
    snapshot = frame.f_locals
    try:
        return dict(snapshot)
    finally:
        snapshot.clear()
        snapshot.update(before)
        mark.value = was_marked


def write_back_mark(frame: FrameType) -> ctypes.c_bool:
    """Return the frame's `f_fast_as_locals`, or a loose value where frames have none."""
    if sys.version_info < (3, 11):
        return ctypes.c_bool()
    # It follows three pointers, the line's number and two other marks.
    offset = 3 * ctypes.sizeof(ctypes.c_void_p) + ctypes.sizeof(ctypes.c_int) + 2
    return ctypes.c_bool.from_address(id(frame) + object.__basicsize__ + offset)


def last_snapshot(frame: FrameType) -> dict[str, Any]:
    """Copy the frame's dict as it stands, which Python itself offers no way to do.

    It raises LookupError if the frame is not laid out as expected.
    """
    globals_place, locals_place = PLACES[sys.version_info[:2]]
    pointer_size = ctypes.sizeof(ctypes.c_void_p)
    fields = id(frame) + object.__basicsize__
    if sys.version_info >= (3, 11):  # the object's second field points to the frame itself
        fields = ctypes.c_size_t.from_address(fields + pointer_size).value
    globals_field = ctypes.c_size_t.from_address(fields + globals_place * pointer_size)
    if globals_field.value != id(frame.f_globals):
        raise LookupError("f_globals")
    locals_field: Any = ctypes.py_object.from_address(fields + locals_place * pointer_size)
    return dict(locals_field.value) if locals_field else {}
