"""Gives each job a process of its own, and clears up after it.

Requests come as lines of JSON on standard input, and replies leave on standard output. Both are
moved to private descriptors at once, so that all a solution prints goes to standard error.
"""

from __future__ import annotations

import contextlib
import faulthandler
import gc
import json
import os
import signal
import sys
from typing import NoReturn

from aocrun.worker import system
from aocrun.worker.job import execute, flush_prints
from aocrun.worker.protocol import REPLY_MARK, Replies, Request

STACK_SIGNAL = getattr(signal, "SIGUSR2", None)
RUNNER_CHECK_SECONDS = 0.2


class Channel:
    def __init__(self) -> None:
        self.requests, self.replies = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def receive(self) -> Request:
        chunks = [b""]
        while not chunks[-1].endswith(b"\n"):
            chunks.append(os.read(self.requests, 1 << 16))
            if not chunks[-1]:
                os._exit(0)
        return Request.decode(b"".join(chunks))

    def send(self, reply: Replies) -> None:
        # The first newline ends whatever a killed job left half written.
        line = memoryview(b"\n" + REPLY_MARK + json.dumps(reply).encode() + b"\n")
        while line:
            line = line[os.write(self.replies, line) :]


def serve() -> NoReturn:
    channel = Channel()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(  # type: ignore[union-attr]
            encoding="utf-8", errors="backslashreplace", newline="\n", line_buffering=True
        )
    faulthandler.enable(channel.replies)
    if STACK_SIGNAL is not None:
        # This works even inside a C loop. Chaining to the default action then ends the job.
        signal.signal(STACK_SIGNAL, signal.SIG_DFL)
        faulthandler.register(STACK_SIGNAL, channel.replies, chain=True)
    if hasattr(os, "fork"):
        fork_for_each_job(channel)
    run_one_job(channel)


def fork_for_each_job(channel: Channel) -> NoReturn:
    """Each child reads its own request, so this process never holds any job's data."""
    runner = os.getppid()

    def leave_if_orphaned(*_: object) -> None:
        if os.getppid() != runner:
            raise BrokenPipeError

    system.adopt_strays()
    compile("", "", "exec")  # the first compilation sets up tables that every job needs
    if hasattr(gc, "freeze"):
        gc.freeze()  # a job's collections then neither scan nor copy what it inherited
    signal.signal(signal.SIGALRM, leave_if_orphaned)
    signal.setitimer(signal.ITIMER_REAL, RUNNER_CHECK_SECONDS, RUNNER_CHECK_SECONDS)
    child = None
    try:
        while True:
            child = os.fork()
            if not child:
                run_forked_job(channel)
            _, status, usage = os.wait4(child, 0)
            system.end_strays(child)
            channel.send({"exit": os.waitstatus_to_exitcode(status), "peak": system.peak_in(usage)})
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        if child:
            system.end_strays(child)
        with contextlib.suppress(OSError):
            os.rmdir(os.environ["AOCD_DIR"])
        os._exit(1)


def run_forked_job(channel: Channel) -> NoReturn:
    try:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        request = channel.receive()
        os.close(channel.requests)
        os.setpgid(0, 0)
        run(request, channel)
        os._exit(0)
    finally:
        os._exit(1)


def run_one_job(channel: Channel) -> NoReturn:
    import threading

    def leave_when_runner_does() -> None:
        os.read(channel.requests, 1)
        if hasattr(os, "killpg"):
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    request = channel.receive()
    watcher = threading.Thread(target=leave_when_runner_does, daemon=True)
    watcher.start()
    if STACK_SIGNAL is None and request.seconds:
        faulthandler.dump_traceback_later(request.seconds * 0.95, file=channel.replies)
    run(request, channel)
    # Staying alive lets the runner find, and end, every process that the job started.
    channel.send({"spent": True})
    watcher.join()
    os._exit(0)


def run(request: Request, channel: Channel) -> None:
    pid = os.getpid()
    channel.send({"pid": pid})
    reply = execute(request, channel.send)
    flush_prints()
    if os.getpid() == pid:  # a solution that forks comes back here twice
        channel.send({"done": reply})
