"""Reads a solution's frames: a sample of how far it has come, and the values on its line."""

from __future__ import annotations

import ast
import linecache
import sys
import time
import warnings
from collections import ChainMap, Counter
from functools import cache
from types import FrameType
from typing import Any

from aocrun.common.paths import users_path
from aocrun.common.protocol import Request, Sample
from aocrun.worker import loops
from aocrun.worker.values import UNKNOWN, Scope, base, brief, evaluate, is_number, name_of, size

MOST_FUNCTIONS, MOST_NAMES, SHOWN_NAMES = 8, 60, 8
IS_FUNCTION = 1  # of a code object's flags
LOOKS_AT_ITSELF = {"locals", "vars", "exec", "eval", "f_locals"}


@cache
def around(path: str, line: int, function: str) -> list[Any]:
    """The nodes that enclose a line, from its function or its top-level statement inwards."""
    nodes = [node for node in syntax(path) if node.lineno <= line <= node.end_lineno]
    starts = [n for n, node in enumerate(nodes) if getattr(node, "name", "") == function]
    return nodes[max(starts, default=0) :]


@cache
def syntax(path: str) -> list[Any]:
    with warnings.catch_warnings():  # the user has seen them
        warnings.simplefilter("ignore")
        tree = ast.parse("".join(linecache.getlines(path)))
    return [node for node in ast.walk(tree) if isinstance(node, (ast.stmt, ast.expr))]


@cache
def names_in(node: ast.AST) -> dict[str, Any]:
    """Those that are counted up come first."""
    nodes = list(ast.walk(node))
    stepped = [each.target for each in nodes if isinstance(each, (ast.AugAssign, ast.For))]
    return {name: each for each in stepped + nodes if (name := name_of(each))}


def line_of(frame: Any) -> int:
    """The jump back to a loop's start, where signals often land, may have no line of its own."""
    if frame.f_lineno:
        return int(frame.f_lineno)
    return int([n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti][-1])


def scope_of(frame: FrameType, *, running: bool) -> Scope:
    code = frame.f_code
    is_function, has_snapshot = code.co_flags & IS_FUNCTION, sys.version_info < (3, 13)
    if is_function and has_snapshot and running and not LOOKS_AT_ITSELF.isdisjoint(code.co_names):
        return ChainMap()
    snapshot = frame.f_locals if is_function or code.co_name == "<module>" else {}
    own = snapshot if snapshot is frame.f_globals else dict(snapshot)
    # It would keep dead objects alive. But a tracer writes it back into the variables.
    if is_function and has_snapshot and running and not (frame.f_trace or sys.getprofile()):
        snapshot.clear()
    unbound = dict.fromkeys(code.co_varnames if is_function else (), UNKNOWN)
    return ChainMap(own, unbound, frame.f_globals)


def sample(frames: list[FrameType], request: Request) -> Sample:
    """`frames` are the user's, from the innermost. Of a recursion, the first call is read."""

    def place(frame: FrameType, line: int) -> str:
        path = frame.f_code.co_filename
        own = path == frames[-1].f_code.co_filename
        return f"line {line}" if own else f"{users_path(path, request.root)}, line {line}"

    first_calls = {id(frame.f_code): frame for frame in frames}
    calls = Counter(frame.f_code.co_name for frame in frames if "<" not in frame.f_code.co_name)
    numbers, sizes = dict[str, int](), dict[str, int]()
    found, scope = dict[Any, Any](), ChainMap[str, Any]()
    outermost = sorted(first_calls.values(), key=frames[::-1].index)[:MOST_FUNCTIONS]
    # PyPy slows down for good once a frame's variables have been read.
    for frame in outermost if sys.implementation.name != "pypy" else ():
        code = frame.f_code
        # A comprehension sees what its function sees.
        outer = [scope] if code.co_name.startswith("<") else []
        scope = ChainMap(scope_of(frame, running=True), *outer)
        nodes = around(code.co_filename, line_of(frame), code.co_name)
        for node in nodes:
            for loop in [node] if loops.is_loop(node) else getattr(node, "generators", ()):
                now = loops.progress(loop, nodes, scope, place(frame, node.lineno), request.text)
                found[loop] = now if now and now.turn else found.get(loop) or now
        for name, node in list(names_in(nodes[0]).items())[:MOST_NAMES] if nodes else ():
            if type(value := evaluate(node, scope)) is int and is_number(value):
                numbers.setdefault(name, value)
            elif type(value) is not range and size(value) is not UNKNOWN:
                sizes.setdefault(name if base(value) else f"the cache of {name}", size(value))
    return {
        "cpu": time.process_time(),
        "wall": time.perf_counter(),
        "place": place(frames[0], line_of(frames[0])),
        "loops": list(filter(None, found.values())),
        "numbers": numbers,
        "sizes": sizes,
        "recursion": max(calls.items(), key=lambda each: each[1], default=("", 0)),
    }


def values_on(frame: FrameType, line: int, *, raised: bool = False) -> str:
    """As a traceback's line beneath that line of code, with its newline; or nothing."""
    nodes = [node for node in syntax(frame.f_code.co_filename) if node.lineno == line]
    stepped = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    read = [node for node in nodes if name_of(node) and isinstance(node.ctx, ast.Load)]
    scope = scope_of(frame, running=False).new_child()
    if raised and not frame.f_code.co_name.endswith(("comp>", "genexpr>")):
        # A comprehension's variables are gone, and one of the same name would mislead.
        targets = (each.target for node in nodes for each in getattr(node, "generators", ()))
        scope.update({name: UNKNOWN for each in targets for name in names_in(each)})
    in_order = sorted(filter(name_of, stepped + read), key=lambda node: node.col_offset)
    values = {name_of(node): evaluate(node, scope) for node in in_order}
    shown = [
        f"{name} = {brief(value)}"
        for name, value in values.items()
        if not (value is UNKNOWN or name == "self" or callable(value) or type(value) is type(sys))
    ]
    return f"    where {', '.join(shown[:SHOWN_NAMES])}\n" if shown else ""
