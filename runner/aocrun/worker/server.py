"""Gives each job a process of its own, and clears up after it. See `common/protocol.py`."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Callable, NoReturn

from aocrun.common.protocol import (
    Preload,
    Replies,
    Request,
    is_sampled,
)
from aocrun.worker.channel import Channel, leave_after_the_runner
from aocrun.worker.job import execute
from aocrun.worker.lookout import Lookout
from aocrun.worker.process import ending, memory, processes, stack_dump, temporary
from aocrun.worker.sampling import ticks
from aocrun.worker.solution import loader

RUNNER_CHECK_SECONDS = 0.2


def serve() -> NoReturn:
    channel = Channel()
    loader.print_plainly()
    faulthandler.enable(channel.replies)
    stack_dump.dump_stack_on_request(channel.replies)
    # The shared memory of a stopped job is removed for it, which is nothing to warn about.
    sys.warnoptions.append("ignore:resource_tracker")
    folders = temporary.TemporaryFolders(lambda path: channel.send({"temporary": path}))
    processes.set_up_process()
    preload = Preload.decode(channel.receive())
    if preload.adopted:
        __import__("aocrun.worker.adopted.file_run")
    if sys.platform == "win32" or not hasattr(os, "fork"):
        load(preload, channel, folders, may_fork=False)
        run_without_fork(channel)
    elif preload.imports:
        # In a child, so that somebody is left to clear up if the libraries allow no fork.
        end = supervise(partial(serve_forks, preload, channel, folders))
        channel.send({**end, "spent": True})
        os._exit(0)
    else:
        serve_forks(preload, channel, folders)


def load(
    preload: Preload, channel: Channel, folders: temporary.TemporaryFolders, *, may_fork: bool
) -> Callable[[], None] | None:
    """Returns what each fork must do first, or None if there can be no fork."""
    if not preload.imports:
        channel.send({"loaded": {"forks": may_fork}})
        return lambda: None
    known = set(sys.modules)
    from aocrun.worker.libraries import Libraries, reseed

    libraries = Libraries(preload)
    try:
        loaded = libraries.load(channel.send, known)
    except BaseException:
        os._exit(1)  # the job will import it for itself, and report the failure
    ending.flush_prints()
    # The first job to end would remove a library's temporary folder for all.
    may_fork = may_fork and not any(map(os.path.exists, folders.made))
    loaded["forks"] = may_fork and libraries.survive_fork()
    channel.send({"loaded": loaded})
    return reseed if loaded["forks"] else None


def run(line: bytes, channel: Channel) -> bool:
    """False in the other process of a solution that forks, which comes back here too."""
    pid, request = os.getpid(), Request.decode(line)
    if is_sampled(request.action, request.program):
        Lookout(request, channel.send, channel.order)
    channel.send({"pid": pid})
    reply = execute(request, channel.send)
    ticks.stop()
    ending.flush_prints()
    if os.getpid() != pid:
        return False
    channel.send({"done": reply})
    ending.finish(request.conditions.patience)
    return os.getpid() == pid  # an exit handler may fork too


def run_without_fork(channel: Channel) -> NoReturn:
    request = channel.receive()
    if sys.platform != "win32":  # where the Job Object sees to this
        import threading

        def leave_when_runner_does(runner: int) -> None:
            while os.getppid() == runner:
                time.sleep(RUNNER_CHECK_SECONDS)
            os.killpg(0, signal.SIGKILL)

        threading.Thread(target=leave_when_runner_does, args=[os.getppid()], daemon=True).start()
    run(request, channel)
    # Staying alive lets the runner find, and end, every process that the job started.
    channel.send({"spent": True})
    while True:
        time.sleep(60)


if sys.platform != "win32":

    def serve_forks(
        preload: Preload, channel: Channel, folders: temporary.TemporaryFolders
    ) -> NoReturn:
        # On macOS a fork is unsafe once a library may have loaded Apple's frameworks.
        may_fork = sys.platform == "linux" or not preload.imports
        reseed = load(preload, channel, folders, may_fork=may_fork)
        if reseed is None:
            take_job(channel.receive(), channel)
        first_steps = [reseed]
        if sys.platform == "linux" and preload.imports and preload.warmth == "exact":
            with suppress(ImportError):  # this Python may lack ctypes
                from aocrun.worker.process.pages import Pages

                first_steps.append(Pages().copy_all)
        processes.set_up_process()
        compile("", "", "exec")  # the first builds tables, which would cost each job a millisecond
        ending.age_inherited_objects()
        while True:
            job = partial(take_job, channel.request(), channel, *first_steps)
            channel.send(supervise(job))

    def take_job(request: bytes, channel: Channel, *first_steps: Callable[[], None]) -> NoReturn:
        os.setpgid(0, 0)
        for step in first_steps:
            step()
        run(request, channel)
        os._exit(0)

    def supervise(work: Callable[[], NoReturn]) -> Replies:
        """Do the work in a child, wait for its end, and end whatever it leaves behind."""
        runner, child = os.getppid(), os.fork()
        if not child:
            try:
                work()
            finally:
                os._exit(1)

        def check_on_runner(*_: object) -> None:
            if os.getppid() != runner:
                leave_after_the_runner(child)

        before = signal.signal(signal.SIGALRM, check_on_runner)
        signal.setitimer(signal.ITIMER_REAL, RUNNER_CHECK_SECONDS, RUNNER_CHECK_SECONDS)
        _, status, usage = os.wait4(child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before or signal.SIG_DFL)
        processes.end_strays(child)
        return {"exit": os.waitstatus_to_exitcode(status), "peak": memory.peak_in(usage)}
