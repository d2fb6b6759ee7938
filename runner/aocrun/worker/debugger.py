"""Gives the user the keyboard in a job: pdb, or a prompt with the solution's names and input."""

from __future__ import annotations

import bdb
import code
import contextlib
import io
import json
import os
import pdb
import re
import signal
import sys
import time
from types import FrameType
from typing import Any, Callable, NoReturn

from aocrun.common.keyboard import has_keyboard
from aocrun.common.paths import users_path
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Done, Replies, Request, Send, is_sampled
from aocrun.worker import contract, ending, failure, loader, processes
from aocrun.worker.job import execute
from aocrun.worker.own_imports import without_users_folders

STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
FILE_NAME = "<stdin>"


class Debugger(pdb.Pdb):
    """It stops only in the user's code, and so never in the signal handler that opens it."""

    def __init__(self, root: str, **streams: Any) -> None:
        super().__init__(nosigint=True, **streams)
        self.root = root

    def stop_here(self, frame: FrameType) -> bool:
        return bool(users_path(frame.f_code.co_filename, self.root)) and super().stop_here(frame)

    def get_stack(self, *where: Any) -> tuple[list[tuple[FrameType, int]], int]:
        whole = super().get_stack(*where)[0]
        stack = [each for each in whole if users_path(each[0].f_code.co_filename, self.root)]
        return stack, len(stack) - 1


class RelayedDebugger(Debugger):
    """For a job that has no terminal: the runner shows what it says, and sends what is typed."""

    def __init__(self, root: str, send: Send, order: Callable[[], str]) -> None:
        self.send, self.order, self.said = send, order, io.StringIO()
        super().__init__(root, stdin=self, stdout=self.said)

    def readline(self) -> str:
        self.send({"said": self.said.getvalue(), "debugger": "asking"})
        self.said.truncate(self.said.seek(0))
        return self.order() + "\n"

    def set_continue(self) -> None:
        super().set_continue()
        self.send({"debugger": "working" if self.breaks else "closed"})

    def set_quit(self) -> None:
        self.send({"debugger": "quit"})
        time.sleep(60)  # until it is stopped


def debug(folder: str) -> NoReturn:
    """The standard streams are taken, so the request and the replies are files in `folder`."""
    with open(os.path.join(folder, "request"), "rb") as file:
        pid, request = os.getpid(), Request.decode(file.read())

    def send(reply: Replies) -> None:
        with open(os.path.join(folder, "replies"), "a", encoding="ascii") as replies:
            print(json.dumps(reply), file=replies)

    def on_ctrl_c(_: int, frame: FrameType | None) -> None:
        """While pdb is open, or still waits for a line to stop on, it has its usual meaning."""
        if os.getpid() != pid:  # a fork, such as a pool's, carries on
            return
        if sys.gettrace() or not (stack := failure.users_frames(frame, request.root)):
            raise KeyboardInterrupt
        Debugger(request.root).set_trace(stack[0])
        print("\npdb opens at the next line. Ctrl-C before that ends the part.", file=sys.stderr)

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if is_sampled(request.action, request.program) and has_keyboard():
        signal.signal(signal.SIGINT, on_ctrl_c)
    processes.set_up_process()
    if request.action == "step":
        stop_at_start(request)
    try:
        is_prompt = request.action == "prompt"
        send({"done": prompt(request) if is_prompt else execute(request, send, post_mortem)})
    finally:
        ending.finish(request.patience)
        processes.end_strays()
        os._exit(0)


def stop_at_start(request: Request) -> None:
    """Of the part; or of the file, where it need have no such function."""
    name = f"part{request.part}" if isinstance(request.program, Module) else "<module>"

    def on_call(frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_name != name or not users_path(frame.f_code.co_filename, request.root):
            return None
        debugger = pdb.Pdb()
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(on_call)


def post_mortem(error: BaseException, description: str) -> None:
    if isinstance(error, Exception) and not isinstance(
        error, (failure.ContractError, SyntaxError, bdb.BdbQuit)
    ):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        print(description, file=sys.stderr)
        frames = error.__traceback__
        while frames and frames.tb_next and "aocrun." in frames.tb_frame.f_globals["__name__"]:
            frames = frames.tb_next
        pdb.post_mortem(frames)


def prompt(request: Request) -> Done:
    """A solution that fails still gets its prompt, with what there is: that is when it helps."""
    names: dict[str, Any] = {"text": request.text}
    sound = True
    try:
        gather(names, request)
    except BaseException as error:
        with without_users_folders():
            print(failure.describe(error, request), file=sys.stderr)
        sound = False
    names |= {"__name__": "__main__"}
    if has_keyboard():
        interact(names)
        return {}
    return {} if read_statements(names) and sound else {"error": "It raised; see above."}


def gather(names: dict[str, Any], request: Request) -> None:
    loader.enter_workspace(request)
    if isinstance(request.program, Adopted):
        from aocrun.worker.adopted.run import names_at_a_part

        names_at_a_part(request, names)
        return
    if not isinstance(request.program, Module):
        raise failure.ContractError("A `command` runs it, so the prompt has only `text`.")
    module = loader.new_module(request.path, request.root)
    try:
        loader.run_module(module)
    finally:
        names |= vars(module) | names
    parse = contract.own_function(module, "parse", request.root)
    data = request.text
    if parse and contract.takes_data(getattr(module, "part1", parse)):
        given = [data] if contract.takes_data(parse) else []
        data = parse(*given, **contract.taken_by(parse, request.params))
    names["data"] = data


def interact(names: dict[str, Any]) -> None:
    with without_users_folders():
        try:
            start_ipython = __import__("IPython").start_ipython
        except ImportError:
            start_ipython = None
            complete_names(names)
    with contextlib.suppress(SystemExit):
        if start_ipython:
            start_ipython(argv=["--no-banner", "--no-confirm-exit"], user_ns=names)
        else:
            code.interact("", local=names, exitmsg="")


def complete_names(names: dict[str, Any]) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError):
            import readline
            import rlcompleter

            readline.set_completer(rlcompleter.Completer(names).complete)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


class PipedConsole(code.InteractiveConsole):
    """Shows values as a prompt does, but a block needs no empty line after it and may hold one."""

    failed = False

    def showtraceback(self) -> None:
        self.failed = True
        kind, error, frames = sys.exc_info()
        sys.__excepthook__(kind, error.with_traceback(frames.tb_next), frames.tb_next)  # type: ignore[arg-type,union-attr]

    def showsyntaxerror(self, *given: Any, **named: Any) -> None:
        self.failed = True
        super().showsyntaxerror(*given, **named)

    def run_if_whole(self, lines: list[str], *, block_ends: bool = True) -> None:
        source = "\n".join([*lines, ""] if block_ends else lines)
        if not self.runsource(source, FILE_NAME):
            lines.clear()
            ending.flush_prints()


def read_statements(names: dict[str, Any]) -> bool:
    """Whether all of them went well."""
    console = PipedConsole(names)
    lines: list[str] = []
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    try:
        for line in sys.stdin:
            if lines and STARTS_STATEMENT.match(line):
                console.run_if_whole(lines)
            lines.append(line.rstrip("\r\n"))
            if len(lines) == 1:
                console.run_if_whole(lines, block_ends=False)
        console.run_if_whole(lines)
    except SystemExit as stop:
        return not (stop.code or console.failed)
    if lines:
        print(f"SyntaxError: this statement has no end: {lines[0].strip()}", file=sys.stderr)
    return not (lines or console.failed)
