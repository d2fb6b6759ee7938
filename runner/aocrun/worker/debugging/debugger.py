"""Opens pdb in a job: on its running line, at a part's start, or where it has failed."""

from __future__ import annotations

import bdb
import io
import pdb
import signal
import sys
import time
from types import FrameType, TracebackType
from typing import Any, Callable

from aocrun.common.paths import users_path
from aocrun.common.programs import Module
from aocrun.common.protocol import Request, Send
from aocrun.worker.solution.failure import ContractError

NOTHING_TO_INSPECT = (ContractError, SyntaxError, bdb.BdbQuit)


class Debugger(pdb.Pdb):
    """It stops only in the user's code, and so never in the signal handler that opens it."""

    def __init__(self, root: str, **streams: Any) -> None:
        super().__init__(nosigint=True, **streams)
        self.root = root

    def stop_here(self, frame: FrameType) -> bool:
        return is_users(frame, self.root) and super().stop_here(frame)

    def get_stack(self, *where: Any) -> tuple[list[tuple[FrameType, int]], int]:
        whole, _ = super().get_stack(*where)
        stack = [(frame, line) for frame, line in whole if is_users(frame, self.root)]
        return stack, len(stack) - 1


class RelayedDebugger(Debugger):
    """In a job that has no terminal, the runner shows what pdb says, and sends what is typed."""

    def __init__(self, root: str, send: Send, order: Callable[[], str]) -> None:
        self.send = send
        self.order = order
        self.said = io.StringIO()
        super().__init__(root, stdin=self, stdout=self.said)

    def readline(self) -> str:
        self.send({"said": self.said.getvalue(), "debugger": "asking"})
        self.said.seek(0)
        self.said.truncate()
        return self.order() + "\n"

    def set_continue(self) -> None:
        super().set_continue()
        self.send({"debugger": "working" if self.breaks else "closed"})

    def set_quit(self) -> None:
        self.send({"debugger": "quit"})
        time.sleep(60)  # until it is stopped


def is_users(frame: FrameType, root: str) -> bool:
    return bool(users_path(frame.f_code.co_filename, root))


def stop_at_start(request: Request) -> None:
    """Have pdb open at the start of the part, or of a file that need have no such function."""
    name = f"part{request.part}" if isinstance(request.program, Module) else "<module>"

    def on_call(frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_name != name or not is_users(frame, request.root):
            return None
        debugger = pdb.Pdb()
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(on_call)


def post_mortem(error: BaseException, description: str) -> None:
    """Show the solution's exception, and open pdb where it was raised."""
    if not isinstance(error, Exception) or isinstance(error, NOTHING_TO_INSPECT):
        return
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print(description, file=sys.stderr)
    pdb.post_mortem(below_own_frames(error.__traceback__))


def below_own_frames(traceback: TracebackType | None) -> TracebackType | None:
    while traceback and traceback.tb_next and "aocrun." in traceback.tb_frame.f_globals["__name__"]:
        traceback = traceback.tb_next
    return traceback
