"""Runs one job in the foreground, where the terminal belongs to the solution."""

from __future__ import annotations

import bdb
import json
import os
import pdb
import sys
from typing import NoReturn

from aocrun.worker import system
from aocrun.worker.ending import finish
from aocrun.worker.failure import ContractError
from aocrun.worker.job import execute
from aocrun.worker.protocol import Replies, Request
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
    try:
        send({"done": prompt(request) if request.repl else execute(request, send, post_mortem)})
    finally:
        finish()
        system.end_strays()
        os._exit(0)


def post_mortem(error: BaseException, description: str) -> None:
    if isinstance(error, Exception) and not isinstance(
        error, (ContractError, SyntaxError, bdb.BdbQuit)
    ):
        print(description, file=sys.stderr)
        frames = error.__traceback__
        while frames and frames.tb_next and "aocrun." in frames.tb_frame.f_globals["__name__"]:
            frames = frames.tb_next
        pdb.post_mortem(frames)
