"""The parts of running processes that differ between systems."""

import contextlib
import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def readable(pipes: list[int], seconds: float) -> list[int]:
    """The pipes that have data or are closed, waiting for one if need be."""
    if sys.platform != "win32":
        return select.select(pipes, [], [], seconds)[0]
    import _winapi
    import msvcrt

    def has_news(pipe: int) -> bool:
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
        except OSError:
            return True

    deadline = time.monotonic() + seconds
    while not (ready := list(filter(has_news, pipes))) and time.monotonic() < deadline:
        time.sleep(0.001)
    return ready


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and SIGTERM back until the block ends, where the system can."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def machine_memory() -> int:
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total
    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for limit in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            sizes.append(int(Path(limit).read_bytes()))
    return min(sizes)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def family(pid: int) -> "list[psutil.Process]":
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def memory_in_use(pid: int, doubt_above: int) -> int:
    """What a process and its descendants hold."""
    import psutil

    sizes = {}
    for process in family(pid):
        with contextlib.suppress(psutil.Error):
            sizes[process] = process.memory_info().rss
    for process in list(sizes)[1:] if sum(sizes.values()) > doubt_above else ():
        # Forked children share most pages with their parent; this slower count leaves them out.
        with contextlib.suppress(psutil.Error):  # macOS may not allow it
            sizes[process] = process.memory_full_info().uss
    return sum(sizes.values())


def kill_all(processes: "list[psutil.Process]") -> None:
    import psutil

    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


def kill_group(pid: int) -> None:
    if sys.platform == "win32":
        kill_all(family(pid))
    else:
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def ask_for_stack(pid: int) -> bool:
    """Make a job write its stack and die. False where the system cannot."""
    if sys.platform == "win32":
        return False
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGUSR2)
    return True
