"""Tells in one pass over a text which of many things it cannot hold.

Each thing has a `Trace`, which every text with that thing has too. Few other texts have it, so few
are left to be searched for the thing itself.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

# A text is cut into windows that overlap. A long stretch has a whole one, wherever it stands.
WINDOW = 32  # bytes
STEP = 8  # bytes
LONG_STRETCH = WINDOW + STEP - 1
# A shorter one is known by its quads: each four bytes in a row, read as a number.
QUAD = 4
PROBES = 16  # of the stretches that a text must all have; so many tell it from most others

Thing = TypeVar("Thing")


class Trace(NamedTuple):
    """An empty one is in every text."""

    windows: frozenset[bytes] = frozenset()  # one of these
    quads: frozenset[int] = frozenset()  # or else all of these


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


class Sieve(Generic[Thing]):
    """Files each thing under its windows or a quad, so that most cost a text no time at all."""

    def __init__(self) -> None:
        self.untraced: set[Thing] = set()
        self.by_window: dict[bytes, list[Thing]] = {}
        self.by_quad: dict[int, list[tuple[frozenset[int], Thing]]] = {}
        self.quads: dict[int, None] = {}  # a set is slower, as digits' quads collide there

    def add(self, thing: Thing, trace: Trace) -> None:
        if trace.windows:
            for window in trace.windows:
                self.by_window.setdefault(window, []).append(thing)
        elif trace.quads:
            self.by_quad.setdefault(max(trace.quads), []).append((trace.quads, thing))
            self.quads.update(dict.fromkeys(trace.quads))
        else:
            self.untraced.add(thing)

    def sift(self, data: bytes) -> set[Thing]:
        """Return the things of which the text has a trace."""
        things = set(self.untraced)
        if self.by_window:
            for window in self.by_window.keys() & windows_in(data):
                things.update(self.by_window[window])
        if self.quads:
            met = self.quads.keys() & quads_in(data)
            for quad in self.by_quad.keys() & met:
                things.update(thing for quads, thing in self.by_quad[quad] if quads <= met)
        return things


def windows_in(data: bytes) -> Iterator[bytes]:
    window = re.compile(b".{%d}" % WINDOW, re.DOTALL)  # which cuts more quickly than a loop
    return chain.from_iterable(window.findall(data, start) for start in range(0, WINDOW, STEP))


def quads_in(data: bytes) -> Iterator[int]:
    view = memoryview(data)
    rests = [view[start:] for start in range(QUAD)]
    return chain.from_iterable(rest[: len(rest) // QUAD * QUAD].cast("I") for rest in rests)
