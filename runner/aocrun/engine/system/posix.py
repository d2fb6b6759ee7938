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

from aocrun.files.programs import Child
from aocrun.worker.process.processes import CLEARING_SECONDS
from aocrun.worker.solution.failure import OWN_CACHE

if TYPE_CHECKING:
    import psutil

assert sys.platform != "win32"

CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Group:
    caveat: str | None = None  # what the user should know, if the system refuses to hold it

    def __init__(self, start: Callable[..., Child], apart: bool) -> None:
        """`apart` keeps Ctrl-C away from it, so that the runner can first ask where it is."""
        self.process = start(start_new_session=apart)
        self.asked: list[psutil.Process] = []

    def limit(self, memory: int) -> None:
        """Here a job sets its own."""

    def ask_for_stack(self, pid: int) -> None:
        """Make a job write its stack and die."""
        self.asked = family(pid)  # found now, while they are still its children
        send(signal.SIGUSR2, self.asked[:1])

    def kill_job(self) -> None:
        send(signal.SIGKILL, self.asked[:1])

    def memory(self, pid: int, doubt_above: int) -> int:
        """What a job and its descendants hold."""
        import psutil

        sizes = {process: resident(process.pid) for process in family(pid)}
        # Forked children share most pages with their parent, and a slower count leaves those out.
        # On macOS it can hang for ever.
        if sys.platform == "linux" and sum(sizes.values()) > doubt_above:
            for process in list(sizes)[1:]:
                with contextlib.suppress(psutil.Error):
                    sizes[process] = process.memory_full_info().uss
        return sum(sizes.values())

    def end(self, *, search: bool, job: int | None = None) -> int:
        """Returns the exit code. Without `search`, only its own process group is ended."""
        if self.process.returncode is not None:  # reaped, so its number may be another's by now
            return self.process.returncode
        if search:
            members = [*family(self.process.pid), *self.asked, *in_group(self.process.pid)]
            send(signal.SIGKILL, [each for each in members if each.pid in (job, self.process.pid)])
            end_gently(members)
        with contextlib.suppress(OSError):
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()


def family(pid: int) -> "list[psutil.Process]":
    import psutil

    found = []
    try:
        found.append(psutil.Process(pid))
        found += found[0].children(recursive=True)
    except (psutil.AccessDenied, PermissionError):  # /proc hides other users' processes
        others = list(psutil.process_iter(["ppid"]))
        for parent in found:
            found += [each for each in others if each.info["ppid"] == parent.pid]
    except psutil.Error:
        return []
    return found


def in_group(leader: int) -> "list[psutil.Process]":
    """The children of a worker that has died are no longer its family, but are still here."""
    import psutil

    found = []
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if pid and os.getpgid(pid) == leader:
                found.append(psutil.Process(pid))
    return found


def send(number: int, processes: "list[psutil.Process]") -> None:
    import psutil

    for process in processes:
        with contextlib.suppress(psutil.Error):  # it checks that the pid has not been reused
            process.send_signal(number)


def end_gently(processes: "list[psutil.Process]") -> None:
    """A resource tracker outlives SIGTERM, to remove the shared memory of the others."""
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
    """The pipes that have data or are closed, waiting for one if need be."""
    return select.select(pipes, [], [], seconds)[0]


def describe_crash(code: int, dump: str) -> str | None:
    if code >= 0:
        return None
    name = next((each.name for each in signal.Signals if each == -code), f"signal {-code}")
    meaning = {"SIGSEGV": " (a segmentation fault)", "SIGKILL": " (perhaps for lack of memory)"}
    if name == "SIGSEGV" and "  ...\n" in dump:  # faulthandler stops after 100 frames
        overflow = "deep recursion has probably overflowed the stack"
        return f"Its process was killed by {name} ({overflow}). {OWN_CACHE}"
    return f"Its process was killed by {name}{meaning.get(name, '')}."


def resident(pid: int) -> int:
    """What one process holds. It is cheap enough to ask on every tick."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError), open(f"/proc/{pid}/statm", "rb") as sizes:
            return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    else:
        import psutil

        with contextlib.suppress(psutil.Error):
            return psutil.Process(pid).memory_info().rss
    return 0


def machine_memory() -> int:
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
        signal.raise_signal(signal.SIGTSTP)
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
