"""Process control, which each system does in its own way behind these few names."""

import os
import sys

if sys.platform == "win32":
    from aocrun.engine.system import windows as this_system
else:
    from aocrun.engine.system import posix as this_system

Group = this_system.Group  # a worker, with every process that it or its jobs start
readable = this_system.readable
describe_crash = this_system.describe_crash
resident = this_system.resident
machine_memory = this_system.machine_memory
suspending = this_system.suspending
terminal_kept = this_system.terminal_kept


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
