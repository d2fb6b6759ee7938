"""Process control on Linux and macOS: sessions, process groups and signals."""

import contextlib
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aocrun.files.subprocesses import Child
from aocrun.worker.process.processes import CLEARING_SECONDS
from aocrun.worker.solution.failure import OWN_CACHE

if TYPE_CHECKING:
    import psutil

assert sys.platform != "win32"

SIGNAL_MEANINGS = {"SIGSEGV": "a segmentation fault", "SIGKILL": "perhaps for lack of memory"}
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Group:
    """A worker, with every process that it or its jobs start."""

    caveat: str | None = None  # what the user should know, if the system refuses to hold it

    def __init__(self, start: Callable[..., Child], apart: bool) -> None:
        """Start the worker. `apart` keeps Ctrl-C from it, so that we can first ask where it is."""
        self.process = start(start_new_session=apart)
        self.job_family: list[psutil.Process] = []  # the job that is being stopped comes first

    def limit(self, memory: int) -> None:
        """Do nothing, since on these systems a job sets its own limit."""

    def ask_for_stack(self, pid: int) -> None:
        """Make a job write its stack and die."""
        self.job_family = family(pid)  # found now, while they are still its children
        send(signal.SIGUSR2, self.job_family[:1])

    def kill_job(self) -> None:
        """Kill the job that was last asked for its stack."""
        send(signal.SIGKILL, self.job_family[:1])

    def memory(self, pid: int, doubt_above: int) -> int:
        """Return what a job and its descendants hold, counted with care if above `doubt_above`."""
        import psutil

        processes = family(pid)
        sizes = {process: resident(process.pid) for process in processes}
        # Forked children share most pages with their parent, and a slower count leaves those out.
        # On macOS it can hang for ever.
        if sys.platform == "linux" and sum(sizes.values()) > doubt_above:
            for process in processes[1:]:
                with contextlib.suppress(psutil.Error):
                    sizes[process] = process.memory_full_info().uss
        return sum(sizes.values())

    def begin_to_end(self) -> None:
        """Kill the worker's process group, and leave the wait for that to `end`."""
        if self.process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def end(self, *, search: bool, job_pid: int | None = None) -> int:
        """Kill the worker's process group, and return the worker's exit code.

        `search` also finds those that have left that group. The worker and the job at `job_pid` are
        then killed at once, and only what they started gets time to clear up.
        """
        if self.process.returncode is not None:  # reaped, so its number may be another's by now
            return self.process.returncode
        if search:
            members = [*family(self.process.pid), *self.job_family, *in_group(self.process.pid)]
            leaders = [member for member in members if member.pid in (job_pid, self.process.pid)]
            send(signal.SIGKILL, leaders)
            end_gently(members)
        with contextlib.suppress(OSError):
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()


def family(pid: int) -> "list[psutil.Process]":
    """Return a process and then all its descendants, or nothing if it has gone."""
    import psutil

    members = []
    try:
        members.append(psutil.Process(pid))
        members += members[0].children(recursive=True)
    except (psutil.AccessDenied, PermissionError):  # /proc hides other users' processes
        others = list(psutil.process_iter(["ppid"]))
        for parent in members:  # the list grows, so this comes to the grandchildren too
            members += [other for other in others if other.info["ppid"] == parent.pid]
    except psutil.Error:
        return []
    return members


def in_group(leader: int) -> "list[psutil.Process]":
    """Return a process group's members, among them the children of a worker that has died."""
    import psutil

    members = []
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if pid and os.getpgid(pid) == leader:
                members.append(psutil.Process(pid))
    return members


def send(number: int, processes: "list[psutil.Process]") -> None:
    import psutil

    for process in processes:
        with contextlib.suppress(psutil.Error):  # it checks that the pid has not been reused
            process.send_signal(number)


def end_gently(processes: "list[psutil.Process]") -> None:
    """Send SIGTERM, and SIGKILL to those that are left after a while.

    A resource tracker outlives SIGTERM, to remove the shared memory of the others.
    """
    import psutil

    def is_running(process: psutil.Process) -> bool:
        with contextlib.suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    send(signal.SIGTERM, processes)
    deadline = time.monotonic() + CLEARING_SECONDS
    while any(map(is_running, processes)) and time.monotonic() < deadline:
        time.sleep(0.002)
    send(signal.SIGKILL, processes)


def readable(pipes: list[int], seconds: float) -> list[int]:
    """Return the pipes that have data or are closed, waiting for one if need be."""
    return select.select(pipes, [], [], seconds)[0]


def describe_crash(code: int, dump: str) -> str | None:
    """Say what killed a process with this exit code, or return None if it exited by itself."""
    if code >= 0:
        return None
    try:
        name = signal.Signals(-code).name
    except ValueError:
        name = f"signal {-code}"
    killed = f"Its process was killed by {name}"
    is_deep = "  ...\n" in dump  # faulthandler stops after 100 frames
    if name == "SIGSEGV" and is_deep:
        return f"{killed} (deep recursion has probably overflowed the stack). {OWN_CACHE}"
    if name in SIGNAL_MEANINGS:
        return f"{killed} ({SIGNAL_MEANINGS[name]})."
    return f"{killed}."


def resident(pid: int) -> int:
    """Return what one process holds. It is cheap enough to ask on every tick."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError), open(f"/proc/{pid}/statm", "rb") as sizes:
            resident_pages = int(sizes.read().split()[1])
            return resident_pages * os.sysconf("SC_PAGE_SIZE")
    else:
        import psutil

        with contextlib.suppress(psutil.Error):
            return psutil.Process(pid).memory_info().rss
    return 0


def machine_memory() -> int:
    """Return the machine's memory, or a container's limit if that is less."""
    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for limit in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            sizes.append(int(Path(limit).read_bytes()))
    return min(sizes)


@contextlib.contextmanager
def suspending(jobs: Callable[[], list[int]], resumed: Callable[[float], None]) -> Iterator[None]:
    """Pass Ctrl-Z on to the jobs. `resumed` is told how long they stood still."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def signal_jobs(number: int) -> None:
        for pid in jobs():
            with contextlib.suppress(OSError):
                os.killpg(pid, number)

    def suspend(*_: Any) -> None:
        signal_jobs(signal.SIGSTOP)
        since = time.monotonic()
        signal.signal(signal.SIGTSTP, before)
        signal.raise_signal(signal.SIGTSTP)  # the runner stands still here, until `fg`
        signal.signal(signal.SIGTSTP, suspend)
        resumed(time.monotonic() - since)
        signal_jobs(signal.SIGCONT)

    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)


@contextlib.contextmanager
def terminal_kept() -> Iterator[None]:
    """Put echo and line editing back, if a job on the user's terminal leaves them off."""
    import termios

    modes = termios.tcgetattr(0) if os.isatty(0) else None
    try:
        yield
    finally:
        if modes:
            with contextlib.suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(0, termios.TCSADRAIN, modes)
