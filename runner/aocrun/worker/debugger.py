"""Runs one job in the foreground, where the terminal belongs to the solution."""

from __future__ import annotations

import bdb
import io
import json
import os
import pdb
import signal
import sys
import time
from types import FrameType
from typing import Any, Callable, NoReturn

from aocrun.common.keyboard import has_keyboard
from aocrun.common.paths import users_path
from aocrun.common.programs import Module
from aocrun.common.protocol import Replies, Request, Send, is_sampled
from aocrun.worker import system
from aocrun.worker.ending import finish
from aocrun.worker.failure import ContractError, users_frames
from aocrun.worker.job import execute
from aocrun.worker.repl import prompt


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
        request = Request.decode(file.read())

    def send(reply: Replies) -> None:
        with open(os.path.join(folder, "replies"), "a", encoding="ascii") as replies:
            print(json.dumps(reply), file=replies)

    def on_ctrl_c(_: int, frame: FrameType | None) -> None:
        """While pdb is open, or still waits for a line to stop on, it has its usual meaning."""
        if sys.gettrace() or not (stack := users_frames(frame, request.root)):
            raise KeyboardInterrupt
        Debugger(request.root).set_trace(stack[0])
        print("\npdb opens at the next line. Ctrl-C before that ends the part.", file=sys.stderr)

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if is_sampled(request.action, request.program) and has_keyboard():
        signal.signal(signal.SIGINT, on_ctrl_c)
    system.set_up_process()
    if request.action == "step":
        stop_at_start(request)
    try:
        is_prompt = request.action == "prompt"
        send({"done": prompt(request) if is_prompt else execute(request, send, post_mortem)})
    finally:
        finish()
        system.end_strays()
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
        error, (ContractError, SyntaxError, bdb.BdbQuit)
    ):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        print(description, file=sys.stderr)
        frames = error.__traceback__
        while frames and frames.tb_next and "aocrun." in frames.tb_frame.f_globals["__name__"]:
            frames = frames.tb_next
        pdb.post_mortem(frames)
