"""Gives each job a process of its own, and clears up after it. See `common/protocol.py`."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import time
from contextlib import suppress
from functools import cache, partial
from typing import Callable, NoReturn

from aocrun.common.protocol import NO_MORE_JOBS, Preload, Replies, Request, is_sampled
from aocrun.worker.channel import Channel, leave_after_the_runner
from aocrun.worker.job import execute
from aocrun.worker.lookout import Lookout
from aocrun.worker.process import ending, memory, processes, stack_dump
from aocrun.worker.process.temporary import TemporaryFolders
from aocrun.worker.process.threads import start_unlisted
from aocrun.worker.sampling import ticks

RUNNER_CHECK_SECONDS = 0.2


def serve() -> NoReturn:
    """Set the worker up, and serve jobs in the way that the system and the libraries allow."""
    channel = Channel()
    processes.print_plainly()
    faulthandler.enable(channel.replies)
    stack_dump.dump_stack_on_request(channel.replies)
    # The shared memory of a stopped job is removed for it, which is nothing to warn about.
    sys.warnoptions.append("ignore:resource_tracker")
    folders = TemporaryFolders(lambda path: channel.send({"temporary": path}))
    processes.set_up_process()

    preload = Preload.decode(channel.receive())
    if preload.adopted:
        __import__("aocrun.worker.adopted.file_run")
    if sys.platform == "win32" or not hasattr(os, "fork"):
        load_libraries(preload, channel, folders, may_fork=False)
        serve_without_fork(channel)
    elif preload.imports:
        # In a child, so that somebody is left to clear up if the libraries allow no fork.
        last_reply = supervise(partial(serve_forks, preload, channel, folders))
        last_reply["spent"] = True
        channel.send(last_reply)
        os._exit(0)
    else:
        serve_forks(preload, channel, folders)


def load_libraries(
    preload: Preload, channel: Channel, folders: TemporaryFolders, *, may_fork: bool
) -> bool:
    """Load the libraries and tell the runner. Return whether this process can fork for jobs."""
    if not preload.imports:
        channel.send({"loaded": {"forks": may_fork}})
        return may_fork
    known_modules = set(sys.modules)
    from aocrun.worker.libraries import Libraries

    libraries = Libraries(preload)
    try:
        loaded = libraries.load(channel.send, known_modules)
    except BaseException:
        os._exit(1)  # the job will import it for itself, and report the failure
    ending.flush_prints()
    # The first job to end would remove a library's temporary folder for all.
    has_temporary_folder = any(os.path.exists(folder) for folder in folders.made)
    forks = may_fork and not has_temporary_folder and libraries.survive_fork()
    if not forks and not preload.adopted and not preload.imports:
        prepare_to_share()
    loaded["forks"] = forks
    channel.send({"loaded": loaded})
    return forks


@cache
def prepare_to_share() -> None:
    """Do ahead what a shared process begins with: once for all forks, or while a spare waits."""
    __import__("aocrun.worker.sharing.shared_process")
    from aocrun.worker.sharing.attributes import ATTRIBUTES

    modules = sys.modules.copy()
    del modules["sys"]  # each job puts new lists there
    ATTRIBUTES.add(modules)


def run_job(line: bytes, channel: Channel) -> None:
    """Run the job that this line requests, send its reply, and end it as Python ends a script."""
    pid = os.getpid()
    request = Request.decode(line)
    if is_sampled(request.action, request.program):
        Lookout(request, channel.send, channel.order)
    channel.send({"pid": pid})
    if request.conditions.shared:
        last_reply = run_shared_jobs(request, channel)
    else:
        last_reply = {"done": execute(request, channel.send)}
    ticks.stop()
    ending.flush_prints()
    if os.getpid() != pid:  # the solution has forked, and its other process came back here too
        return
    channel.send(last_reply)
    ending.finish(request.conditions.patience)


def run_shared_jobs(request: Request, channel: Channel) -> Replies:
    """Run this job and further ones, and return the reply of the first that spoils the process."""
    from aocrun.worker.sharing.shared_process import SharedProcess

    process = SharedProcess()
    reply: Replies = {"done": execute(request, channel.send, prepare=process.set_up)}
    while process.clear_up(reply["done"]):
        ticks.stop()  # a further job is too quick to be sampled, or else is run again alone
        ending.flush_prints()
        channel.send({**reply, "kept": True})
        line = channel.request()
        if line == NO_MORE_JOBS:
            os._exit(0)
        reply = process.run_next(Request.decode(line), channel.send)
    return reply


def serve_without_fork(channel: Channel) -> NoReturn:
    """Run a single job in this very process, or those that share it, and wait to be ended."""
    ending.age_inherited_objects()
    if sys.platform != "win32":  # where the Job Object sees to this

        def leave_when_runner_does(runner: int) -> None:
            while os.getppid() == runner:
                time.sleep(RUNNER_CHECK_SECONDS)
            os.killpg(0, signal.SIGKILL)

        start_unlisted(partial(leave_when_runner_does, os.getppid()))
    run_job(channel.receive(), channel)
    last_reply: Replies = {"spent": True}
    if sys.platform == "linux" and not processes.children():
        last_reply["exit"] = 0  # so the runner need not look through every process
    # Staying alive lets the runner find, and end, every process that the job started.
    channel.send(last_reply)
    while True:
        time.sleep(60)


if sys.platform != "win32":

    def serve_forks(preload: Preload, channel: Channel, folders: TemporaryFolders) -> NoReturn:
        """Load the libraries, and fork for each job. If they allow no fork, become the one job."""
        # On macOS a fork is unsafe once a library may have loaded Apple's frameworks.
        may_fork = sys.platform == "linux" or not preload.imports
        if not load_libraries(preload, channel, folders, may_fork=may_fork):
            become_job(channel.receive(), channel, first_steps=[])
        first_steps = steps_after_fork(preload)
        processes.set_up_process()  # again, since this may be a fork, which adopts no orphans
        do_first_time_work()
        ending.age_inherited_objects()
        while True:
            line = channel.request()
            if line == NO_MORE_JOBS:  # it was meant for a kept process, which has died
                continue
            if Request.decode(line).conditions.shared:
                prepare_to_share()
            job = partial(become_job, line, channel, first_steps)
            channel.send(supervise(job))

    def do_first_time_work() -> None:
        """Do what is slow only the first time, so that no job has to."""
        compile("", "", "exec")  # this builds tables
        __import__("aocrun.worker.solution.sources")
        ticks.timer_library()
        ending.flush_prints()

    def steps_after_fork(preload: Preload) -> list[Callable[[], None]]:
        """List what each fork must do before its job, to be as if it had loaded the libraries."""
        if not preload.imports:
            return []
        from aocrun.worker.solution.randomness import reseed

        steps = [reseed]
        if sys.platform == "linux" and preload.warmth == "exact":
            with suppress(ImportError):  # this Python may lack ctypes
                from aocrun.worker.process.pages import Pages

                steps.append(Pages().copy_all)
        return steps

    def become_job(
        line: bytes, channel: Channel, first_steps: list[Callable[[], None]]
    ) -> NoReturn:
        """Run a job in this process, as the leader of a new process group, and exit."""
        os.setpgid(0, 0)
        for step in first_steps:
            step()
        run_job(line, channel)
        os._exit(0)

    def supervise(work: Callable[[], NoReturn]) -> Replies:
        """Do the work in a child, wait for its end, and end whatever it leaves behind."""
        runner = os.getppid()
        child = os.fork()
        if child == 0:
            try:
                work()
            finally:
                os._exit(1)

        def check_on_runner(*_: object) -> None:
            if os.getppid() != runner:
                leave_after_the_runner(child)

        usual_handler = signal.signal(signal.SIGALRM, check_on_runner)
        signal.setitimer(signal.ITIMER_REAL, RUNNER_CHECK_SECONDS, RUNNER_CHECK_SECONDS)
        _, status, usage = os.wait4(child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual_handler or signal.SIG_DFL)
        processes.end_strays(child)
        return {"exit": os.waitstatus_to_exitcode(status), "peak": memory.peak_in(usage)}
