"""Takes cold samples, one at a time, in batches that each have their own hash seed."""

import time
from typing import NamedTuple

from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.listener import Listener, Relabelled
from aocrun.model import Job, Result
from aocrun.workflows.bench.summary import Batches, total_seconds

MOST_BATCHES = 8


class Contender(NamedTuple):
    case: Case
    job: Job
    first: Result  # of the run before the samples, which fills the system's file cache
    batches: Batches


def sample(
    contenders: list[Contender], python: str, seconds_each: float, fewest: int, listener: Listener
) -> None:
    """Fill each one's batches. They take turns, so the machine's pace falls on all alike."""
    running = [each for each in contenders if each.first.outcome.answer]
    budget = seconds_each * len(running)
    one_round = sum(total_seconds(each.first.outcome) for each in running)
    batches = max(fewest, min(MOST_BATCHES, int(budget / max(one_round, 1e-9))))
    for batch in range(1, batches + 1):
        if not running:
            return
        activity = f"{running[0].job.solution.id}: batch {batch} of {batches}"
        with Engine(python, Relabelled(listener, activity), hash_seed=batch) as engine:
            take_batch(engine, running, budget / batches)
        running = [each for each in running if not has_failed(each)]


def take_batch(engine: Engine, contenders: list[Contender], seconds: float) -> None:
    for each in contenders:
        each.batches.append([])
    deadline = time.monotonic() + seconds
    while True:
        for each in contenders:
            each.batches[-1].append(each.case.judge(each.job, engine.run(each.job)))
        contenders.reverse()
        if time.monotonic() > deadline:
            return


def has_failed(contender: Contender) -> bool:
    """A sample that fails or hangs is reported, and not waited for again."""
    return any(result.outcome.error for result in contender.batches[-1])
