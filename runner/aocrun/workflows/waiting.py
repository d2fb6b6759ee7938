"""Counts down to a moment."""

import time

from aocrun.listener import Listener
from aocrun.units import format_wait


def count_down(until: float, event: str, listener: Listener) -> None:
    if until > time.time():
        listener.note(f"Waiting {format_wait(until - time.time())} for {event}.")
    while (left := until - time.time()) > 0:
        listener.progress(f"{format_wait(left)} until {event}")
        time.sleep(min(left, 0.1))
