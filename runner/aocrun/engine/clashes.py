"""Keeps jobs that run side by side from spoiling each other's files.

Two jobs *clash* if they overlap in time, both open one file, and that file is written. The outcome
of such a job counts for nothing, and it runs again. From then on, the jobs of all solutions that
have clashed take turns.
"""

import os
import time
from typing import NamedTuple

from aocrun.common.protocol import Replies
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.engine.running import RunningJob


class Neighbour(NamedTuple):
    """A job that has run beside another. It may have ended since."""

    solution_id: str
    replies: Replies  # which grow for as long as it runs


class Clashes:
    def __init__(self) -> None:
        self.began: dict[RunningJob, float] = {}  # for each job that is running, by the wall clock
        self.neighbours: dict[RunningJob, list[Neighbour]] = {}
        self.taking_turns: set[str] = set()  # the ids of the solutions that have clashed

    def note_start(self, running: RunningJob) -> None:
        for neighbours in self.neighbours.values():
            neighbours.append(as_neighbour(running))
        self.neighbours[running] = [as_neighbour(other) for other in self.began]
        self.began[running] = time.time()

    def note_end(self, running: RunningJob) -> None:
        del self.began[running]
        del self.neighbours[running]

    def takes_turns(self, job: Job) -> bool:
        return job.solution.id in self.taking_turns

    def must_wait(self, job: Job) -> bool:
        """Say whether the job takes turns, and it is another's turn."""
        return self.takes_turns(job) and any(self.takes_turns(other.job) for other in self.began)

    def check(self, running: RunningJob) -> bool:
        """Say whether a job has clashed so far, and if so have both sides take turns."""
        own_files = dict(running.replies.get("data_files", ()))
        if not own_files or not self.neighbours[running]:
            return False
        self.hear_the_others(running)

        clashing = set()
        for neighbour in self.neighbours[running]:
            for path, is_written in neighbour.replies.get("data_files", ()):
                if path not in own_files:
                    continue
                if is_written or own_files[path] or was_written_since(path, self.began[running]):
                    clashing.add(neighbour.solution_id)
        if clashing:
            self.taking_turns |= {running.job.solution.id, *clashing}
        return bool(clashing)

    def hear_the_others(self, running: RunningJob) -> None:
        """Read what the other jobs have sent. Each tells of a file before it opens that."""
        for other in self.began:
            if other is not running and other.worker.open_pipes:
                for pipe in system.readable(other.worker.open_pipes, 0):
                    other.read(pipe)


def as_neighbour(running: RunningJob) -> Neighbour:
    return Neighbour(running.job.solution.id, running.replies)


def was_written_since(path: str, moment: float) -> bool:
    """Say whether a file has changed, as by a solver's program, of which no job can tell."""
    try:
        return moment <= os.path.getmtime(path) <= time.time()
    except OSError:
        return False
