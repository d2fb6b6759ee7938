"""Loads a solution, calls one part, and times it."""

from __future__ import annotations

import contextlib
import sys
from time import perf_counter_ns
from typing import Any, Callable

from aocrun.worker import contract, failure, loader, memory
from aocrun.worker.answer import as_answer
from aocrun.worker.imports import without_users_folders

Reply = dict[str, Any]
OWN_FRAMES = 12  # so that a solution can go as deep as under plain Python


def execute(request: dict[str, Any], send: Callable[..., None]) -> Reply:
    """Run the job. `send` reports each stage at once, in case the process dies in the next."""
    reply: Reply = {}
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    if not request["debug"]:
        sys.breakpointhook = failure.refuse_breakpoint
    memory.cap(request["memory"])
    try:
        with contextlib.ExitStack() as cleanup:
            module = loader.load(request, cleanup)
            send(offer=contract.offer(module))
            if request["draws"]:
                reply["generated"] = contract.generate(module, request["draws"])
            elif contract.defines(module, request["part"]):
                solve(module, request, send, reply)
    except BaseException as error:
        memory.uncap()
        with without_users_folders():
            reply["error"] = failure.describe(error, request)
        if request["debug"]:
            from aocrun.worker.debugger import post_mortem

            post_mortem(error, reply["error"])
    reply["peak_memory"] = memory.peak()
    return reply


def solve(module: object, request: dict[str, Any], send: Callable[..., None], reply: Reply) -> None:
    parse = getattr(module, "parse", None)
    part = contract.part_function(module, request["part"], request["variant"])
    parse_params, part_params = contract.share_params(module, part, request["params"])
    with contextlib.ExitStack() as profiling:
        if request["profile"]:
            with without_users_folders():
                from aocrun.worker.hotspots import profiled

            reply["hotspots"] = profiling.enter_context(profiled(request["root"]))
        data = request["text"]
        if callable(parse):
            data, reply["parse_seconds"] = timed(parse, data, parse_params)
        send(parsed=True)
        value, reply["seconds"] = timed(part, data, part_params)
        if isinstance(value, contract.Staged):
            returned, reply["seconds"] = timed(value.call, None, {})
            value = value.read_answer(returned)
    reply["answer"] = as_answer(value)


def timed(function: Callable[..., Any], data: Any, params: dict[str, Any]) -> tuple[Any, float]:
    # The rehearsal takes the page faults that a new process would otherwise charge to the call.
    for call in (lambda data, **params: None, function):
        start = perf_counter_ns()
        value = call(data, **params)
        elapsed = perf_counter_ns() - start
    return value, elapsed / 1e9


def flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):  # the solution may have closed or replaced it
            stream.flush()  # type: ignore[union-attr]
