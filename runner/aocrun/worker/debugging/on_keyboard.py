"""Opens pdb on the user's terminal: at a breakpoint, Ctrl-C, a part's start or its failure."""

from __future__ import annotations

import os
import pdb
import signal
import sys
from contextlib import AbstractContextManager
from types import FrameType
from typing import Any

from aocrun.common.keyboard import has_keyboard
from aocrun.common.programs import Adopted
from aocrun.common.protocol import Replies, Request, Send
from aocrun.worker.debugging.debugger import Debugger, is_users_frame
from aocrun.worker.debugging.terminal import SavedStreams
from aocrun.worker.solution.failure import ContractError, users_frames

NOTHING_TO_INSPECT = (ContractError, SyntaxError)
OPENS_SOON = b"\npdb opens at the next line. Ctrl-C before that ends the part.\n"


class KeyboardDebugger(Debugger):
    """Takes the place of `pdb.Pdb`, so that `breakpoint()` and `pdb.set_trace()` open it too."""

    terminal: SavedStreams
    send: Send
    latest: KeyboardDebugger | None = None  # it has the breakpoints that the user has set

    @classmethod
    def install(cls, root: str, send: Send) -> None:
        """Make this the process's pdb. Call it before a solution has changed the streams."""
        cls.root = root
        cls.send = send
        cls.terminal = SavedStreams()
        pdb.Pdb = cls  # type: ignore[misc]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        with self.own_streams():
            super().__init__(*args, **kwargs)
        self.nosigint = True  # Ctrl-C stays with `open_pdb_on_ctrl_c`
        self.mode = None  # from Python 3.14, q would otherwise end in `sys.exit(1)`

    def own_streams(self) -> AbstractContextManager[None]:
        return self.terminal.in_use()

    def interaction(self, *where: Any) -> None:
        KeyboardDebugger.send({"was_debugged": True})
        running_frame = where[0]  # after a failure there is none
        is_nested = self.terminal.is_in_use  # by pdb's own `debug` command
        if not is_nested:
            KeyboardDebugger.latest = self
        super().interaction(*where)
        if running_frame and self.quitting and not is_nested:
            raise KeyboardInterrupt  # an `except Exception` would swallow pdb's BdbQuit


def open_pdb_on_ctrl_c(root: str, send: Send) -> None:
    """Have Ctrl-C break in. While pdb is open, or waits for a line, it has its usual meaning."""
    pid = os.getpid()

    def on_ctrl_c(_: int, frame: FrameType | None) -> None:
        if os.getpid() != pid:  # a fork, such as a pool's, carries on
            return
        send({"heard_ctrl_c": True})
        stack = users_frames(frame, root)
        if KeyboardDebugger.terminal.is_in_use or not stack:
            raise KeyboardInterrupt
        debugger = KeyboardDebugger.latest or KeyboardDebugger()
        KeyboardDebugger.latest = debugger
        if debugger.is_breaking_in:
            debugger.set_quit()  # or pdb would open on the exception
            raise KeyboardInterrupt
        debugger.break_in(stack[0])
        os.write(2, OPENS_SOON)  # a stream may be in the middle of a print

    signal.signal(signal.SIGINT, on_ctrl_c)


def stop_at_start(request: Request, send: Send) -> Send:
    """Have pdb open at the start of `parse` and of the part, or of a file that has neither.

    It returns the job's `send`, by which it hears how far the job has come.
    """
    if not isinstance(request.program, Adopted):
        return stop_in_module(request, send)
    calling = request.program.file_for(request.part)["calling"]
    names = [name for name, part in calling["functions"].items() if part == request.part]
    if calling["together"] or not names:
        stop_in(["<module>"], request.root)
        return send

    def send_and_listen(reply: Replies) -> None:
        send(reply)
        if reply.get("calling") == request.part and sys.gettrace() is None:
            stop_in([*names, "<lambda>"], request.root)

    return send_and_listen


def stop_in_module(request: Request, send: Send) -> Send:
    """Return a `send` that has pdb open in `parse`, and after a `c` there, again in the part."""
    part = f"part{request.part}"

    def send_and_listen(reply: Replies) -> None:
        send(reply)
        if sys.gettrace() is not None:  # pdb is stepping, or has the user's own breakpoints
            return
        if "offer" in reply:  # the module has loaded
            stop_in(["parse", part], request.root)
        elif "parsed" in reply:
            stop_in([part], request.root)

    return send_and_listen


def stop_in(names: list[str], root: str) -> None:
    """Have pdb open when the user's code of one of these names is next entered."""

    def on_call(frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_name not in names or not is_users_frame(frame, root):
            return None
        debugger = KeyboardDebugger()
        goes_on = "goes on to the part" if frame.f_code.co_name == "parse" else "goes on"
        debugger.message(f"At pdb's prompt, n runs a line, c {goes_on}, and q leaves.")
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(on_call)


def post_mortem(error: BaseException, description: str) -> None:
    """Show the solution's exception, and open pdb where it was raised."""
    if not isinstance(error, Exception) or isinstance(error, NOTHING_TO_INSPECT):
        return
    with KeyboardDebugger.terminal.in_use():
        print(description, file=sys.stderr)
        if has_keyboard():
            print("At pdb's prompt, `p NAME` shows a value, and q leaves.", file=sys.stderr)
    pdb.post_mortem(error.__traceback__)
