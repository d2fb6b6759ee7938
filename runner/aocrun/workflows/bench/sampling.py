"""Takes samples in batches. Each batch has fresh workers and a hash seed of its own."""

import time
from typing import NamedTuple

from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Job, Result
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.workflows.bench.ratios import TICK
from aocrun.workflows.bench.summary import Batches, total_seconds

FEWEST_BATCHES = 3
FEWEST_TO_COMPARE = 5
MOST_BATCHES = 8


class Series(NamedTuple):
    """One job that is timed again and again, and its samples so far."""

    case: Case
    job: Job
    warm_up: Result  # the run before the samples, which fills the system's file cache
    batches: Batches

    def last_batch_had_error(self) -> bool:
        return any(result.outcome.error for result in self.batches[-1])


def take_samples(
    all_series: list[Series],
    python: str,
    listener: Listener,
    *,
    seconds_each: float,
    compares_revisions: bool,
) -> None:
    """Fill the batches of each series. They take turns, so the machine's pace slows all alike."""
    running = [series for series in all_series if series.warm_up.outcome.answer]
    budget = seconds_each * len(running)
    seconds_per_round = sum(total_seconds(series.warm_up.outcome) for series in running)
    rounds_that_fit = int(budget / max(seconds_per_round, TICK))
    fewest = FEWEST_TO_COMPARE if compares_revisions else FEWEST_BATCHES
    batch_count = max(fewest, min(MOST_BATCHES, rounds_that_fit))

    for number in range(1, batch_count + 1):
        if not running:
            return
        activity = f"{running[0].job.solution.id}: batch {number} of {batch_count}"
        with Engine(python, Relabelled(listener, activity), hash_seed=number) as engine:
            take_batch(engine, running, budget / batch_count)
        # A sample that fails or hangs is reported, and not waited for again.
        running = [series for series in running if not series.last_batch_had_error()]


def take_batch(engine: Engine, running: list[Series], seconds: float) -> None:
    """Add one batch to each series: whole rounds, until the time is up."""
    for series in running:
        series.batches.append([])
    deadline = time.monotonic() + seconds
    while True:
        for series in running:
            outcome = engine.run(series.job)
            series.batches[-1].append(series.case.judge(series.job, outcome))
        running.reverse()  # so that none always goes first, in this batch or in the next
        if time.monotonic() > deadline:
            return
