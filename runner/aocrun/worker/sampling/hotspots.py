"""Profiles a job: the user's functions and lines, and the library calls that they make."""

from __future__ import annotations

import base64
import cProfile
import marshal
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from aocrun.common.paths import PACKAGE, lies_in, users_path
from aocrun.common.protocol import Profiled, Request, Send
from aocrun.worker.process.ending import AT_A_STOP
from aocrun.worker.sampling.line_timer import LineTimer

WORKER = os.path.join(PACKAGE, "worker")
MOST_ROWS = 10
LEAST_SHARE = 0.01  # of all the time, for a line or a call to be worth a row
BUILT_IN = "~"  # cProfile's file for a function that is written in C
MARSHAL_VERSION = 4  # which the runner's Python can read, whatever the worker's is

FunctionKey = tuple[str, int, str]  # its file, its line and its name
Stats = dict[FunctionKey, Any]  # as pstats has them


class FunctionRow(NamedTuple):
    name: str
    place: str
    calls: int
    own_seconds: float  # with the libraries that it calls
    total_seconds: float


class LibraryCalls(NamedTuple):
    """Sums up the calls from one function to one function of a library."""

    callee: FunctionKey
    caller: FunctionKey
    calls: int
    seconds: float


@contextmanager
def profiled(request: Request, send: Send) -> Iterator[None]:
    """Profile the body, and send the profile when it ends or when the job is stopped."""
    profile = cProfile.Profile()
    lines = LineTimer(request.root)
    with ExitStack() as running:
        AT_A_STOP.append(running.close)
        running.callback(lambda: send({"profile": summarize(profile, lines, request.root)}))
        has_debugger = request.conditions.debug or sys.gettrace() is not None
        if not has_debugger:  # there is only one tracer
            running.enter_context(lines.running())
        running.enter_context(profile)
        yield


def summarize(profile: cProfile.Profile, lines: LineTimer, root: str) -> Profiled:
    """Return the costliest functions, lines and library calls, and the whole profile."""
    profile.create_stats()
    stats: Stats = profile.stats
    functions = sorted(function_rows(stats, root), key=lambda row: -row.own_seconds)
    total_seconds = sum(row.own_seconds for row in functions)
    return {
        "functions": list(functions[:MOST_ROWS]),
        "lines": costliest(lines.rows(), total_seconds),
        "calls": costliest(call_rows(stats, root), total_seconds),
        "stats": base64.b64encode(marshal.dumps(stats, MARSHAL_VERSION)).decode(),
    }


def costliest(rows: Iterator[tuple[Any, ...]], total_seconds: float) -> list[tuple[Any, ...]]:
    """Return the rows that are worth showing, by their last field, which is their seconds."""
    worthwhile = [row for row in rows if row[-1] >= total_seconds * LEAST_SHARE]
    return sorted(worthwhile, key=lambda row: -row[-1])[:MOST_ROWS]


def function_rows(stats: Stats, root: str) -> Iterator[FunctionRow]:
    """Yield the user's functions. A library's time counts towards the code that can be changed."""
    in_libraries: dict[FunctionKey, float] = defaultdict(float)
    for edge in library_calls(stats, root):
        in_libraries[edge.caller] += edge.seconds
    for key, (_, calls, own_seconds, total_seconds, _) in stats.items():
        path, line, name = key
        if relative := users_path(path, root):
            seconds = min(own_seconds + in_libraries[key], total_seconds)
            yield FunctionRow(name, f"{relative}:{line}", calls, seconds, total_seconds)


def call_rows(stats: Stats, root: str) -> Iterator[tuple[str, str, int, float]]:
    """Yield each library function that the user's code calls: name, caller, calls and seconds."""
    module_names = {
        vars(module).get("__file__"): name
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType
    }
    for edge in library_calls(stats, root):
        path, _, name = edge.callee
        caller_path, _, caller_name = edge.caller
        if not users_path(caller_path, root):
            continue
        full_name = f"{module_names[path]}.{name}" if path in module_names else short_name(name)
        yield full_name, caller_name, edge.calls, edge.seconds


def library_calls(stats: Stats, root: str) -> Iterator[LibraryCalls]:
    """Yield each library function with each of its callers."""
    for callee, (*_, callers) in stats.items():
        path = callee[0]
        if users_path(path, root) or lies_in(path, WORKER):
            continue
        for caller, (calls, _, own_seconds, total_seconds) in callers.items():
            # A built-in often calls the user's code back, as `sum` does a generator.
            seconds = own_seconds if path == BUILT_IN else total_seconds
            yield LibraryCalls(callee, caller, calls, seconds)


def short_name(name: str) -> str:
    """Shorten `<built-in method builtins.sorted>` or `<method 'pop' of 'list' objects>`."""
    name = re.sub(r"<method '(.*)' of '(.*)' objects>", r"\2.\1", name)
    return re.sub(r"<built-in method (?:builtins\.|_)?(.*)>", r"\1", name)
