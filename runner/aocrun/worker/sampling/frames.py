"""Takes a sample of a running solution's frames: where it is, its loops, numbers and sizes."""

from __future__ import annotations

import sys
import time
from collections import ChainMap, Counter
from types import CodeType, FrameType
from typing import Any

from aocrun.common.paths import users_path
from aocrun.common.protocol import Loop, Request, Sample
from aocrun.worker.sampling.evaluation import (
    UNKNOWN,
    Scope,
    collection_type,
    evaluate,
    is_number,
    size,
)
from aocrun.worker.sampling.loops import progress
from aocrun.worker.sampling.syntax import generators_of, is_loop, nodes_around, nodes_by_name
from aocrun.worker.sampling.variables import scope_of

MOST_FUNCTIONS = 8
MOST_NAMES = 60  # in one function


def sample(frames: list[FrameType], request: Request) -> Sample:
    """Describe the user's frames, which are given from the innermost."""
    findings = Findings(request, main_file=frames[-1].f_code.co_filename)
    if sys.implementation.name != "pypy":  # it slows down for good once variables have been read
        findings.read(first_calls(frames)[:MOST_FUNCTIONS])
    return {
        "cpu": time.process_time(),
        "wall": time.perf_counter(),
        "place": findings.place(frames[0], line_of(frames[0])),
        "loops": findings.counted_loops(),
        "numbers": findings.numbers,
        "sizes": findings.sizes,
        "recursion": deepest_recursion(frames),
    }


class Findings:
    """Holds what the frames show: their loops, their numbers and the sizes of their collections."""

    def __init__(self, request: Request, main_file: str) -> None:
        self.request = request
        self.main_file = main_file
        self.loops: dict[Any, Loop | None] = {}  # by their nodes, from the outermost
        self.numbers: dict[str, int] = {}
        self.sizes: dict[str, int] = {}
        self.first_ids: dict[str, int] = {}  # of each name's value, in the outermost frame with it

    def read(self, frames: list[FrameType]) -> None:
        scope: Scope = ChainMap()
        for frame in frames:
            code = frame.f_code
            own = scope_of(frame, running=True)
            # A comprehension, such as <listcomp>, sees what its function sees.
            scope = ChainMap(own, scope) if code.co_name.startswith("<") else own
            enclosing = nodes_around(code.co_filename, line_of(frame), code.co_name)
            if enclosing:
                self.read_loops(frame, enclosing, scope)
                self.read_names(enclosing[0], scope, code)

    def read_loops(self, frame: FrameType, enclosing: list[Any], scope: Scope) -> None:
        for node in enclosing:
            loops: list[Any] = [node] if is_loop(node) else generators_of(node)
            for loop in loops:
                place = self.place(frame, node.lineno)
                found = progress(loop, enclosing, scope, place, self.request.text)
                # A comprehension is met twice, and only its own frame knows the turn.
                if (found and found.turn) or not self.loops.get(loop):
                    self.loops[loop] = found

    def counted_loops(self) -> list[Loop]:
        """List the loops that count something, from the outermost."""
        loops = enumerate(self.loops.values())
        return [loop._replace(is_inner=depth > 0) for depth, loop in loops if loop]

    def read_names(self, function: Any, scope: Scope, code: CodeType) -> None:
        for name, node in list(nodes_by_name(function).items())[:MOST_NAMES]:
            value = evaluate(node, scope)
            if value is UNKNOWN:
                continue
            is_taken = self.first_ids.setdefault(name, id(value)) != id(value)
            if is_taken and name in code.co_varnames and not code.co_name.startswith("<"):
                name = f"{name} (in {code.co_name})"  # a caller has another of that name
            if type(value) is int and is_number(value):
                self.numbers.setdefault(name, value)
            elif type(value) is not range and size(value) is not UNKNOWN:
                label = name if collection_type(value) else f"the cache of {name}"
                self.sizes.setdefault(label, size(value))

    def place(self, frame: FrameType, line: int) -> str:
        path = frame.f_code.co_filename
        if path == self.main_file:
            return f"line {line}"
        return f"{users_path(path, self.request.root)}, line {line}"


def first_calls(frames: list[FrameType]) -> list[FrameType]:
    """List each function's outermost frame, from the outermost."""
    first: dict[int, FrameType] = {}
    for frame in reversed(frames):
        first.setdefault(id(frame.f_code), frame)
    return list(first.values())


def deepest_recursion(frames: list[FrameType]) -> tuple[str, int]:
    """Return the function with the most calls under way, and their number."""
    names = (frame.f_code.co_name for frame in frames)
    calls = Counter(name for name in names if "<" not in name)
    return max(calls.items(), key=lambda pair: pair[1], default=("", 0))


def line_of(frame: Any) -> int:
    """Return the running line. A loop's jump back, where signals often land, may have none."""
    if frame.f_lineno:
        return int(frame.f_lineno)
    passed = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return int(passed[-1])
