"""Tells in one pass over a text which of many things it cannot hold.

Each thing has a `Trace`, which every text with that thing has too. Few other texts have it, so few
are left to be searched for the thing itself.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

# A text is cut into windows that overlap. A long stretch has a whole one, wherever it stands.
WINDOW = 32  # bytes
STEP = 8  # bytes
LONG_STRETCH = WINDOW + STEP - 1
# A shorter one is known by its quads: each four bytes in a row, read as a number.
QUAD = 4
PROBES = 16  # of the stretches that a text must all have; so many tell it from most others


class Trace(NamedTuple):
    """An empty one is in every text."""

    windows: frozenset[bytes] = frozenset()  # one of these
    quads: frozenset[int] = frozenset()  # and all of these


def trace_of_any(stretches: Sequence[bytes]) -> Trace:
    """Return what a text has if it has one of the stretches."""
    if any(len(stretch) < LONG_STRETCH for stretch in stretches):
        return Trace()
    windows: set[bytes] = set()
    for stretch in stretches:
        middle = (len(stretch) - LONG_STRETCH) // 2  # a grid's edges are much like any other's
        windows.update(stretch[start : start + WINDOW] for start in range(middle, middle + STEP))
    return Trace(windows=frozenset(windows))


def trace_of_all(stretches: Sequence[bytes]) -> Trace:
    """Return what a text has if it has all the stretches."""
    probes = set(stretches[-PROBES:])
    longest = max(sorted(probes), key=len, default=b"")
    if len(longest) >= LONG_STRETCH:
        return trace_of_any([longest])
    quads = [probe[at : at + QUAD] for probe in probes for at in range(len(probe) - QUAD + 1)]
    return Trace(quads=frozenset(memoryview(b"".join(quads)).cast("I")))


def traces_in(data: bytes, traces: frozenset[Trace]) -> set[Trace]:
    """Return those of the traces that the text has."""
    wanted = all_in_one(traces)
    windows: frozenset[bytes] = frozenset()
    quads: frozenset[int] = frozenset()
    if wanted.windows:
        windows = wanted.windows.intersection(windows_in(data))
    if wanted.quads:
        quads = wanted.quads.intersection(quads_in(data))
    found = {trace for trace in traces if trace.quads <= quads}
    return {trace for trace in found if not trace.windows or not trace.windows.isdisjoint(windows)}


@lru_cache(maxsize=8)  # one file after another is sifted for the same things
def all_in_one(traces: Iterable[Trace]) -> Trace:
    windows = frozenset[bytes]().union(*(trace.windows for trace in traces))
    return Trace(windows, frozenset[int]().union(*(trace.quads for trace in traces)))


def windows_in(data: bytes) -> Iterator[bytes]:
    window = re.compile(b".{%d}" % WINDOW, re.DOTALL)  # which cuts more quickly than a loop
    return chain.from_iterable(window.findall(data, start) for start in range(0, WINDOW, STEP))


def quads_in(data: bytes) -> Iterator[int]:
    view = memoryview(data)
    rests = [view[start:] for start in range(QUAD)]
    return chain.from_iterable(rest[: len(rest) // QUAD * QUAD].cast("I") for rest in rests)
