"""What a worker asks of the system: a job's memory and stack, its end, and what it leaves."""

from __future__ import annotations

import atexit
import faulthandler
import os
import signal
import sys
import time
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Callable

if sys.platform != "win32":
    import resource
    import select

PR_SET_CHILD_SUBREAPER = 36
CLEARING_SECONDS = 2.0
LARGE_STACK, USUAL_STACK = 256 << 20, 8 << 20
STACK_EVENT = "Local\\aoc-stack-{}"


def hard_limit(cap: int, machine: int) -> int:
    """The runner holds a job to its cap. This saves the machine if the runner stands still.

    It counts memory that is reserved and never touched, so it cannot stand at the cap itself.
    """
    return max(cap + cap // 8, machine - machine // 8)


def cap_memory(cap: int) -> None:
    if sys.platform == "linux":
        size = hard_limit(cap, os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or size < hard:
            resource.setrlimit(resource.RLIMIT_DATA, (size, hard))


def uncap_memory() -> None:
    """Make room to describe a failure."""
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


if sys.platform == "win32":
    import _winapi
    import ctypes
    import msvcrt

    def peak_memory() -> int:
        # PROCESS_MEMORY_COUNTERS: two counts of 32 bits, and then the peak working set.
        counters = (ctypes.c_size_t * 10)()
        own = ctypes.c_void_p(-1)
        ctypes.WinDLL("psapi").GetProcessMemoryInfo(own, counters, ctypes.sizeof(counters))
        return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])

    def has_data(pipe: int) -> bool:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])

    def dump_stack_on_request(file: int) -> None:
        """A thread of the system's raises SIGABRT, so this works even inside a C loop."""
        kernel, forever, only_once = ctypes.WinDLL("kernel32"), -1, 8
        kernel.CreateEventW.restype = ctypes.c_void_p
        event = kernel.CreateEventW(None, True, False, STACK_EVENT.format(os.getpid()))
        kernel.RegisterWaitForSingleObject(
            ctypes.byref(ctypes.c_void_p()),
            ctypes.c_void_p(event),
            ctypes.CDLL("ucrtbase")["raise"],
            ctypes.c_void_p(signal.SIGABRT),
            forever,
            only_once,
        )

else:

    def peak_memory() -> int:
        return peak_in(resource.getrusage(resource.RUSAGE_SELF))

    def has_data(pipe: int) -> bool:
        return bool(select.select([pipe], [], [], 0)[0])

    def peak_in(usage: resource.struct_rusage) -> int:
        return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def dump_stack_on_request(file: int) -> None:
        """This works even inside a C loop. Chaining to the default action then ends the job."""
        signal.signal(signal.SIGUSR2, signal.SIG_DFL)
        faulthandler.register(signal.SIGUSR2, file, chain=True)


def pretend_terminal(columns: int, lines: int) -> None:
    """A job prints into a pipe, which has no size. The variables are for tqdm and for children."""
    os.environ.setdefault("COLUMNS", str(columns))
    os.environ.setdefault("LINES", str(lines))
    os.get_terminal_size = lambda *_: os.terminal_size((columns, lines))


def resize_stack(old: int, new: int) -> None:
    """For the processes that this one starts, unless the user has asked for more."""
    if sys.platform == "linux":
        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        if 0 <= soft <= old:
            resource.setrlimit(resource.RLIMIT_STACK, (new if hard < 0 else min(hard, new), hard))


def set_up_process(*, adopts_strays: bool = True) -> None:
    """On Linux, become the parent of orphans, even those that left the job's process group."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            libc, threads = ctypes.CDLL(None), (ctypes.c_long * 32)()
            libc.prctl(PR_SET_CHILD_SUBREAPER, int(adopts_strays), 0, 0, 0)
            # Each thread, a library's too, would take a large stack, and count it against the cap.
            libc.pthread_attr_init(threads)
            libc.pthread_attr_setstacksize(threads, ctypes.c_size_t(USUAL_STACK))
            libc.pthread_setattr_default_np(threads)


def end_strays(group: int | None = None) -> None:
    """SIGTERM first: a resource tracker outlives that, to remove the others' shared memory."""
    if sys.platform == "win32":
        return
    began = time.monotonic()
    while (waited := time.monotonic() - began) < 2 * CLEARING_SECONDS:
        number = signal.SIGTERM if waited < CLEARING_SECONDS else signal.SIGKILL
        strays = children() + ([-group] if group else [])
        if not [pid for pid in strays if kill(pid, number)]:
            return
        time.sleep(0.002)


def kill(pid: int, number: int) -> bool:
    try:
        os.kill(pid, number)
    except OSError:
        return False
    return True


def children() -> list[int]:
    """Those that still run, on Linux. The others are reaped."""
    if sys.platform != "linux":
        return []
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return []
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


def held() -> list[object] | None:
    """What a fork would lose or share: threads, children, open files and shared memory."""
    try:
        with open("/proc/self/maps", "rb") as maps:
            shared = [line for line in maps if b" rw-s " in line]
        return [os.listdir("/proc/self/task"), os.listdir("/proc/self/fd"), shared, children()]
    except OSError:
        return None


def after_import(name: str, then: Callable[[Any], None]) -> ModuleSpec | None:
    """For an import hook: the usual spec, which passes its module to `then` once that has run."""
    spec = PathFinder.find_spec(name)
    if spec is None or spec.loader is None:
        return None
    execute = spec.loader.exec_module

    def exec_module(module: Any) -> None:
        execute(module)
        then(module)

    spec.loader.exec_module = exec_module  # type: ignore[method-assign]
    return spec


class TemporaryFolders:
    """An import hook. It reports the folders that Python has promised to remove by itself."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.report = report
        self.made: list[str] = []
        if "tempfile" in sys.modules:
            self.watch(sys.modules["tempfile"])
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.watch) if name == "tempfile" else None

    def watch(self, tempfile: Any) -> None:
        if not hasattr(tempfile, "mkdtemp"):  # a user's own file of that name
            return
        make = tempfile.mkdtemp

        def mkdtemp(*given: Any, **named: Any) -> Any:
            folder = make(*given, **named)
            self.made.append(path := os.path.abspath(os.fsdecode(folder)))
            caller = sys._getframe(1)
            promised = caller.f_globals.get("__name__") in ("tempfile", "multiprocessing.util")
            if promised and caller.f_locals.get("delete", True):
                self.report(path)
            return folder

        tempfile.mkdtemp = mkdtemp


def temporary_file(data: bytes) -> str:
    """The path of a file that holds `data`, for this process and its children, until it ends."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):  # not even a kill leaves it behind
        descriptor = os.memfd_create("aoc")
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
        return f"/proc/{os.getpid()}/fd/{descriptor}"
    os.makedirs(os.environ["AOCD_DIR"], 0o700, exist_ok=True)  # a long watch may see it swept away
    path = os.path.join(os.environ["AOCD_DIR"], os.urandom(8).hex())
    with open(path, "xb") as file:
        file.write(data)
    atexit.register(remove, path)
    return path


def remove(path: str) -> None:
    with suppress(OSError):  # on Windows it may still be open; the runner removes its folder
        os.remove(path)
