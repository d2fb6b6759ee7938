"""Sums up the samples of one part, and says where they cannot be trusted."""

import re
from collections.abc import Sequence
from statistics import median, quantiles
from typing import NamedTuple

from aocrun.core.answers import differ
from aocrun.core.model import Failure, Outcome, Result
from aocrun.files.text import fingerprint
from aocrun.workflows.bench.ratios import LEAST_SECONDS, TICK, Ratio, ratio
from aocrun.workspace.timings import SavedTime

NOISY_SPREAD = 0.15
WIDE_RANGE = 1.3
FEW_SAMPLES = 5

Batches = list[list[Result]]


class Measurement(NamedTuple):
    """One row of the table: a part or a variant, and what its samples showed."""

    result: Result  # with the medians as its times
    samples: list[float]
    spread: float
    total: float  # the median of the top level, parse and solve together
    warnings: list[str]
    before: "Measurement | None" = None  # at the revision that `--against` names
    ratio: Ratio | None = None
    stopped_after: float | None = None  # the time limit, if it ran into that
    comparison_failed: bool = False  # the revision has the part too, and yet there is no ratio
    reads_a_cache: bool = False  # on disk, so that it has no time

    def timing(self) -> SavedTime:
        """Return the time as timings.toml holds it, where a field that is None is left out."""
        outcome = self.result.outcome
        solves_in_one_run = self.result.solution.solves_in_one_run
        if self.stopped_after:
            # A parse that never ends is the same wait for every part, so it counts once.
            covers_all_parts = solves_in_one_run or not outcome.parsed
            return SavedTime(
                seconds=self.stopped_after,
                input=fingerprint(self.result.input.text),
                all_parts=True if covers_all_parts else None,
                timed_out=True,
            )

        parse_seconds = outcome.times.parse
        covers_all_parts = solves_in_one_run and outcome.times.timing in ("script", "process")
        return SavedTime(
            seconds=four_digits(outcome.times.solve or 0),
            parse_seconds=None if parse_seconds is None else four_digits(parse_seconds),
            samples=len(self.samples),
            input=fingerprint(self.result.input.text),
            timing=None if outcome.times.timing == "function" else outcome.times.timing,
            all_parts=True if covers_all_parts else None,
        )


def summarise(warm_up: Result, batches: Batches) -> Measurement:
    """Sum up the samples in the batches. `warm_up` is the untimed run that came before them."""
    results = [result for batch in batches for result in batch]
    timed = [result.outcome for result in results if result.outcome.error is None]

    row = representative([warm_up, *results])
    if not timed or row.outcome.error is not None:
        return Measurement(row, samples=[], spread=0.0, total=0.0, warnings=[])

    samples = [outcome.times.solve or 0.0 for outcome in timed]
    row = row._replace(outcome=with_median_times(row.outcome, timed))

    warnings = warnings_on_samples(samples)
    if any(differ(warm_up.outcome.answer, outcome.answer) for outcome in timed):
        warnings.append("the answer changes between samples. Look for set order or randomness.")
        if not row.failed:
            row = row._replace(status="wrong", objection="the answer changes between samples")
    elif row.failed:
        warnings.append("the answer is wrong, so its time means little.")

    if any(prints_needlessly(outcome) for outcome in timed):
        warnings.append("it prints, and that is part of its time.")

    total = median(total_seconds(outcome) for outcome in timed)
    return Measurement(row, samples, spread(samples), total, warnings)


def warnings_on_samples(samples: list[float]) -> list[str]:
    if len(samples) < FEW_SAMPLES:
        return [f"only {len(samples)} samples fit. A larger --budget gives more."]
    if is_noisy(samples):
        return ["too noisy to conclude much. Close other programs, or raise --budget."]
    return []


def representative(runs: list[Result]) -> Result:
    """Return the run that stands for all: the first with an error, or else the first failure."""
    errors = [run for run in runs if run.outcome.error is not None]
    failures = [run for run in runs if run.failed]
    return [*errors, *failures, *runs][0]


def with_median_times(outcome: Outcome, timed: Sequence[Outcome]) -> Outcome:
    """Return the outcome with the median times of the samples, and their highest memory use."""
    seconds = median(sample.times.solve or 0.0 for sample in timed)
    parse_seconds = median(sample.times.parse or 0.0 for sample in timed)
    peak_memory = max(sample.peak_memory or 0 for sample in timed)
    times = outcome.times._replace(parse=parse_seconds or None, solve=seconds)
    return outcome._replace(times=times, peak_memory=peak_memory or None)


def spread(samples: Sequence[float]) -> float:
    """Return half the range of the middle half of the samples, as a share of their median."""
    if len(samples) < 2:
        return 0.0
    low, middle, high = quantiles(samples, method="inclusive")
    return (high - low) / 2 / max(middle, TICK)


def is_noisy(samples: Sequence[float]) -> bool:
    """Say whether the samples scatter widely, both as a share and in seconds."""
    noise = spread(samples)
    return noise > NOISY_SPREAD and noise * median(samples) > LEAST_SECONDS


def prints_needlessly(outcome: Outcome) -> bool:
    """Say whether it printed while it was timed, although that is not how it gives its answer."""
    if outcome.answer and outcome.answer.printed:
        return False
    return bool(outcome.prints.text) and not outcome.prints.quiet


def with_comparison(
    now: Measurement, batches: Batches, before: Measurement, old_batches: Batches
) -> Measurement:
    """Return `now` with the other revision's measurement, and the ratio between the two."""
    if not now.samples:
        return now
    if not before.samples:
        failure = before.result.outcome.failure
        if failure is None or is_unwritten(before.result):
            warning = "no comparison, since that revision has no answer to it yet."
            return now._replace(warnings=[*now.warnings, warning])
        warning = f"no comparison, since at that revision: {headline(failure)}"
        return now._replace(warnings=[*now.warnings, warning], comparison_failed=True)
    if differ(now.result.outcome.answer, before.result.outcome.answer):
        warning = "that revision gives another answer, so the times are not compared."
        return now._replace(warnings=[*now.warnings, warning], comparison_failed=True)

    change = ratio(
        [totals_of(batch) for batch in batches],
        [totals_of(batch) for batch in old_batches],
    )
    warnings = list(now.warnings)
    if change.verdict == "no difference" and is_wide(change, now.total):
        warnings.append("too noisy to rule out a difference. Raise --budget.")
    return now._replace(before=before, ratio=change, warnings=warnings)


def is_unwritten(old: Result) -> bool:
    """Say whether the revision failed only because it lacks this variant, or this later part."""
    module = old.outcome.module
    if old.variant and module and old.part:
        return old.variant not in module.variants.get(old.part, [])
    return old.outcome.cause == "answer_not_found" and old.part != 1


def headline(failure: Failure) -> str:
    """Return the line that names the error. Frames may come before it, and advice after it."""
    if failure.raised:
        exception = rf"^\S*\b{re.escape(failure.raised)}(?::.*)?$"
        if lines := re.findall(exception, failure.message, re.MULTILINE):
            return str(lines[-1])
    return failure.message.partition("\n")[0]


def is_wide(change: Ratio, seconds: float) -> bool:
    """Say whether the ratio's range could hide a difference that matters."""
    uncertain_seconds = (change.high - change.low) * seconds
    return change.high > change.low * WIDE_RANGE and uncertain_seconds > LEAST_SECONDS


def totals_of(batch: list[Result]) -> list[float]:
    return [total_seconds(result.outcome) for result in batch]


def total_seconds(outcome: Outcome) -> float:
    """Return all of a sample's work, so that moving some to the top level gains nothing."""
    return (outcome.times.load or 0) + (outcome.times.parse or 0) + (outcome.times.solve or 0)


def four_digits(seconds: float) -> float:
    return float(f"{seconds:.4g}")
