"""Estimates the time that each of the user's lines takes.

Tracing throughout is ten times slower. Sampling alone blames the wrong line, since Python can be
interrupted only at a call or at the end of a loop. So the two take turns:

1. A thread sends a tick about every millisecond.
2. A tick begins a burst, in which a tracer times a few dozen steps and then switches itself off.
3. The untraced gap before a burst is shared out among the lines in that burst's proportions.
"""

from __future__ import annotations

import _thread
import linecache
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from time import perf_counter
from types import FrameType
from typing import Any

from aocrun.common.paths import users_path

TICK = getattr(signal, "SIGPROF", signal.SIGTERM)  # Windows never sends the latter
TICK_SECONDS = 0.0005  # and as long again for the ticking thread to get its turn
USUAL_GAP_SECONDS = 0.004
FIRST_BURST_STEPS = 500
BURST_STEPS = 80  # more would slow some functions down more than others

Line = tuple[str, int]  # its file and its number


class LineTimer:
    def __init__(self, root: str) -> None:
        self.users_path = cache(partial(users_path, root=root))
        self.seconds: dict[Line, float] = defaultdict(float)
        self.steps: list[tuple[Line | None, float]] = []  # of this burst, with their seconds
        self.steps_wanted = FIRST_BURST_STEPS  # it is 0 between bursts
        self.line: Line | None = None  # the one that is running
        self.gap = 0.0  # the untraced time before this burst
        self.since = perf_counter()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Time the lines that the body runs, beginning with a burst."""
        stopped = _thread.allocate_lock()
        stopped.acquire()
        signal.signal(TICK, self.begin_burst)
        sys.setswitchinterval(TICK_SECONDS)
        tick_until_released(stopped)
        sys.settrace(self.trace)
        try:
            yield
        finally:
            self.steps_wanted = FIRST_BURST_STEPS  # so that no further burst begins
            self.end_burst()
            stopped.release()

    def begin_burst(self, _: int, frame: FrameType | None) -> None:
        """At a tick, start tracing, unless a burst or a debugger is under way."""
        if self.steps_wanted or sys.gettrace():
            return
        line = self.follow_users_line(frame)
        if line is None:
            return
        gap = perf_counter() - self.since
        self.gap = min(gap, USUAL_GAP_SECONDS)
        self.seconds[line] += gap - self.gap  # one long step held the tick up
        self.line = line
        self.steps_wanted = BURST_STEPS
        self.since = perf_counter()
        sys.settrace(self.trace)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        """Record the step that has just ended, and note the line of the next."""
        self.steps.append((self.line, perf_counter() - self.since))
        is_users = self.users_path(frame.f_code.co_filename)
        if is_users:
            self.line = self.follow_users_line(frame.f_back if event == "return" else frame)
        if len(self.steps) >= self.steps_wanted:
            self.end_burst()
            self.steps_wanted = 0
        self.since = perf_counter()
        return self.trace if is_users else None

    def end_burst(self) -> None:
        """Stop tracing, and credit each line with its steps and its share of the gap."""
        sys.settrace(None)
        steps = self.steps
        self.steps = []
        # Even the quickest step holds what the tracer itself costs.
        overhead = 0.9 * min((seconds for _, seconds in steps), default=0.0)
        traced = sum(seconds - overhead for _, seconds in steps)
        if traced <= 0:
            return
        scale = 1 + self.gap / traced
        for line, seconds in steps:
            if line:
                self.seconds[line] += (seconds - overhead) * scale

    def follow_users_line(self, frame: FrameType | None) -> Line | None:
        """Return the innermost line of the user's code, and have its frame traced."""
        while frame and not self.users_path(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is None:
            return None
        frame.f_trace = self.trace  # it may have begun between bursts
        return frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno

    def rows(self) -> Iterator[tuple[str, str, float]]:
        """Yield each line's code, place and seconds."""
        for (path, number), seconds in self.seconds.items():
            code = linecache.getline(path, number).strip()
            yield code, f"{self.users_path(path)}:{number}", seconds


def tick_until_released(lock: _thread.LockType) -> None:
    """Start a thread that does `while not lock.acquire(timeout=TICK_SECONDS): raise_signal(TICK)`.

    It is built from iterators, since cProfile would take any Python code for the solution's.
    """
    timeouts = iter(partial(lock.acquire, True, TICK_SECONDS), True)  # False, until it succeeds
    signals = map({False: TICK}.__getitem__, timeouts)
    ticks = map(signal.raise_signal, signals)
    _thread.start_new_thread(any, (ticks,))  # each tick gives None, so `any` takes them all
