"""Process control on Windows: a Job Object for each worker, and an event in place of a signal.

The names that the engine uses do what those of `posix.py` say.
"""

import _winapi
import contextlib
import ctypes
import msvcrt
import sys
import time
from collections.abc import Callable, Iterator
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof
from functools import cache

import psutil

from aocrun.files.subprocesses import Child
from aocrun.worker.process.memory import hard_limit
from aocrun.worker.process.stack_dump import STACK_EVENT
from aocrun.worker.solution.failure import OWN_CACHE, windows_crash

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
EVENT_MODIFY_STATE = 0x2

# The classes of a Job Object's information.
PROCESS_LIST = 3
EXTENDED_LIMITS = 9

# The flags of its limits.
LIMIT_JOB_MEMORY = 0x200
NO_CRASH_DIALOG = 0x400
CHILDREN_STAY_OUT = 0x1000
KILL_ON_CLOSE = 0x2000

STACK_OVERFLOW = 0xC00000FD  # an exit code
MOST_MEMBERS = 1024
DEATH_SECONDS = 5.0
REFUSED = (
    "Windows refused aoc a Job Object (error {}). A part may briefly pass the memory cap, and a "
    "process that it starts may outlive it."
)

kernel = ctypes.WinDLL("kernel32", use_last_error=True)
kernel.CreateJobObjectW.restype = c_void_p
kernel.OpenEventW.restype = c_void_p


class JobLimits(ctypes.Structure):
    """This is Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_sets", c_size_t * 2),
        ("most_processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
        ("transfers", c_int64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class Members(ctypes.Structure):
    """This is Windows' JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("pids", c_size_t * MOST_MEMBERS))


def set_limits(job: c_void_p, limits: JobLimits) -> bool:
    return bool(kernel.SetInformationJobObject(job, EXTENDED_LIMITS, byref(limits), sizeof(limits)))


@cache
def runners_job() -> c_void_p:
    """Return the Job Object that holds the runner itself. The first call makes it."""
    job = c_void_p(kernel.CreateJobObjectW(None, None))
    # If this is refused, so is each worker's, and that is reported.
    kernel.AssignProcessToJobObject(job, c_void_p(_winapi.GetCurrentProcess()))
    return job


@contextlib.contextmanager
def ending_with_the_runner() -> Iterator[None]:
    """Make what is started meanwhile end with the runner. Git's daemon, say, may outlive it."""
    set_limits(runners_job(), JobLimits(flags=KILL_ON_CLOSE))
    try:
        yield
    finally:
        set_limits(runners_job(), JobLimits(flags=KILL_ON_CLOSE | CHILDREN_STAY_OUT))


class Group:
    """Only the runner holds the Job Object, so its members end even if the runner is killed."""

    def __init__(self, start: Callable[..., Child], apart: bool) -> None:
        # Suspended, since an environment's python.exe starts the true one at once.
        flags = CREATE_SUSPENDED | (_winapi.CREATE_NEW_PROCESS_GROUP if apart else 0)
        with ending_with_the_runner():  # or a kill just now would leave it suspended for ever
            self.process = start(creationflags=flags)
        self.handle = c_void_p(kernel.CreateJobObjectW(None, None))
        self.caveat: str | None = None
        self.note_refusal(set_limits(self.handle, JobLimits(flags=KILL_ON_CLOSE | NO_CRASH_DIALOG)))
        process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, self.process.pid)
        self.note_refusal(kernel.AssignProcessToJobObject(self.handle, c_void_p(process)))
        ctypes.WinDLL("ntdll").NtResumeProcess(c_void_p(process))
        _winapi.CloseHandle(process)

    def note_refusal(self, granted: bool) -> None:
        """Keep a caveat for the user, if this is the first call that Windows has refused."""
        if not granted and self.caveat is None:
            self.caveat = REFUSED.format(ctypes.get_last_error())

    def limit(self, memory: int) -> None:
        flags = KILL_ON_CLOSE | NO_CRASH_DIALOG | LIMIT_JOB_MEMORY
        most = hard_limit(memory, machine_memory())
        self.note_refusal(set_limits(self.handle, JobLimits(flags=flags, job_memory=most)))

    def ask_for_stack(self, pid: int) -> None:
        if event := kernel.OpenEventW(EVENT_MODIFY_STATE, False, STACK_EVENT.format(pid)):
            kernel.SetEvent(c_void_p(event))
            _winapi.CloseHandle(event)

    def kill_job(self) -> None:
        if self.caveat:  # the Job Object may not hold them
            for pid in self.members():
                with contextlib.suppress(psutil.Error):
                    psutil.Process(pid).kill()
        kernel.TerminateJobObject(self.handle, 1)

    def members(self) -> list[int]:
        """Return the ids of the worker and of all that it has started."""
        with contextlib.suppress(psutil.Error):
            if self.caveat and self.process.poll() is None:
                children = psutil.Process(self.process.pid).children(recursive=True)
                return [self.process.pid, *(child.pid for child in children)]
        listing = Members()
        kernel.QueryInformationJobObject(
            self.handle, PROCESS_LIST, byref(listing), sizeof(listing), None
        )
        return list(listing.pids[: listing.listed])

    def memory(self, pid: int, doubt_above: int) -> int:
        return sum(map(resident, self.members()))

    def begin_to_end(self) -> None:
        """Kill the worker, and leave the wait for that to `end`."""
        self.kill_job()

    def end(self, *, search: bool, job_pid: int | None = None) -> int:
        if self.handle:
            self.kill_job()
            self.process.kill()
            deadline = time.monotonic() + DEATH_SECONDS
            while self.members() and time.monotonic() < deadline:  # they keep their files open
                time.sleep(0.001)
            kernel.CloseHandle(self.handle)
            self.handle = c_void_p()
        return self.process.wait()


def readable(pipes: list[int], seconds: float) -> list[int]:
    def has_news(pipe: int) -> bool:
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
        except OSError:
            return True  # it is closed

    deadline = time.monotonic() + seconds
    while True:
        ready = [pipe for pipe in pipes if has_news(pipe)]
        if ready or time.monotonic() >= deadline:
            return ready
        time.sleep(0.001)


def describe_crash(code: int, dump: str) -> str | None:
    cause = windows_crash(code)
    if cause is None:
        return None
    if code == STACK_OVERFLOW:
        return f"Its process was ended by {cause}. {OWN_CACHE}"
    return f"Its process was ended by {cause}."


def resident(pid: int) -> int:
    with contextlib.suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss
    return 0


def machine_memory() -> int:
    return psutil.virtual_memory().total


def suspending(*_: object) -> contextlib.nullcontext[None]:
    """Do nothing, since Windows has no Ctrl-Z."""
    return contextlib.nullcontext()


@contextlib.contextmanager
def terminal_kept() -> Iterator[None]:
    console = c_void_p(_winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE))
    mode = c_uint32()
    is_console = kernel.GetConsoleMode(console, byref(mode))
    try:
        yield
    finally:
        if is_console:
            kernel.SetConsoleMode(console, mode)
