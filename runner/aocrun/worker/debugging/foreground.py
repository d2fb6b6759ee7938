"""Runs one job on the user's own terminal, for the debugger or the prompt."""

from __future__ import annotations

import json
import os
import signal
import sys
from types import FrameType
from typing import NoReturn

from aocrun.common.keyboard import has_keyboard
from aocrun.common.protocol import Replies, Request, is_sampled
from aocrun.worker.debugging.debugger import Debugger, post_mortem, stop_at_start
from aocrun.worker.debugging.prompt import open_prompt
from aocrun.worker.job import execute
from aocrun.worker.process import ending, processes
from aocrun.worker.solution import failure


def serve_one(folder: str) -> NoReturn:
    """The standard streams are taken, so the request and the replies are files in `folder`."""
    with open(os.path.join(folder, "request"), "rb") as file:
        request = Request.decode(file.read())

    def send(reply: Replies) -> None:
        with open(os.path.join(folder, "replies"), "a", encoding="ascii") as replies:
            print(json.dumps(reply), file=replies)

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if is_sampled(request.action, request.program) and has_keyboard():
        open_pdb_on_ctrl_c(request.root)
    processes.set_up_process()
    if request.action == "step":
        stop_at_start(request)
    try:
        if request.action == "prompt":
            send({"done": open_prompt(request)})
        else:
            send({"done": execute(request, send, post_mortem)})
    finally:
        ending.finish(request.conditions.patience)
        processes.end_strays()
        os._exit(0)


def open_pdb_on_ctrl_c(root: str) -> None:
    """While pdb is open, or still waits for a line to stop on, Ctrl-C has its usual meaning."""
    pid = os.getpid()

    def on_ctrl_c(_: int, frame: FrameType | None) -> None:
        if os.getpid() != pid:  # a fork, such as a pool's, carries on
            return
        if sys.gettrace():
            raise KeyboardInterrupt
        stack = failure.users_frames(frame, root)
        if not stack:
            raise KeyboardInterrupt
        Debugger(root).set_trace(stack[0])
        print("\npdb opens at the next line. Ctrl-C before that ends the part.", file=sys.stderr)

    signal.signal(signal.SIGINT, on_ctrl_c)
