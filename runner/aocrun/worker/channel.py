"""Carries the runner's requests and orders to a worker, and its replies back.

They come on standard input, and leave on standard output. Both are moved to private descriptors at
once, so that all a solution prints goes to standard error.
"""

from __future__ import annotations

import json
import os
import signal
import sys
from typing import NoReturn

from aocrun.common.protocol import REPLY_MARK, Replies
from aocrun.worker.process import processes

if sys.platform == "win32":
    import _winapi
    import msvcrt

    def has_data(pipe: int) -> bool:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])

else:
    import select

    def has_data(pipe: int) -> bool:
        readable, _, _ = select.select([pipe], [], [], 0)
        return bool(readable)


class Channel:
    def __init__(self) -> None:
        self.requests = os.dup(0)
        self.replies = os.dup(1)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def receive(self) -> bytes:
        """Wait for a line, and return the latest: the runner has given up on any earlier one."""
        chunks = []
        while True:
            chunk = os.read(self.requests, 1 << 16)
            if not chunk:
                leave_after_the_runner()
            chunks.append(chunk)
            if chunk.endswith(b"\n"):
                return b"".join(chunks).splitlines()[-1]

    def order(self, *, wait: bool = True) -> str:
        """Return the runner's order to a running job. Without `wait`, it is "" if there is none."""
        if not wait and not has_data(self.requests):
            return ""
        return str(json.loads(self.receive()))

    def request(self) -> bytes:
        """Wait for the next request, passing over orders that came too late for the last job."""
        while True:
            line = self.receive()
            is_order = line.startswith(b'"')
            if not is_order:
                return line

    def send(self, reply: Replies) -> None:
        # The first newline ends whatever a killed job left half written.
        line = memoryview(b"\n" + REPLY_MARK + json.dumps(reply, default=str).encode() + b"\n")
        while line:
            written = os.write(self.replies, line)
            line = line[written:]


def leave_after_the_runner(job: int = 0) -> NoReturn:
    """End the job and this process, since the runner has gone and cannot clear up."""
    try:
        if job and sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0)
            processes.kill(job, signal.SIGKILL)
            processes.end_strays(job)
        import shutil

        shutil.rmtree(os.environ["AOCD_DIR"], ignore_errors=True)
    finally:
        os._exit(1)
