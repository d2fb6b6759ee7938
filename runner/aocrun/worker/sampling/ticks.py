"""Calls a handler in the main thread at intervals of CPU time, unnoticed by the solution.

The signal is SIGURG, which a process ignores unless it has a handler. So a solution survives it
after an `exec` or a reset of its signals, and keeps all three of `setitimer`'s timers for itself.
"""

from __future__ import annotations

import signal
import sys
import time
from functools import cache
from typing import Any, Callable

from aocrun.worker.process.threads import start_unlisted

Handler = Callable[..., None]

if sys.platform == "win32":
    import ctypes

    SIGNAL = signal.SIGBREAK
    ONE_AT_A_TIME = 0x20  # two ticks at once would find no handler

    def start(handler: Handler, first: float, gap: float) -> None:
        """Tick by the clock: Windows has no timer of CPU time, but cuts no system call short."""
        signal.signal(signal.SIGBREAK, handler)
        ctypes.WinDLL("kernel32").CreateTimerQueueTimer(
            ctypes.byref(ctypes.c_void_p()),
            None,
            ctypes.CDLL("ucrtbase")["raise"],
            ctypes.c_void_p(signal.SIGBREAK),
            int(first * 1000),
            int(gap * 1000),
            ONE_AT_A_TIME,
        )

    def stop() -> None:
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)

else:
    SIGNAL = signal.SIGURG

    # Linux's clock of the time that this process spends outside the kernel. Its ticks therefore
    # cut no system call short.
    USER_TIME_CLOCK = -7

    def start(handler: Handler, first: float, gap: float) -> None:
        """Tick after `first` seconds, then every `gap`, and whenever the runner sends SIGURG."""
        signal.signal(signal.SIGURG, handler)
        if not start_timer(first, gap):
            start_unlisted(lambda: tick_for_ever(first, gap))

    def stop() -> None:
        signal.signal(signal.SIGURG, signal.SIG_DFL)

    def start_timer(first: float, gap: float) -> bool:
        """Start a POSIX timer, which neither a fork nor an `exec` inherits, if there can be one."""
        librt = timer_library()
        if librt is None:
            return False
        import ctypes

        # A `struct sigevent` has a pointer and then the signal. Zeros mean that it is sent.
        event = (ctypes.c_int * 16)()
        event[ctypes.sizeof(ctypes.c_void_p) // ctypes.sizeof(ctypes.c_int)] = signal.SIGURG
        timer = ctypes.c_void_p()
        if librt.timer_create(USER_TIME_CLOCK, event, ctypes.byref(timer)) != 0:
            return False
        schedule = (ctypes.c_long * 4)(*timespec(gap), *timespec(first))
        return bool(librt.timer_settime(timer, 0, schedule, None) == 0)

    @cache
    def timer_library() -> Any:
        """Load the C library of Linux's timers, or return None if there is none."""
        try:
            import ctypes

            return ctypes.CDLL("librt.so.1") if sys.platform == "linux" else None
        except (ImportError, OSError):
            return None

    def timespec(seconds: float) -> tuple[int, int]:
        return divmod(round(seconds * 1e9), 10**9)

    def tick_for_ever(first: float, gap: float) -> None:
        """Raise the signal in this thread, where it cuts no call of the solution's short."""
        due = first
        while True:
            time.sleep(gap)
            if time.process_time() >= due:
                signal.raise_signal(signal.SIGURG)
                due = time.process_time() + gap / 2
