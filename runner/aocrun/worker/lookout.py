"""Interrupts a running job now and then, to take a sample and to hear the runner's orders.

Looking changes nothing in the solution. `sampling/ticks.py` leaves it its signals,
`sampling/variables.py` its frames, and `solution/own_imports.py` its modules.
`sampling/evaluation.py` calls none of its code.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
import time
from types import FrameType, ModuleType
from typing import Callable

from aocrun.common.paths import users_path
from aocrun.common.protocol import BREAK_IN, REPORT, Request, Sample, Send
from aocrun.worker.process import ending
from aocrun.worker.sampling import ticks
from aocrun.worker.solution import failure
from aocrun.worker.solution.own_imports import without_users_folders


class Lookout:
    """Handles the ticks, which Python does only in the main thread, and never inside a C call."""

    def __init__(self, request: Request, send: Send, order: Callable[..., str]) -> None:
        self.request = request
        self.send = send
        self.order = order
        self.pid = os.getpid()
        self.spent = 0.0  # CPU seconds, on all samples
        self.first_cost = 0.0  # which is that of imports, and holds up no other sample
        self.busy = False
        self.was_debugged = False
        self.owes_break_in = False  # it was asked for before the user's code had begun
        self.readers: tuple[ModuleType, ModuleType] | None = None
        first, gap, self.share = request.conditions.sampling
        ticks.start(self.tick, first, gap)

    def tick(self, _: int, frame: FrameType | None) -> None:
        collects = gc.isenabled()
        was_busy = self.busy
        self.busy = True
        try:
            gc.disable()  # a collection would run the solution's finalizers
            # Under a debugger, reading a frame would undo what the user has set in it.
            is_debugged = sys.gettrace() and self.request.action != "profile"
            if not (was_busy or is_debugged) and os.getpid() == self.pid:
                self.look(frame, self.order(wait=False))
        except Exception as error:
            if type(error) is not RecursionError and failure.users_lines(error, self.request.root):
                raise  # it is from the solution's own signal handler
        finally:
            self.busy = was_busy
            if collects:
                gc.enable()

    def look(self, frame: FrameType | None, order: str) -> None:
        if self.owes_break_in and not order:
            order = BREAK_IN
        is_due = self.is_due(frame)
        self.was_debugged = order == BREAK_IN  # pdb may still be closing at the next tick
        if order == BREAK_IN:
            self.break_in(frame)
        elif order == REPORT:
            self.report(frame)
        elif is_due:
            self.take_sample(frame)

    def is_due(self, frame: FrameType | None) -> bool:
        if self.was_debugged or alarm_is_near():
            return False
        if self.readers is None and is_importing(frame, self.request.root):
            return False  # our own imports might meet a module that is half made, or its lock
        return self.spent - self.first_cost < self.share * time.process_time()

    def take_sample(self, frame: FrameType | None, *, with_values: bool = False) -> None:
        began = time.process_time()
        stack = failure.users_frames(frame, self.request.root)
        if not stack:
            return
        frames, line_values = self.load_readers()
        sample: Sample = frames.sample(stack, self.request)
        self.spent += time.process_time() - began
        self.first_cost = self.first_cost or self.spent
        self.send({"sample": {**sample, "spent": self.spent}})
        if with_values:
            line = frames.line_of(stack[0])
            self.send({"values": (line, line_values.values_on(stack[0], line))})

    def load_readers(self) -> tuple[ModuleType, ModuleType]:
        """Import what reads frames. That is done once, and a quick part never pays for it."""
        if self.readers is None:
            with without_users_folders(unseen=True):
                from aocrun.worker.sampling import frames, line_values
            self.readers = (frames, line_values)
        return self.readers

    def break_in(self, frame: FrameType | None) -> None:
        stack = failure.users_frames(frame, self.request.root)
        self.owes_break_in = not stack
        if not stack:
            return
        with without_users_folders():
            from aocrun.worker.debugging.relayed import RelayedDebugger

            debugger = RelayedDebugger(self.request.root, self.send, self.order)
        debugger.break_in(stack[0])

    def report(self, frame: FrameType | None) -> None:
        """Tell all that there is to tell, since the runner is about to stop the job."""
        self.send({"stopping": "heard"})
        with without_users_folders():
            for step in ending.AT_A_STOP:
                step()
        self.take_sample(frame, with_values=True)
        self.send({"stopping": "told"})
        time.sleep(60)  # the runner now asks for the stack, which must be this one


def alarm_is_near() -> bool:
    """Tell whether the solution's own alarm is due, since a sample might catch what it raises."""
    if sys.platform == "win32":
        return False
    seconds_left, _ = signal.getitimer(signal.ITIMER_REAL)
    return 0 < seconds_left < 1


def is_importing(frame: FrameType | None, root: str) -> bool:
    """Tell whether an import is under way between this frame and the user's innermost one."""
    while frame and not users_path(frame.f_code.co_filename, root):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
