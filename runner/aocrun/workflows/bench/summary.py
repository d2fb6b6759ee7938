"""Sums up the samples of one part, and says where they cannot be trusted."""

from statistics import median
from typing import NamedTuple

from aocrun.answers import differ
from aocrun.model import Outcome, Result
from aocrun.workflows.bench.arithmetic import LEAST_SECONDS, Ratio, ratio, spread

NOISY_SPREAD = 0.15
WIDE_RANGE = 1.3
FEW_SAMPLES = 5

Batches = list[list[Result]]


class Measurement(NamedTuple):
    result: Result  # with the medians as its times
    samples: list[float]
    spread: float
    total: float  # the median of parse and solve together
    warnings: list[str]
    before: "Measurement | None" = None
    ratio: Ratio | None = None


def total_seconds(outcome: Outcome) -> float:
    return (outcome.parse_seconds or 0) + (outcome.seconds or 0)


def summarise(first: Result, batches: Batches) -> Measurement:
    """`first` is the run that came before the samples."""
    results = [result for batch in batches for result in batch]
    timed = [result.outcome for result in results if result.outcome.error is None]
    shown = next((result for result in [first, *results] if result.failed), first)
    if not timed or shown.outcome.error is not None:
        return Measurement(shown, [], 0.0, 0.0, [])
    samples = [outcome.seconds or 0.0 for outcome in timed]
    parses = [outcome.parse_seconds for outcome in timed if outcome.parse_seconds is not None]
    outcome = shown.outcome._replace(
        seconds=median(samples),
        parse_seconds=median(parses) if parses else None,
        peak_memory=max(outcome.peak_memory or 0 for outcome in timed) or None,
    )
    shown = shown._replace(outcome=outcome)
    warnings = noise_warnings(samples)
    if any(differ(first.outcome.answer, outcome.answer) for outcome in timed):
        warnings.append("the answer changes between samples. Look for set order or randomness.")
        reason = "the answer changes between samples"
        shown = shown if shown.failed else shown._replace(status="wrong", objection=reason)
    elif shown.failed:
        warnings.append("the answer is wrong, so its time means little.")
    if any(outcome.output for outcome in timed):
        warnings.append("it prints, and that is part of its time.")
    return Measurement(shown, samples, spread(samples), median(map(total_seconds, timed)), warnings)


def noise_warnings(samples: list[float]) -> list[str]:
    if len(samples) < FEW_SAMPLES:
        return [f"only {len(samples)} samples fit. A larger --budget gives more."]
    if spread(samples) > NOISY_SPREAD and spread(samples) * median(samples) > LEAST_SECONDS:
        return ["too noisy to conclude much. Close other programs, or raise --budget."]
    return []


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
