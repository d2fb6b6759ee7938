"""Does what a request asks, in the job's own process: loads a solution, calls a part, times it."""

from __future__ import annotations

import contextlib
import os
import sys
from time import perf_counter_ns
from typing import Any, Callable

from aocrun.common.paths import is_editable
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Conditions, Done, Request, Send
from aocrun.worker.process import memory
from aocrun.worker.solution import (
    answers,
    changes,
    contract,
    data_files,
    environment,
    failure,
    guard,
    loader,
    opening,
    outputs,
    slips,
    thread_failures,
)
from aocrun.worker.solution.own_imports import without_users_folders
from aocrun.worker.solution.stopwatch import as_work

OWN_FRAMES = 12  # so that a solution can go as deep as under plain Python


def set_up(request: Request, send: Send) -> None:
    """Set a new process up for the job."""
    apply_conditions(request.conditions)
    if isinstance(program := request.program, Adopted) and (program.in_turn or program.is_plain):
        drop_prints()  # the user has seen them once
    if request.conditions.traced:
        from aocrun.worker.solution.sources import trace_files

        trace_files(send)
        loader.compile_afresh(is_editable)  # so that each of these modules is seen to be read
    environment.enter_workspace(request)
    data_files.report_data_files(send, request)
    opening.hide(request.conditions.hidden_files)
    thread_failures.Hooks().install()
    if request.conditions.is_undone:
        changes.ChangeGuard(request, send).install()
    else:
        outputs.OutputReporter(send).install()


def execute(
    request: Request,
    send: Send,
    on_failure: Callable[[BaseException, str], None] | None = None,
    prepare: Callable[[Request, Send], None] = set_up,
) -> Done:
    """Run the job and return its reply. A failure's reply keeps the times taken until then."""
    reply: Done = {}
    try:
        prepare(request, send)
        with probing(request, send):
            if isinstance(request.program, Module) and request.program.tests:
                with without_users_folders():
                    from aocrun.worker.testing.suite import run_suite
                drop_prints()
                run_suite(request.program.tests, request, send)
            elif isinstance(request.program, Module):
                run_with_its_threads(request, send, reply)
            else:
                with profiling(request, send):
                    reply.update(run_adopted(request, send))
    except BaseException as error:
        memory.uncap_memory()
        with without_users_folders():
            reply.update(failure.as_reply(error, request))
        if on_failure:
            on_failure(error, reply["error"])
    has_empty_stdin = isinstance(request.program, Module) and not request.conditions.debug
    if has_empty_stdin and slips.has_closed_standard_input():
        reply.setdefault("advice", []).append(slips.EMPTY_STANDARD_INPUT)
    reply.setdefault("peak_memory", memory.peak_memory())
    return reply


def apply_conditions(conditions: Conditions) -> None:
    """Set this process's limits, its `breakpoint()` and the size of its screen."""
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    if not conditions.debug:
        sys.breakpointhook = failure.refuse_breakpoint
    if conditions.terminal:
        pretend_terminal(*conditions.terminal)
    if conditions.colours:
        invite_colours()
    memory.cap_memory(conditions.memory)


def drop_prints() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)


def pretend_terminal(columns: int, lines: int) -> None:
    """Give a size to the pipe that a job prints into. The variables are for tqdm and children."""
    os.environ.setdefault("COLUMNS", str(columns))
    os.environ.setdefault("LINES", str(lines))
    os.get_terminal_size = lambda *_: os.terminal_size((columns, lines))


def invite_colours() -> None:
    """Have the job's own output pass for a terminal, as it is on its way to one.

    FORCE_COLOR would also colour what the solution captures, from a child or in a string.
    """
    is_terminal = os.isatty
    os.isatty = lambda descriptor: descriptor in (1, 2) or is_terminal(descriptor)
    for stream in (sys.stdout, sys.stderr):
        stream.isatty = lambda: True  # type: ignore[method-assign]


def run_adopted(request: Request, send: Send) -> Done:
    """Run an adopted file, or a program by its command."""
    with without_users_folders():
        if isinstance(request.program, Adopted) and request.program.tests_only:
            from aocrun.worker.adopted.main_block import run_tests as run
        elif isinstance(request.program, Adopted) and request.program.is_plain:
            from aocrun.worker.adopted.plain_run import run_plainly as run
        elif isinstance(request.program, Adopted):
            from aocrun.worker.adopted.file_run import run_file as run
        else:
            from aocrun.worker.adopted.command import run_program as run

            memory.resize_stack(memory.LARGE_STACK, memory.USUAL_STACK)  # for each of its threads
    return run(request, send)


def run_with_its_threads(request: Request, send: Send, reply: Done) -> None:
    """Run a module. An error that ends a thread or a process fails it, or doubts its answer."""
    failures = thread_failures.ThreadFailures()
    with failures.listening():
        run_solution(request, send, reply)
    if failures.pending is None or "error" in reply:
        return
    if not reply.get("answer") or request.conditions.debug:
        reply.pop("answer", None)
        reply["advice"] = []  # a missing `return` is not why there is no answer
        raise failures.pending
    with without_users_folders():
        description = failure.describe(failures.pending, request)
    reply["warnings"] = [failures.doubt(description)]
    send({"own_failure": failures.story(description)})


def run_solution(request: Request, send: Send, reply: Done) -> None:
    """Load a module that keeps the contract, do the request's action, and fill in the reply."""
    module = loader.new_module(request.path, request.root)
    top_level_seconds = loader.run_module_timed(module, request.root)
    if as_work(top_level_seconds):
        reply["parse_seconds"] = top_level_seconds
    else:
        reply["load_seconds"] = top_level_seconds
    send({"offer": contract.offer(module, request.root, request.action)})
    reply["advice"] = contract.misnamed_parts(module) + contract.misnamed_parse(module)
    if request.action == "generate":
        reply["generated"] = contract.generate(module, request.draws)
    elif contract.defines(module, request.part):
        solve(module, request, send, reply)


def solve(module: object, request: Request, send: Send, reply: Done) -> None:
    """Call `parse` and then the part, and put their times and the answer in the reply."""
    part = contract.part_function(module, request.part, request.variant)
    contract.check_params(module, request.params, request.root)
    parse = contract.own_function(module, "parse", request.root)
    timed_parse = None
    if parse and contract.parse_to_call(module, part, request.root):
        timed_parse = timer(parse, request)
    timed_part = timer(part, request)
    name = request.variant or f"part{request.part}"
    if hints := hints_on_params(module, request, parse, part, name):
        reply["hints"] = hints

    read_at_top_level = data_files.take_reads()
    with profiling(request, send):
        data = request.text
        if timed_parse:
            data, parse_seconds = timed_parse(data)
            reply["parse_seconds"] = reply.get("parse_seconds", 0.0) + parse_seconds
        send({"parsed": True})
        value, seconds = timed_part(data)
        reply["seconds"] = seconds
    answer = answers.as_answer(value)
    sources = data_files.take_reads()  # the files that the answer may have come from
    if data_files.OPENED and not guard.text_was_taken():
        left_text = leaves_text_unused(part, parse if timed_parse else None)
        send({"left_text": left_text})
        if left_text:
            sources |= read_at_top_level
    if answer and (path := data_files.real_input_among(sources, request)):
        reply["error"] = slips.on_opening_real_input(path, request.root)
        reply["cause"] = "own_input"
        return
    reply["answer"] = answer
    if value is None and contract.has_a_body(part):
        reply["advice"].append(slips.on_missing_return(part, name))
    if "stdin" in (*contract.names_used_by(parse), *contract.names_used_by(part)):
        reply["advice"].append(slips.EMPTY_STANDARD_INPUT)


def leaves_text_unused(part: Any, called_parse: Any) -> bool:
    """Tell whether a function that the job's text has to pass through ignores its argument."""
    takers = [part]
    if called_parse:
        takers = [called_parse, part] if contract.takes_data(part) else [called_parse]
    return any(map(data_files.ignores_argument, takers))


def hints_on_params(
    module: object, request: Request, parse: Any, part: Callable[..., Any], name: str
) -> list[str]:
    """Return a sentence for each parameter that does not reach its function as it should."""
    hints = []
    for param in contract.missed_params(module, request.part, part, request.params):
        hints.append(
            f"`{name}` does not take the parameter {param!r}, so it ran without it. "
            f"Add the keyword: `*, {param}=...`."
        )
    for function in (parse, part):
        if hidden := contract.hidden_by_decorator(function, request.params):
            hints.append(
                f"A decorator hides what `{hidden}` takes, so it is passed every parameter. "
                "Put `@functools.wraps` on the decorator's inner function."
            )
    return hints


def profiling(request: Request, send: Send) -> contextlib.AbstractContextManager[None]:
    """Return a context that profiles its body, if the request asks for that."""
    if request.action != "profile":
        return contextlib.nullcontext()
    with without_users_folders():
        from aocrun.worker.sampling.hotspots import profiled

    return profiled(request, send)


def probing(request: Request, send: Send) -> contextlib.AbstractContextManager[None]:
    """Return a context in which the user's files get probes, if the request asks for that."""
    if request.action != "probe":
        return contextlib.nullcontext()
    with without_users_folders():
        from aocrun.worker.probing.probed_run import probed

    return probed(request, send)


def timer(function: Callable[..., Any], request: Request) -> Callable[[Any], tuple[Any, float]]:
    """Return a function that calls this one on the data, and returns its value and its seconds.

    What the function takes is worked out beforehand, so that it shows in no profile.
    """
    params = contract.taken_by(function, request.params)
    takes_data = contract.takes_data(function)

    def timed(data: Any) -> tuple[Any, float]:
        try:
            return call_timed(function, (data,) if takes_data else (), params)
        except TypeError as error:
            if not failure.users_lines(error, request.root):  # the call itself failed
                contract.check_arguments(function, data, params)
            raise

    return timed


def call_timed(
    function: Callable[..., Any], arguments: tuple[Any, ...], params: dict[str, Any]
) -> tuple[Any, float]:
    """Call the function, and return its value and its seconds."""
    # A dummy goes through the same lines first. It takes the page faults that a new process
    # would otherwise charge to the real call.
    for call in (do_nothing, function):
        start = perf_counter_ns()
        value = call(*arguments, **params)
        elapsed = perf_counter_ns() - start
    return value, elapsed / 1e9


def do_nothing(*_: object, **__: object) -> Any:
    pass
