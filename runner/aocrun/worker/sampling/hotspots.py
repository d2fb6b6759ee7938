"""Profiles a job: the user's functions and lines, and the library calls that they make."""

from __future__ import annotations

import _thread
import base64
import cProfile
import linecache
import marshal
import os
import re
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from time import perf_counter
from types import FrameType
from typing import Any

from aocrun.common.paths import PACKAGE, lies_in, users_path
from aocrun.common.protocol import Profiled, Request, Send
from aocrun.worker.process.ending import AT_A_STOP

WORKER = os.path.join(PACKAGE, "worker")
MOST_ROWS = 10
LEAST_SHARE = 0.01  # of all the time, for a line or a call to be worth a row
BUILT_IN = "~"  # cProfile's file for a function that is written in C

TICK = getattr(signal, "SIGPROF", signal.SIGTERM)  # Windows never sends the latter
TICK_SECONDS = 0.0005  # and as long again for the ticking thread to get its turn
USUAL_GAP = 0.004
FIRST_BURST, BURST = 500, 80  # events; more would slow some functions down more than others

Stats = dict[tuple[str, int, str], Any]  # as pstats has them
Line = tuple[str, int]
Row = tuple[Any, ...]


@contextmanager
def profiled(request: Request, send: Send) -> Iterator[None]:
    root = request.root
    profile, lines = cProfile.Profile(), LineTimer(root)

    def so_far() -> Profiled:
        profile.create_stats()
        stats: Stats = profile.stats
        functions = sorted(function_rows(stats, root), key=lambda row: -row[3])
        total = sum(row[3] for row in functions)
        return {
            "functions": functions[:MOST_ROWS],
            "lines": costliest(lines.rows(), total),
            "calls": costliest(call_rows(stats, root), total),
            "stats": base64.b64encode(marshal.dumps(stats, 4)).decode(),
        }

    with ExitStack() as running:
        AT_A_STOP.append(running.close)
        running.callback(lambda: send({"profile": so_far()}))
        if (
            not request.conditions.debug and sys.gettrace() is None
        ):  # a debugger has the only tracer
            running.enter_context(lines.running())
        running.enter_context(profile)
        yield


def costliest(rows: Iterator[Row], total: float) -> list[Row]:
    worthwhile = (row for row in rows if row[-1] >= total * LEAST_SHARE)
    return sorted(worthwhile, key=lambda row: -row[-1])[:MOST_ROWS]


def borrowed(stats: Stats, root: str) -> Iterator[tuple[Any, Any, int, float]]:
    """Each library function with each of its callers, and the calls and seconds between them."""
    for callee, (*_, callers) in stats.items():
        if not (users_path(callee[0], root) or lies_in(callee[0], WORKER)):
            for caller, (calls, _, own, total) in callers.items():
                # A built-in often calls the user's code back, as `sum` does a generator.
                yield callee, caller, calls, own if callee[0] == BUILT_IN else total


def function_rows(stats: Stats, root: str) -> Iterator[Row]:
    """Time in a library counts towards its caller, which is the code that can be changed."""
    lent: dict[Any, float] = defaultdict(float)
    for _, caller, _, seconds in borrowed(stats, root):
        lent[caller] += seconds
    for key, (_, calls, own, total, _) in stats.items():
        path, line, function = key
        if place := users_path(path, root):
            yield function, f"{place}:{line}", calls, min(own + lent[key], total), total


def call_rows(stats: Stats, root: str) -> Iterator[Row]:
    modules = {
        vars(module).get("__file__"): name
        for name, module in list(sys.modules.items())
        if type(module) is type(sys)
    }
    for (path, _, name), caller, calls, seconds in borrowed(stats, root):
        if users_path(caller[0], root):
            full_name = f"{modules[path]}.{name}" if path in modules else short_name(name)
            yield full_name, caller[2], calls, seconds


def short_name(name: str) -> str:
    """From `<built-in method builtins.sorted>` or `<method 'pop' of 'list' objects>`."""
    name = re.sub(r"<method '(.*)' of '(.*)' objects>", r"\2.\1", name)
    return re.sub(r"<built-in method (?:builtins\.|_)?(.*)>", r"\1", name)


class LineTimer:
    """Traces lines in short bursts, and shares the time between bursts out as the next one goes.

    Tracing throughout is ten times slower. Sampling alone blames the wrong line, since Python can
    be interrupted only at a call or at the end of a loop.
    """

    def __init__(self, root: str) -> None:
        self.place = cache(partial(users_path, root=root))
        self.seconds: dict[Line, float] = defaultdict(float)
        self.events: list[tuple[Line | None, float]] = []
        self.line: Line | None = None
        self.wanted = FIRST_BURST  # events; 0 between bursts
        self.gap = 0.0  # the untraced time before this burst
        self.since = perf_counter()

    @contextmanager
    def running(self) -> Iterator[None]:
        stopped = _thread.allocate_lock()
        stopped.acquire()
        signal.signal(TICK, self.begin_burst)
        sys.setswitchinterval(TICK_SECONDS)
        # This thread runs no Python code, which cProfile would take for the solution's.
        timeouts = iter(partial(stopped.acquire, True, TICK_SECONDS), True)
        ticks = map(signal.raise_signal, map({False: TICK}.__getitem__, timeouts))
        _thread.start_new_thread(any, (ticks,))
        sys.settrace(self.trace)
        try:
            yield
        finally:
            self.wanted = FIRST_BURST  # no further burst begins
            self.end_burst()
            stopped.release()

    def line_in(self, frame: FrameType | None) -> Line | None:
        """The innermost line of the user's code."""
        while frame and not self.place(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is None:
            return None
        frame.f_trace = self.trace  # it may have begun between bursts
        return frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno

    def begin_burst(self, _: int, frame: FrameType | None) -> None:
        if self.wanted or sys.gettrace() or not (line := self.line_in(frame)):
            return
        gap = perf_counter() - self.since
        self.gap = min(gap, USUAL_GAP)
        self.seconds[line] += gap - self.gap  # one long step held the tick up
        self.line, self.wanted = line, BURST
        self.since = perf_counter()
        sys.settrace(self.trace)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        self.events.append((self.line, perf_counter() - self.since))
        is_users = self.place(frame.f_code.co_filename)
        if is_users:
            self.line = self.line_in(frame.f_back if event == "return" else frame)
        if len(self.events) >= self.wanted:
            self.end_burst()
            self.wanted = 0
        self.since = perf_counter()
        return self.trace if is_users else None

    def end_burst(self) -> None:
        sys.settrace(None)
        events, self.events = self.events, []
        # Even the quickest event holds what the tracer itself costs.
        cost = 0.9 * min((seconds for _, seconds in events), default=0.0)
        traced = sum(seconds - cost for _, seconds in events)
        for line, seconds in events if traced > 0 else ():
            if line:
                self.seconds[line] += (seconds - cost) * (1 + self.gap / traced)

    def rows(self) -> Iterator[Row]:
        for (path, line), seconds in self.seconds.items():
            yield linecache.getline(path, line).strip(), f"{self.place(path)}:{line}", seconds
