"""Gives each job a process of its own, and clears up after it.

Requests come as lines of JSON on standard input, and replies leave on standard output. Both are
moved to private descriptors at once, so that all a solution prints goes to standard error.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import select
import signal
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Callable, NoReturn

from aocrun.worker import system
from aocrun.worker.ending import finish, flush_prints
from aocrun.worker.job import execute, rehearse
from aocrun.worker.loader import print_plainly
from aocrun.worker.protocol import ENCODER, REPLY_MARK, Preload, Replies, Request

if TYPE_CHECKING:
    from aocrun.worker.pages import Pages

RUNNER_CHECK_SECONDS = 0.2
DEATH_CHECK_SECONDS = 0.05
QUICKLY_FREED = 2**25  # bytes; the next job need not wait while so little is given back
CLEAN_EXIT = b'\n%s{"exit": 0}\n' % REPLY_MARK

Notice = Callable[[], object]


def silent() -> None:
    pass


class Channel:
    def __init__(self) -> None:
        self.requests, self.replies = os.dup(0), os.dup(1)
        self.to_parent: int | None = None  # a pipe, in a job that was forked ahead
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def receive(self) -> bytes:
        # With its reader gone, that pipe counts as readable. To wait on would hide the death.
        pipes = [self.requests, self.to_parent] if self.to_parent else []
        if pipes and self.to_parent in select.select(pipes, [], [])[0]:
            os._exit(1)
        chunks = [b""]
        while not chunks[-1].endswith(b"\n"):
            chunks.append(os.read(self.requests, 1 << 16))
            if not chunks[-1]:
                os._exit(0)
        return b"".join(chunks)

    def send(self, reply: Replies) -> None:
        # The first newline ends whatever a killed job left half written.
        line = memoryview(b"\n" + REPLY_MARK + ENCODER.encode(reply).encode() + b"\n")
        while line:
            line = line[os.write(self.replies, line) :]


def serve() -> NoReturn:
    channel = Channel()
    print_plainly()
    faulthandler.enable(channel.replies)
    system.dump_stack_on_request(channel.replies)
    # The shared memory of a stopped job is removed for it, which is nothing to warn about.
    sys.warnoptions.append("ignore:resource_tracker")
    folders = system.TemporaryFolders(lambda path: channel.send({"temporary": path}))
    system.adopt_strays()
    compile("", "", "exec")  # the first compilation sets up tables that every job needs
    preload = Preload.decode(channel.receive())
    if preload.adopted:
        __import__("aocrun.worker.adopted.run")
    if sys.platform == "win32" or not hasattr(os, "fork"):
        load(preload, channel, folders, may_fork=False)
        run_without_fork(channel)
    elif preload.steps:
        # In a child, so that somebody is left to clear up if the libraries allow no fork.
        supervise(channel, lambda _: serve_forks(preload, channel, folders), once=True)
    else:
        serve_forks(preload, channel, folders)


def load(
    preload: Preload, channel: Channel, folders: system.TemporaryFolders, *, may_fork: bool
) -> Callable[[], None] | None:
    """Returns what each fork must do first, or None if there can be no fork."""
    if not preload.steps:
        channel.send({"loaded": {"forks": may_fork}})
        return lambda: None
    known = set(sys.modules)
    from aocrun.worker.libraries import Libraries

    libraries = Libraries(preload)
    try:
        loaded = libraries.load(channel.send, known)
    except BaseException:
        os._exit(1)  # the job will import it for itself, and report the failure
    flush_prints()
    # The first job to end would remove a library's temporary folder for all.
    may_fork = may_fork and not any(map(os.path.exists, folders.made))
    loaded["forks"] = may_fork and libraries.survive_fork()
    channel.send({"loaded": loaded})
    return libraries.reseed if loaded["forks"] else None


def run_without_fork(channel: Channel) -> NoReturn:
    request = Request.decode(channel.receive())
    if sys.platform != "win32":  # where the Job Object sees to this
        import threading

        def leave_when_runner_does() -> None:
            os.read(channel.requests, 1)
            os.killpg(0, signal.SIGKILL)

        threading.Thread(target=leave_when_runner_does, daemon=True).start()
    run(request, channel)
    # Staying alive lets the runner find, and end, every process that the job started.
    channel.send({"spent": True})
    while True:
        time.sleep(60)


if sys.platform != "win32":

    def serve_forks(
        preload: Preload, channel: Channel, folders: system.TemporaryFolders
    ) -> NoReturn:
        # On macOS a fork is unsafe once a library may have loaded Apple's frameworks.
        may_fork = sys.platform == "linux" or not preload.steps
        reseed = load(preload, channel, folders, may_fork=may_fork)
        if reseed is None:
            take_job(channel)
        system.adopt_strays()
        rehearse()
        pages = None
        if sys.platform == "linux" and preload.steps:
            with suppress(ImportError):  # this Python may lack ctypes
                from aocrun.worker.pages import Pages

                pages = Pages(copy_all=preload.warmth == "exact")

        def work(tell: Notice) -> NoReturn:
            reseed()
            take_job(channel, pages, tell, eager=preload.eager)

        supervise(channel, work, once=False)

    def take_job(
        channel: Channel, pages: Pages | None = None, tell: Notice = silent, *, eager: bool = False
    ) -> NoReturn:
        """Each child reads its own request, so the server never holds any job's data."""
        if pages:
            pages.fetch()
        files = system.open_files() - 1 if channel.to_parent else 0
        request = Request.decode(channel.receive())
        os.close(channel.requests)
        os.setpgid(0, 0)
        if eager:
            tell()
        if not run(request, channel, silent if eager else tell):
            os._exit(0)
        if pages:
            pages.remember()
        if files and system.peak_memory() < QUICKLY_FREED and system.holds_nothing(files):
            tell()
        os._exit(0)

    def supervise(channel: Channel, work: Callable[[Notice], NoReturn], *, once: bool) -> NoReturn:
        """Do the work in a child, end what that leaves behind, and report its end.

        A child gives notice twice: when the next one can be forked without slowing the part that is
        being timed, and again if it ends with nothing to clear up.
        """
        parent, ahead = os.getppid(), not once and system.lists_children()

        def leave_if_orphaned(*_: object) -> None:
            if os.getppid() != parent:
                raise BrokenPipeError

        if hasattr(gc, "freeze"):
            gc.freeze()  # a job's collections then neither scan nor copy what it inherited
        # Without signal's wrapper, whose enums would cost each job a tenth of its time.
        set_handler = sys.modules["_signal"].signal
        on_alarm = set_handler(signal.SIGALRM, leave_if_orphaned) or int(signal.SIG_DFL)

        def start() -> tuple[int, int]:
            """The child, and the pipe for its notices."""
            listening, telling = os.pipe()
            pid = os.fork()
            if not pid:
                try:
                    set_handler(signal.SIGALRM, on_alarm)
                    os.close(listening)
                    channel.to_parent = telling if ahead else None
                    work(lambda: ahead and os.write(telling, b"."))
                finally:
                    os._exit(1)
            os.close(telling)
            return pid, listening

        child = 0
        try:
            signal.setitimer(signal.ITIMER_REAL, RUNNER_CHECK_SECONDS, RUNNER_CHECK_SECONDS)
            successor = None
            while True:
                child, pipe = successor or start()
                successor = start() if ahead and has_told(child, pipe) else None
                clean = successor is not None and has_told(child, pipe)
                os.close(pipe)
                # An orphan of the job's would be a third child. With none, the next job can begin.
                if clean and len(system.listed_children()) == 2:
                    os.write(channel.replies, CLEAN_EXIT)
                    os.waitpid(child, 0)
                    continue
                _, status, usage = os.wait4(child, 0)
                system.end_strays(child, spared=successor and successor[0])
                child, code = 0, os.waitstatus_to_exitcode(status)
                channel.send({"exit": code, "peak": system.peak_in(usage), "spent": once})
                if once:
                    os._exit(0)
        except BaseException:
            clear_up_and_leave(child)

    def has_told(child: int, pipe: int) -> bool:
        """Wait for that, or for its death, after which its own children may hold the pipe open."""
        while not select.select([pipe], [], [], DEATH_CHECK_SECONDS)[0]:
            if sys.platform == "linux" and os.waitid(
                os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT
            ):
                return False
        return bool(os.read(pipe, 1))

    def clear_up_and_leave(child: int) -> NoReturn:
        """The runner has gone, and cannot do it."""
        try:
            signal.setitimer(signal.ITIMER_REAL, 0)
            if child:
                system.kill(child, signal.SIGKILL)
                system.end_strays(child)
            import shutil

            shutil.rmtree(os.environ["AOCD_DIR"], ignore_errors=True)
        finally:
            os._exit(1)


def run(request: Request, channel: Channel, tell: Notice = silent) -> bool:
    """False in the other process of a solution that forks, which comes back here too."""
    pid = os.getpid()
    channel.send({"pid": pid})
    reply = execute(request, channel.send)
    flush_prints()
    if os.getpid() != pid:
        return False
    channel.send({"done": reply})
    tell()
    finish()
    return os.getpid() == pid  # an exit handler may fork too
