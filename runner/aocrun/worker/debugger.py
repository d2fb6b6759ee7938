"""Runs one job in the foreground, where the terminal belongs to the solution."""

from __future__ import annotations

import bdb
import json
import os
import pdb
import sys
from types import FrameType
from typing import Any, NoReturn

from aocrun.common.paths import users_path
from aocrun.common.programs import Module
from aocrun.common.protocol import Replies, Request
from aocrun.worker import system
from aocrun.worker.ending import finish
from aocrun.worker.failure import ContractError
from aocrun.worker.job import execute
from aocrun.worker.repl import prompt


def debug(folder: str) -> NoReturn:
    """The standard streams are taken, so the request and the replies are files in `folder`."""
    with open(os.path.join(folder, "request"), "rb") as file:
        request = Request.decode(file.read())

    def send(reply: Replies) -> None:
        with open(os.path.join(folder, "replies"), "a", encoding="ascii") as replies:
            print(json.dumps(reply), file=replies)

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    system.adopt_strays()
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
        print(description, file=sys.stderr)
        frames = error.__traceback__
        while frames and frames.tb_next and "aocrun." in frames.tb_frame.f_globals["__name__"]:
            frames = frames.tb_next
        pdb.post_mortem(frames)
