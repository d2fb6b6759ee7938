"""Tells the runner whether a plain run is at work on the input, outside any other part."""

from __future__ import annotations

import _thread
import re
import sys
import time
import traceback
from collections.abc import Collection
from typing import Callable

from aocrun.common.names import parts_named_by
from aocrun.common.protocol import Send

LOOK_SECONDS = 0.01
MOST_RENEWALS = 3  # of the time limit: at the input, and after each other part
TESTS = re.compile(r"(_pytest|doctest|unittest)\b|.*:test_")


class WorkWatch:
    """Looks at the main thread's stack from another, so that the file needs no hooks."""

    def __init__(
        self, part: int, other_parts: Collection[str], awaits_answer: Callable[[], bool], send: Send
    ) -> None:
        self.part = part
        self.other_parts = other_parts
        self.awaits_answer = awaits_answer
        self.send = send
        self.main = _thread.get_ident()
        self.has_ended = False

    def start(self) -> None:
        _thread.start_new_thread(self.watch, ())  # which the file's `threading` does not count

    def watch(self) -> None:
        was_at_work = False
        renewals = 0
        sleep = time.sleep  # the file may replace it
        while not self.has_ended:
            is_at_work = self.awaits_answer() and not self.is_elsewhere()
            if is_at_work and not was_at_work:
                renewals += 1
                if renewals > MOST_RENEWALS:
                    return
                self.send({"is_at_work": True, "ends_within": None})  # the limit starts afresh
            elif was_at_work and not is_at_work:
                self.send({"is_at_work": False})
            was_at_work = is_at_work
            sleep(LOOK_SECONDS)

    def is_elsewhere(self) -> bool:
        """Tell whether the main thread is in another part's function, or in a test."""
        for frame, _ in traceback.walk_stack(sys._current_frames()[self.main]):
            name = frame.f_code.co_name
            named = parts_named_by(name)
            if name in self.other_parts or (named and self.part not in named):
                return True
            if TESTS.match(f"{frame.f_globals.get('__name__')}:{name}"):
                return True
        return False
