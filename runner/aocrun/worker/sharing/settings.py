"""Lists what a process holds outside any module, which a job could leave to the next one."""

from __future__ import annotations

import _thread
import abc
import atexit
import gc
import os
import signal
import sys
from _locale import LC_ALL, setlocale
from contextvars import copy_context
from typing import NamedTuple

from aocrun.worker.sampling import ticks

# The module `signal` wraps each handler in an enum, which takes fifty times as long.
handler_of = sys.modules["_signal"].getsignal
# The handler of the ticks is reset after each job.
SIGNALS = [int(number) for number in signal.valid_signals() if number != ticks.SIGNAL]


def current_settings() -> list[object]:
    """Return a list that compares equal for as long as none of these has changed."""
    return [
        _thread._count(),
        children_so_far(),
        lowest_free_descriptor(),  # it differs while a file is left open
        atexit._ncallbacks(),
        os.getcwd(),
        file_mode_mask(),
        list(map(handler_of, SIGNALS)),
        alarms(),
        list(map(repr, copy_context().values())),  # such as decimal's precision
        setlocale(LC_ALL),
        abc.get_cache_token(),
        gc.isenabled(),
        gc.get_threshold(),
        sys.gettrace(),
        sys.getprofile(),
        sys.getswitchinterval(),
        sys.stdin.closed,
        sys.stdout.closed,
        sys.stderr.closed,
    ]


class Restorable(NamedTuple):
    """Holds the settings that jobs often change, and that are put back for the next one."""

    recursion_limit: int
    path: list[str]
    digit_limit: int | None  # writing out an answer lifts it; an older Python has none

    @classmethod
    def current(cls) -> Restorable:
        digit_limit = None
        if hasattr(sys, "get_int_max_str_digits"):
            digit_limit = sys.get_int_max_str_digits()
        return cls(sys.getrecursionlimit(), list(sys.path), digit_limit)

    def restore(self) -> None:
        sys.setrecursionlimit(self.recursion_limit)
        sys.path[:] = self.path
        if self.digit_limit is not None:
            sys.set_int_max_str_digits(self.digit_limit)


def file_mode_mask() -> int:
    mask = os.umask(0o077)  # it can only be read by setting it
    os.umask(mask)
    return mask


def lowest_free_descriptor() -> int:
    descriptor = os.dup(2)
    os.close(descriptor)
    return descriptor


if sys.platform == "win32":
    import ctypes

    BASIC_ACCOUNTING = 1
    TOTAL_PROCESSES = 9  # its place in that structure, in steps of 32 bits
    THIS_PROCESS = ctypes.c_void_p(-1)

    # A Job Object inside the runner's only counts. Wine cannot query one without its handle.
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    counter = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    is_counting = kernel.AssignProcessToJobObject(counter, THIS_PROCESS)
    query_job = kernel.QueryInformationJobObject

    def children_so_far() -> object:
        """Return a value that changes whenever this process starts another."""
        accounts = (ctypes.c_uint32 * 12)()
        answered = query_job(counter, BASIC_ACCOUNTING, accounts, ctypes.sizeof(accounts), None)
        if not is_counting or not answered:
            return object()  # nobody can tell, so it equals no other
        return accounts[TOTAL_PROCESSES]

    def alarms() -> list[bool]:
        return []

else:
    import resource

    TIMERS = (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF)

    def children_so_far() -> object:
        """Return a value that changes whenever this process starts another."""
        try:
            peek_at_children()
        except ChildProcessError:
            return resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
        return object()  # one is still there, so it equals no other

    def peek_at_children() -> None:
        """Raise if there is no child. Leave an exit code for the solution, where that can be."""
        if sys.platform == "darwin":  # which has no `waitid` before Python 3.13
            os.waitpid(-1, os.WNOHANG)
        else:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)

    def alarms() -> list[bool]:
        return [signal.getitimer(timer)[0] > 0 for timer in TIMERS]
