"""The arithmetic of `aoc bench`.

Samples of one batch share a hash seed and a memory layout, so they are not independent. All
uncertainty is therefore worked out from the batches' medians.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, quantiles, stdev
from typing import Literal, NamedTuple

# Student's t for a two-sided 99% range, by degrees of freedom.
T_99 = (63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250)
# Identical code differs by this much for reasons that no number of samples removes.
LEAST_RATIO = 1.03
LEAST_SECONDS = 2e-6
TICK = 1e-9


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


def margin(values: Sequence[float]) -> float:
    return T_99[min(len(values) - 2, len(T_99) - 1)] * stdev(values) / math.sqrt(len(values))


def ratio(now: Sequence[Sequence[float]], then: Sequence[Sequence[float]]) -> Ratio:
    """Compare two versions that were interleaved in the same two or more batches."""
    pairs = [(median(ours), median(theirs)) for ours, theirs in zip(now, then, strict=True)]
    logs = [math.log(max(ours, TICK) / max(theirs, TICK)) for ours, theirs in pairs]
    value, low, high = (math.exp(fmean(logs) + side * margin(logs)) for side in (0, -1, 1))
    gap = abs(fmean(ours - theirs for ours, theirs in pairs))
    if low <= 1 <= high or 1 / LEAST_RATIO < value < LEAST_RATIO or gap < LEAST_SECONDS:
        return Ratio(value, low, high, "no difference")
    return Ratio(value, low, high, "faster" if value < 1 else "slower")
