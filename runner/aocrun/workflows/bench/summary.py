"""Sums up the samples of one part, and says where they cannot be trusted.

Samples of one batch share a hash seed and a memory layout, so they are not independent. All
uncertainty is therefore worked out from the batches' medians.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, quantiles, stdev
from typing import Literal, NamedTuple

from aocrun.core.answers import differ
from aocrun.core.model import Outcome, Result
from aocrun.files.text import fingerprint
from aocrun.workspace.timings import SavedTime

# Student's t for a two-sided 99% range, by degrees of freedom.
T_99 = (63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250)
# Identical code differs by this much for reasons that no number of samples removes.
LEAST_RATIO = 1.03
LEAST_SECONDS = 2e-6
TICK = 1e-9
NOISY_SPREAD = 0.15
WIDE_RANGE = 1.3
FEW_SAMPLES = 5

Batches = list[list[Result]]


class Ratio(NamedTuple):
    value: float
    low: float
    high: float
    verdict: Literal["faster", "slower", "no difference"]


def spread(samples: Sequence[float]) -> float:
    """Half the range of the middle half of the samples, as a share of their median."""
    if len(samples) < 2:
        return 0.0
    low, middle, high = quantiles(samples, method="inclusive")
    return (high - low) / 2 / max(middle, TICK)


def ratio(now: Sequence[Sequence[float]], then: Sequence[Sequence[float]]) -> Ratio:
    """Compare two versions that were interleaved in the same two or more batches."""
    pairs = [(median(ours), median(theirs)) for ours, theirs in zip(now, then, strict=True)]
    logs = [math.log(max(ours, TICK) / max(theirs, TICK)) for ours, theirs in pairs]
    margin = T_99[min(len(logs) - 2, len(T_99) - 1)] * stdev(logs) / math.sqrt(len(logs))
    value, low, high = (math.exp(fmean(logs) + side * margin) for side in (0, -1, 1))
    gap = abs(fmean(ours - theirs for ours, theirs in pairs))
    if low <= 1 <= high or 1 / LEAST_RATIO < value < LEAST_RATIO or gap < LEAST_SECONDS:
        return Ratio(value, low, high, "no difference")
    return Ratio(value, low, high, "faster" if value < 1 else "slower")


class Measurement(NamedTuple):
    result: Result  # with the medians as its times
    samples: list[float]
    spread: float
    total: float  # the median of the top level, parse and solve together
    warnings: list[str]
    before: "Measurement | None" = None
    ratio: Ratio | None = None
    stopped_after: float | None = None  # the time limit, if it ran into that

    def timing(self) -> SavedTime:
        outcome, one_run = self.result.outcome, self.result.solution.solves_in_one_run
        if self.stopped_after:
            return SavedTime(
                seconds=self.stopped_after,
                input=fingerprint(self.result.input.text),
                # A parse that never ends is the same wait for every part, so it counts once.
                all_parts=one_run or not outcome.parsed or None,
                timed_out=True,
            )
        return SavedTime(
            seconds=rounded(outcome.seconds or 0),
            parse_seconds=outcome.parse_seconds and rounded(outcome.parse_seconds),
            samples=len(self.samples),
            input=fingerprint(self.result.input.text),
            timing=None if outcome.timing == "function" else outcome.timing,
            all_parts=(one_run and outcome.timing in ("script", "process")) or None,
        )


def rounded(seconds: float) -> float:
    return float(f"{seconds:.4g}")


def total_seconds(outcome: Outcome) -> float:
    """Return all of a sample's work, so that moving some to the top level gains nothing."""
    return (outcome.load_seconds or 0) + (outcome.parse_seconds or 0) + (outcome.seconds or 0)


def summarise(first: Result, batches: Batches) -> Measurement:
    """`first` is the run that came before the samples."""
    results = [result for batch in batches for result in batch]
    timed = [result.outcome for result in results if result.outcome.error is None]
    shown = next((result for result in [first, *results] if result.failed), first)
    if not timed or shown.outcome.error is not None:
        return Measurement(shown, [], 0.0, 0.0, [])
    samples = [outcome.seconds or 0.0 for outcome in timed]
    parses = [outcome.parse_seconds or 0.0 for outcome in timed]
    outcome = shown.outcome._replace(
        seconds=median(samples),
        parse_seconds=median(parses) or None,
        peak_memory=max(outcome.peak_memory or 0 for outcome in timed) or None,
    )
    shown = shown._replace(outcome=outcome)
    warnings, noise = [], spread(samples)
    if len(samples) < FEW_SAMPLES:
        warnings.append(f"only {len(samples)} samples fit. A larger --budget gives more.")
    elif noise > NOISY_SPREAD and noise * median(samples) > LEAST_SECONDS:
        warnings.append("too noisy to conclude much. Close other programs, or raise --budget.")
    if any(differ(first.outcome.answer, outcome.answer) for outcome in timed):
        warnings.append("the answer changes between samples. Look for set order or randomness.")
        reason = "the answer changes between samples"
        shown = shown if shown.failed else shown._replace(status="wrong", objection=reason)
    elif shown.failed:
        warnings.append("the answer is wrong, so its time means little.")
    need_not_print = (each for each in timed if not (each.answer and each.answer.printed))
    if any(each.output and not each.quiet for each in need_not_print):
        warnings.append("it prints, and that is part of its time.")
    total = median(map(total_seconds, timed))
    return Measurement(shown, samples, noise, total, warnings)


def compare(now: Measurement, ours: Batches, first: Result, theirs: Batches) -> Measurement:
    """Add the other revision's side to a measurement."""
    before = summarise(first, theirs)
    if not before.samples or not now.samples:
        cause = (before.result.outcome.error or "it is not solved").splitlines()[-1]
        missing = [f"no comparison, since at that revision: {cause}"] if now.samples else []
        return now._replace(warnings=now.warnings + missing)
    sides = (
        [[total_seconds(result.outcome) for result in batch] for batch in batches]
        for batches in (ours, theirs)
    )
    compared = ratio(*sides)
    warnings = list(now.warnings)
    if differ(now.result.outcome.answer, before.result.outcome.answer):
        warnings.append("that revision gives another answer.")
    doubt = (compared.high - compared.low) * now.total > LEAST_SECONDS
    if compared.verdict == "no difference" and compared.high > compared.low * WIDE_RANGE and doubt:
        warnings.append("too noisy to rule out a difference. Raise --budget.")
    return now._replace(before=before, ratio=compared, warnings=warnings)
