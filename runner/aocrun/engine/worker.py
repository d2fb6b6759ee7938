"""One worker process, as the runner sees it: two pipes, and the libraries that it holds."""

import contextlib
import json
import os

from aocrun.common.protocol import REPLY_MARK, Loaded, Preload, Replies
from aocrun.engine import system
from aocrun.engine.launch import Launch
from aocrun.files import programs

READ_SIZE = 1 << 16


class Worker:
    """It outlives its jobs. While it has one, a `RunningJob` reads from it."""

    def __init__(self, launch: Launch) -> None:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), programs.PIPE)
        self.group = launch.start([], apart=True, **pipes)
        process = self.group.process
        assert process.stdin and process.stdout and process.stderr
        self.requests = process.stdin
        self.reply_pipe, self.print_pipe = process.stdout.fileno(), process.stderr.fileno()
        self.pipes = [self.reply_pipe, self.print_pipe]  # those that are still open
        self.unread = bytearray()
        self.alive = True
        self.preload: Preload | None = None
        self.importing: int | None = None  # the place in `preload` of the import that it began last
        self.loaded: Loaded | None = None
        self.size = 0  # in memory
        self.banner = b""  # what its libraries printed, which every job's would have
        self.has_served = False

    @property
    def forks(self) -> bool:
        return self.loaded is not None and self.loaded["forks"]

    @property
    def has_died(self) -> bool:
        return self.group.process.poll() is not None

    def load(self, preload: Preload) -> None:
        self.preload = preload
        self.send(preload.encode())

    def send(self, line: bytes) -> None:
        with contextlib.suppress(OSError):  # if it has died, its closed pipe tells us next
            self.requests.write(line)
            self.requests.flush()

    def read_prints(self) -> bytes:
        """What is there, without waiting."""
        if self.print_pipe not in self.pipes or not system.readable([self.print_pipe], 0):
            return b""
        if not (data := os.read(self.print_pipe, READ_SIZE)):
            self.pipes.remove(self.print_pipe)
        return data

    def read_replies(self) -> list[Replies]:
        if not (data := os.read(self.reply_pipe, READ_SIZE)):
            return [{"spent": True}]
        self.unread += data
        if b"\n" not in data:
            return []
        *lines, self.unread = self.unread.split(b"\n")
        replies: list[Replies] = []
        for line in filter(None, lines):
            if line.startswith(REPLY_MARK):
                with contextlib.suppress(ValueError):  # a job can be killed in mid-line
                    replies.append(json.loads(line[len(REPLY_MARK) :]))
            else:
                replies.append({"dump": line.decode("ascii", "replace") + "\n"})
        return replies

    def kill(self, job: int | None = None, *, cleared_up: bool = False) -> int:
        """With all that it runs. Returns its exit code, and leaves its last prints to be read."""
        # Looking through every process is slow, and an idle server has nothing to find.
        imports_alone = self.preload is not None and bool(self.preload.imports) and not self.forks
        self.alive = False
        return self.group.end(search=job is not None or (imports_alone and not cleared_up), job=job)

    def close(self) -> None:
        if self.alive:
            self.kill()
        self.pipes = []
        with contextlib.suppress(OSError):
            self.group.process.__exit__(None, None, None)
