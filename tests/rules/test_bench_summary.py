"""The statistics of `aoc bench`."""

import random

from aocrun.workflows.bench.ratios import ratio


def test_noise_alone_is_rarely_called_a_difference_and_a_real_one_nearly_always():
    rng = random.Random(1)

    def batches(seconds):
        paces = [seconds * rng.lognormvariate(0, 0.05) for _ in range(8)]
        return [[pace * rng.lognormvariate(0, 0.1) for _ in range(5)] for pace in paces]

    assert sum(ratio(batches(1), batches(1)).verdict != "no difference" for _ in range(500)) < 15
    assert sum(ratio(batches(1.3), batches(1)).verdict == "slower" for _ in range(500)) > 485
