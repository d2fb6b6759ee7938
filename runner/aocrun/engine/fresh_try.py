"""Tries a part briefly without each cache that it read, before its answer is sent.

Even a trusted cache may be stale, for a cause that aoc cannot see, such as another program's edit
or an environment variable. The try is undone. A file that it does not write again is no cache.
"""

import os
import time
from collections.abc import Callable

from aocrun.core.answers import differ
from aocrun.core.model import Job, Outcome
from aocrun.engine.left_files import (
    is_handed_on,
    may_hold_work,
    read_tables,
    recorded_files,
    save_tables,
    tables_for,
    unrecorded_work,
)
from aocrun.workspace.root import find_workspace

TRY_SECONDS = 3.0  # for all its runs: a cache is there to spare a long wait


def caches_read(job: Job, outcome: Outcome) -> list[str]:
    """Return the files that may have spared the job its work, whether trusted or not."""
    tables = tables_for(job)
    paths = [path for path in recorded_files(outcome, tables) if may_hold_work(path, job.solution)]
    paths = [path for path in paths if not is_handed_on(path, job.part, tables)]
    return paths + unrecorded_work(job.solution, job.variant, outcome, tables)


def stale_caches(
    job: Job, first: Outcome, run: Callable[[Job], Outcome]
) -> tuple[list[str], Outcome]:
    """Return the caches without which the job gives another answer, and its outcome then."""
    deadline = time.monotonic() + TRY_SECONDS
    hidden = caches_read(job, first)
    data: set[str] = set()
    while hidden and (seconds := deadline - time.monotonic()) > 0:
        limits = job.limits._replace(seconds=seconds)
        second = run(job._replace(hidden_files=tuple(hidden), is_undone=True, limits=limits))
        if second.timed_out:
            break
        needed = data_among(hidden, second, first)
        if not needed and second.answer and differ(first.answer, second.answer):
            distrust(job, hidden)
            return hidden, second
        data.update(needed)
        behind = [path for path in caches_read(job, second) if path not in (*hidden, *data)]
        if not needed and not behind:
            break
        hidden = [path for path in (*hidden, *behind) if path not in data]
    return [], first


def data_among(hidden: list[str], second: Outcome, first: Outcome) -> list[str]:
    """Return the hidden files that the job has missed, and has not made for itself."""
    if not differ(first.answer, second.answer):
        return []
    written = second.observed.written_files.union(second.observed.undone_files)
    unwritten = [path for path in hidden if path not in written]
    named = [path for path in unwritten if os.path.basename(path) in (second.error or "")]
    return named or unwritten


def distrust(job: Job, paths: list[str]) -> None:
    """Have each later run doubt these files."""
    workspace = find_workspace(job.solution.entry.root)
    if before := read_tables(workspace):
        void = dict.fromkeys(paths)
        after = before._replace(code=before.code | void, proofs=before.proofs | void)
        save_tables(workspace, before, after)
