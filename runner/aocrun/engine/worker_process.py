"""One worker as the runner sees it: its process, its pipes, and what it has loaded.

The life of a worker:

    State     How to tell        It gets there by
    blank     `preload` is None  being started, so that Python boots before any job is known
    loading   `loaded` is None   `load()`, which names its libraries once and for all
    ready     `loaded` is set    its reply `loaded`. From then on it takes one job at a time.
    dead      `alive` is False   `kill()`, `dismiss()` or `close()`

A ready worker that `forks` outlives its jobs. Any other is spent after one. While it has a job, a
`RunningJob` reads its pipes. In between it lies in the `WorkerPool`, and nobody reads them.

If a job's process is kept for the next job, its worker lies in `SharedProcesses` instead.
"""

import contextlib
import json
import os

from aocrun.common.protocol import NO_MORE_JOBS, REPLY_MARK, Loaded, Preload, Replies
from aocrun.engine import system
from aocrun.engine.launch import Launcher
from aocrun.files.subprocesses import PIPE

READ_SIZE = 1 << 16
LEAVING_SECONDS = 1.0


class Worker:
    def __init__(self, launcher: Launcher) -> None:
        self.group = launcher.start([], apart=True, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        self.alive = True
        self.is_dying = False  # it was dismissed, and has yet to be closed
        self.has_served = False

        process = self.group.process
        assert process.stdin and process.stdout and process.stderr
        self.requests = process.stdin
        self.reply_pipe = process.stdout.fileno()
        self.print_pipe = process.stderr.fileno()
        self.open_pipes = [self.reply_pipe, self.print_pipe]
        self.unfinished_line = bytearray()  # of the reply pipe

        self.preload: Preload | None = None
        self.importing: int | None = None  # the place in `preload` of the import that it began last
        self.loaded: Loaded | None = None
        self.size = 0  # in memory
        self.banner = b""  # what its libraries printed, which every job's would have
        self.kept_pid: int | None = None  # of a job's process that waits for another job
        self.shared_jobs = 0  # that its latest process has run

    @property
    def forks(self) -> bool:
        return self.loaded is not None and self.loaded["forks"]

    @property
    def has_died(self) -> bool:
        return self.group.process.poll() is not None

    def load(self, preload: Preload) -> None:
        """Tell a blank worker which libraries to import, and do not wait for them."""
        self.preload = preload
        self.send(preload.encode())

    def mark_ready(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.size = loaded.get("memory", 0)

    def send(self, line: bytes) -> None:
        with contextlib.suppress(OSError):  # if it has died, its closed pipe tells us next
            self.requests.write(line)
            self.requests.flush()

    def read_prints(self) -> bytes:
        """Return what is waiting in the pipe for prints, which may be nothing."""
        if self.print_pipe not in self.open_pipes:
            return b""
        if not system.readable([self.print_pipe], 0):
            return b""
        data = os.read(self.print_pipe, READ_SIZE)
        if not data:
            self.open_pipes.remove(self.print_pipe)
        return data

    def read_replies(self) -> list[Replies]:
        """Return the replies that have come whole. Call it only when their pipe is readable."""
        data = os.read(self.reply_pipe, READ_SIZE)
        if not data:
            return [{"spent": True}]
        self.unfinished_line += data
        if b"\n" not in data:
            return []
        *lines, self.unfinished_line = self.unfinished_line.split(b"\n")
        replies: list[Replies] = []
        for line in lines:
            if line.startswith(REPLY_MARK):
                with contextlib.suppress(ValueError):  # a job can be killed in mid-line
                    replies.append(json.loads(line.removeprefix(REPLY_MARK)))
            elif line:
                replies.append({"dump": line.decode("ascii", "replace") + "\n"})
        return replies

    def kill(self, job_pid: int | None = None, *, cleared_up: bool = False) -> int:
        """Kill it with all that it runs, and return its exit code. Its last prints stay readable.

        `cleared_up` says that the worker has itself ended whatever its job started.
        """
        self.alive = False
        if self.kept_pid and self.forks:  # that process has a group of its own
            self.send(NO_MORE_JOBS + b"\n")
            system.readable([self.reply_pipe], LEAVING_SECONDS)
        # Looking through every process is slow, and an idle server has nothing to find. But a
        # library that is still loading, or that cannot be forked, may have started processes.
        has_libraries = self.preload is not None and bool(self.preload.imports)
        may_have_strays = has_libraries and not self.forks and not cleared_up
        return self.group.end(search=job_pid is not None or may_have_strays, job_pid=job_pid)

    def dismiss(self) -> None:
        """Kill a worker that has left nothing running, without waiting for its memory to go."""
        self.alive = False
        self.is_dying = True
        self.group.begin_to_end()

    def close(self) -> None:
        """Kill it if it is alive, and close its pipes."""
        if self.alive:
            self.kill()
        elif self.is_dying:
            self.is_dying = False
            self.group.end(search=False)
        self.open_pipes = []
        with contextlib.suppress(OSError):
            self.group.process.__exit__(None, None, None)
