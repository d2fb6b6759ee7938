"""Runs one job on the user's own terminal, for the debugger or the prompt."""

from __future__ import annotations

import json
import os
import sys
from typing import NoReturn

from aocrun.common.keyboard import has_keyboard
from aocrun.common.protocol import Replies, Request, ctrl_c_opens_pdb
from aocrun.worker.debugging.on_keyboard import (
    KeyboardDebugger,
    open_pdb_on_ctrl_c,
    post_mortem,
    stop_at_start,
)
from aocrun.worker.debugging.prompt import open_prompt
from aocrun.worker.job import execute
from aocrun.worker.process import ending, processes
from aocrun.worker.solution.changes import ChangeGuard
from aocrun.worker.solution.data_files import report_data_files


def serve_one(folder: str) -> NoReturn:
    """Run one job. Its request and its replies are files in `folder`, as the streams are taken."""
    with open(os.path.join(folder, "request"), "rb") as file:
        request = Request.decode(file.read())

    def send(reply: Replies) -> None:
        with open(os.path.join(folder, "replies"), "a", encoding="ascii") as replies:
            print(json.dumps(reply), file=replies)

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    KeyboardDebugger.install(request.root, send)
    if ctrl_c_opens_pdb(request.action, request.program) and has_keyboard():
        open_pdb_on_ctrl_c(request.root, send)
    processes.set_up_process()
    jobs_send = stop_at_start(request, send) if request.action == "step" else send
    try:
        if request.action == "prompt":
            report_data_files(send, request)
            if request.conditions.is_undone:
                ChangeGuard(request, send).install()
            send({"done": open_prompt(request)})
        else:
            send({"done": execute(request, jobs_send, post_mortem)})
    finally:
        ending.finish(request.conditions.patience)
        processes.end_strays()
        os._exit(0)
