"""Interrupts a running job now and then, to take a sample and to hear the runner's orders.

The timer counts CPU time, so that it cuts no system call short and leaves SIGALRM to the solution.
Python runs the handler only in the main thread, and never inside a C call.
"""

from __future__ import annotations

import gc
import os
import sys
import time
from types import FrameType
from typing import Callable

from aocrun.common.protocol import BREAK_IN, REPORT, Request, Send
from aocrun.worker import ending, failure, loader, system


class Lookout:
    def __init__(self, request: Request, send: Send, order: Callable[..., str]) -> None:
        self.request, self.send, self.order, self.pid = request, send, order, os.getpid()
        self.spent, self.first_cost, self.busy, self.was_debugged = 0.0, 0.0, False, False
        first, gap, self.share = request.sampling
        system.start_ticks(self.tick, first, gap)

    def tick(self, _: int, frame: FrameType | None) -> None:
        """Under a debugger, reading a frame would undo what the user has set in it."""
        collects, was_busy, self.busy = gc.isenabled(), self.busy, True
        try:
            gc.disable()  # a collection would run the solution's finalizers
            is_debugged = sys.gettrace() and self.request.action != "profile"
            if not (was_busy or is_debugged) and os.getpid() == self.pid:
                with loader.without_users_folders():
                    self.look(frame, self.order(wait=False))
        except Exception as error:
            if type(error) is not RecursionError and failure.users_lines(error, self.request.root):
                raise  # it is from the solution's own signal handler
        finally:
            self.busy = was_busy
            if collects:
                gc.enable()

    def look(self, frame: FrameType | None, order: str) -> None:
        began = time.process_time()
        is_due = self.spent - self.first_cost < self.share * began and not self.was_debugged
        self.was_debugged = order == BREAK_IN  # pdb may still be closing at the next tick
        if order == REPORT:
            self.send({"stopping": "heard"})
            for step in ending.AT_A_STOP:
                step()
        stack = failure.users_frames(frame, self.request.root) if order or is_due else []
        if stack and order == BREAK_IN:
            from aocrun.worker.debugger import RelayedDebugger

            RelayedDebugger(self.request.root, self.send, self.order).set_trace(stack[0])
        elif stack:
            from aocrun.worker import frames

            sample = frames.sample(stack, self.request)
            self.spent += time.process_time() - began
            self.first_cost = self.first_cost or self.spent  # of imports, which holds up no other
            self.send({"sample": {**sample, "spent": self.spent}})
            if order == REPORT and (line := frames.line_of(stack[0])):
                self.send({"values": (line, frames.values_on(stack[0], line))})
        if order == REPORT:
            self.send({"stopping": "told"})
            time.sleep(60)  # the runner now asks for the stack, which must be this one
