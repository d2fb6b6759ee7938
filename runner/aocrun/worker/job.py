"""Loads a solution, calls one part, and times it."""

from __future__ import annotations

import contextlib
import os
import sys
from time import perf_counter_ns
from typing import Any, Callable

from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Done, Request, Send
from aocrun.worker.process import memory
from aocrun.worker.solution import answers, contract, failure, loader
from aocrun.worker.solution.own_imports import without_users_folders
from aocrun.worker.solution.stopwatch import as_work

OWN_FRAMES = 12  # so that a solution can go as deep as under plain Python


def execute(
    request: Request, send: Send, on_failure: Callable[[BaseException, str], None] | None = None
) -> Done:
    reply: Done = {}
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    if not request.conditions.debug:
        sys.breakpointhook = failure.refuse_breakpoint
    if request.conditions.terminal:
        pretend_terminal(*request.conditions.terminal)
    memory.cap_memory(request.conditions.memory)
    try:
        if request.conditions.traced:
            from aocrun.common.paths import is_editable
            from aocrun.worker.solution.sources import trace

            trace(send)
            loader.compile_afresh(is_editable)
        loader.enter_workspace(request)
        if isinstance(request.program, Module):
            run_module(request, send, reply)
        else:
            with profiling(request, send):
                reply.update(run_adopted(request, send))
    except BaseException as error:
        memory.uncap_memory()
        with without_users_folders():
            reply.update(failure.as_reply(error, request))
        if on_failure:
            on_failure(error, reply["error"])
    reply.setdefault("peak_memory", memory.peak_memory())
    return reply


def pretend_terminal(columns: int, lines: int) -> None:
    """Give a size to the pipe that a job prints into. The variables are for tqdm and children."""
    os.environ.setdefault("COLUMNS", str(columns))
    os.environ.setdefault("LINES", str(lines))
    os.get_terminal_size = lambda *_: os.terminal_size((columns, lines))


def run_module(request: Request, send: Send, reply: Done) -> None:
    module = loader.new_module(request.path, request.root)
    top_level = loader.run_module_timed(module, request.root)
    if as_work(top_level):
        reply["parse_seconds"] = top_level
    else:
        reply["load_seconds"] = top_level
    send({"offer": contract.offer(module, request.root)})
    if request.action == "generate":
        reply["generated"] = contract.generate(module, request.draws)
    elif contract.defines(module, request.part):
        solve(module, request, send, reply)


def run_adopted(request: Request, send: Send) -> Done:
    with without_users_folders():
        if isinstance(request.program, Adopted):
            from aocrun.worker.adopted.file_run import run_file as run
        else:
            from aocrun.worker.adopted.command import run_program as run

            memory.resize_stack(memory.LARGE_STACK, memory.USUAL_STACK)  # for each of its threads
    return run(request, send)


def profiling(request: Request, send: Send) -> contextlib.AbstractContextManager[None]:
    if request.action != "profile":
        return contextlib.nullcontext()
    with without_users_folders():
        from aocrun.worker.sampling.hotspots import profiled

    return profiled(request, send)


def solve(module: object, request: Request, send: Send, reply: Done) -> None:
    part = contract.part_function(module, request.part, request.variant)
    contract.check_params(module, request.params, request.root)
    parse = contract.own_function(module, "parse", request.root)
    parse_timed = timer(parse, request) if parse and contract.takes_data(part) else None
    part_timed = timer(part, request)
    with profiling(request, send):
        data = request.text
        if parse_timed:
            data, parse_seconds = parse_timed(data)
            reply["parse_seconds"] = reply.get("parse_seconds", 0.0) + parse_seconds
        send({"parsed": True})
        value, reply["seconds"] = part_timed(data)
    reply["answer"] = answers.as_answer(value)


def timer(function: Callable[..., Any], request: Request) -> Callable[[Any], tuple[Any, float]]:
    """Works out beforehand what the function takes, which then shows in no profile."""
    params, takes_data = contract.taken_by(function, request.params), contract.takes_data(function)
    return lambda data: timed(function, (data,) if takes_data else (), params)


def timed(
    function: Callable[..., Any], arguments: tuple[Any, ...], params: dict[str, Any]
) -> tuple[Any, float]:
    # The dummy call takes the page faults that a new process would otherwise charge to the call.
    for call in (lambda *arguments, **params: None, function):
        start = perf_counter_ns()
        value = call(*arguments, **params)
        elapsed = perf_counter_ns() - start
    return value, elapsed / 1e9
