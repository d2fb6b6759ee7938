"""Says how much faster one version is than another, and whether that could be chance.

Samples of one batch share a hash seed and a memory layout, so they are not independent. All
uncertainty is therefore worked out from the batches' medians.

Two versions count as no different if any of these holds:

1. The 99% range of their ratio includes 1.
2. They are less than 3% apart.
3. They are less than two microseconds apart.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, stdev
from typing import Literal, NamedTuple

# Student's t for a two-sided 99% range, for 1, 2, 3 and more degrees of freedom.
T_99 = (63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250)
# Identical code differs by this much for reasons that no number of samples removes.
LEAST_RATIO = 1.03
LEAST_SECONDS = 2e-6
TICK = 1e-9  # stands in for a time of zero, which cannot be divided by


class Ratio(NamedTuple):
    """The new time divided by the old, with its 99% range."""

    value: float
    low: float
    high: float
    verdict: Literal["faster", "slower", "no difference"]


def ratio(now: Sequence[Sequence[float]], then: Sequence[Sequence[float]]) -> Ratio:
    """Compare the seconds of two versions that took turns in the same two or more batches."""
    log_ratios = []  # as logarithms, twice as fast and twice as slow cancel out
    gaps = []
    for new_batch, old_batch in zip(now, then, strict=True):
        new_seconds = median(new_batch)
        old_seconds = median(old_batch)
        log_ratios.append(math.log(max(new_seconds, TICK) / max(old_seconds, TICK)))
        gaps.append(new_seconds - old_seconds)

    mean = fmean(log_ratios)
    margin = margin_of_error(log_ratios)
    value = math.exp(mean)
    low = math.exp(mean - margin)
    high = math.exp(mean + margin)

    could_be_chance = low <= 1 <= high
    is_small_share = 1 / LEAST_RATIO < value < LEAST_RATIO
    is_small_time = abs(fmean(gaps)) < LEAST_SECONDS
    if could_be_chance or is_small_share or is_small_time:
        return Ratio(value, low, high, "no difference")
    return Ratio(value, low, high, "faster" if value < 1 else "slower")


def margin_of_error(values: Sequence[float]) -> float:
    """Return how far the true mean may lie from the mean of the values, with 99% confidence."""
    degrees_of_freedom = min(len(values) - 1, len(T_99))
    return T_99[degrees_of_freedom - 1] * stdev(values) / math.sqrt(len(values))
