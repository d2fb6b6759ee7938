"""Stops the jobs that hold more memory than they may, alone or together."""

import time
from collections.abc import Collection

from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.engine.outcomes import Stop
from aocrun.engine.running import RunningJob

GRACE_SECONDS = 0.02  # most jobs have ended by then, and are checked only by their peak
FULL_CHECK_SECONDS = 0.25
MEMORY_SHARE = 0.75  # of the machine, for all jobs together
CROWDED = Stop("memory", "The puzzles together reached the machine's memory. Try --jobs 1.")


class MemoryCaps:
    def __init__(self) -> None:
        self.machine_memory = system.machine_memory()
        self.fully_checked_at = 0.0

    def cap_for(self, job: Job) -> int:
        return job.limits.memory or self.machine_memory // 2

    def enforce(self, busy: Collection[RunningJob]) -> None:
        """Check each job's own process on every call, and its children only now and then."""
        now = time.monotonic()
        for running in busy:
            if running.pid is None or now - running.since <= GRACE_SECONDS:
                continue
            if system.resident(running.pid) > running.memory:
                running.stop(Stop.at_memory_cap(running.memory))
        if now - self.fully_checked_at >= FULL_CHECK_SECONDS:
            self.fully_checked_at = now
            self.enforce_with_children(busy, now)

    def enforce_with_children(self, busy: Collection[RunningJob], now: float) -> None:
        """Stop at most one job: one that is over its cap, or else the largest of a crowd."""
        used = {}
        for running in busy:
            if now - running.since > FULL_CHECK_SECONDS:
                used[running] = running.memory_in_use(doubt_above=running.memory // len(busy))
        for running, size in used.items():
            if size > running.memory:
                running.stop(Stop.at_memory_cap(running.memory))
                return
        if len(used) > 1 and sum(used.values()) > self.machine_memory * MEMORY_SHARE:
            largest = max(used, key=lambda running: used[running])
            largest.stop(CROWDED)
