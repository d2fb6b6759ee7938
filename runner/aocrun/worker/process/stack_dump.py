"""Lets the runner ask for a job's stack, even inside a C loop. The job ends as it answers."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys

STACK_EVENT = "Local\\aoc-stack-{}"

if sys.platform == "win32":
    import ctypes

    FOR_EVER = -1
    ONLY_ONCE = 8

    def dump_stack_on_request(file: int) -> None:
        """Have a thread of the system's raise SIGABRT, which faulthandler already hears."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateEventW.restype = ctypes.c_void_p
        event = kernel.CreateEventW(None, True, False, STACK_EVENT.format(os.getpid()))
        kernel.RegisterWaitForSingleObject(
            ctypes.byref(ctypes.c_void_p()),
            ctypes.c_void_p(event),
            ctypes.CDLL("ucrtbase")["raise"],
            ctypes.c_void_p(signal.SIGABRT),
            FOR_EVER,
            ONLY_ONCE,
        )

else:

    def dump_stack_on_request(file: int) -> None:
        """Dump it on SIGUSR2, and then chain to that signal's default action."""
        signal.signal(signal.SIGUSR2, signal.SIG_DFL)
        faulthandler.register(signal.SIGUSR2, file, chain=True)
