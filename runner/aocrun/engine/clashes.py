"""Keeps jobs that run side by side from spoiling each other's files.

A job *clashes* if it opens a file that another may have written or read in the meantime, and that
file is written. Its outcome then counts for nothing. It runs again with no other job beside it, and
so do the later jobs of its solution.

What a compiler writes is not seen, so commands that may compile run one at a time.
"""

import os
import time

from aocrun.common.paths import lies_in
from aocrun.common.protocol import Replies
from aocrun.core.model import Job
from aocrun.engine import system
from aocrun.engine.builds import builds_as_it_runs
from aocrun.engine.running import RunningJob


class Clashes:
    def __init__(self) -> None:
        # For each job that is running: when it began, and the replies of those that ran beside it.
        self.began: dict[RunningJob, float] = {}
        self.neighbours: dict[RunningJob, list[Replies]] = {}
        self.loners: set[str] = set()  # the ids of the solutions that have clashed

    def note_start(self, running: RunningJob) -> None:
        for neighbours in self.neighbours.values():
            neighbours.append(running.replies)
        self.neighbours[running] = [other.replies for other in self.began]
        self.began[running] = time.time()

    def note_end(self, running: RunningJob) -> None:
        del self.began[running]
        del self.neighbours[running]

    def runs_alone(self, job: Job) -> bool:
        return job.solution.id in self.loners

    def must_wait(self, job: Job) -> bool:
        """Say whether a job is running that this one must be kept apart from."""
        return any(self.are_kept_apart(job, other.job) for other in self.began)

    def are_kept_apart(self, job: Job, other: Job) -> bool:
        if self.runs_alone(job) or self.runs_alone(other):
            return True
        return builds_as_it_runs(job.solution) and builds_as_it_runs(other.solution)

    def check(self, running: RunningJob) -> bool:
        """Say whether a job has clashed so far, and if so have its solution run alone."""
        own_files = dict(running.replies.get("data_files", ()))
        if not own_files or not self.neighbours[running]:
            return False
        self.hear_the_others(running)
        if self.shares_a_file(running, own_files) or self.read_a_new_file(running, own_files):
            self.loners.add(running.job.solution.id)
            return True
        return False

    def shares_a_file(self, running: RunningJob, own_files: dict[str, bool]) -> bool:
        """Say whether the job and a neighbour have opened one file, which either has written."""
        for replies in self.neighbours[running]:
            for path, is_written in replies.get("data_files", ()):
                if path in own_files and (is_written or own_files[path]):
                    return True
        return False

    def read_a_new_file(self, running: RunningJob, own_files: dict[str, bool]) -> bool:
        """Say whether it read a file of the workspace that changed unseen, as by a solver."""
        root = str(running.job.solution.root)
        read = [path for path in own_files if not own_files[path] and lies_in(path, root)]
        return any(was_written_since(path, self.began[running]) for path in read)

    def hear_the_others(self, running: RunningJob) -> None:
        """Read what the other jobs have sent. Each tells of a file before it opens that."""
        for other in self.began:
            if other is not running and other.worker.open_pipes:
                for pipe in system.readable(other.worker.open_pipes, 0):
                    other.read(pipe)


def was_written_since(path: str, moment: float) -> bool:
    try:
        return moment <= os.path.getmtime(path) <= time.time()
    except OSError:
        return False
