"""Tells from a loop's pace whether it is worth waiting for.

No time is better than a wrong one. The rules, in order:

1. A loop that was far quicker before is slowing.
2. A loop gets no time unless its pace has been steady from its start.
3. One that cannot end early gets the time that is left.
4. One that can, as a search does, gets that time as a bound, if no other loop runs it.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from aocrun.common.protocol import Loop, Sample
from aocrun.core.units import count
from aocrun.engine.steadying import NOTHING, Fact

STEADY = 1.35  # the most that two paces may differ by
MOST_LEAD = 1.15  # a loop that began quicker than this, against its pace since, slows further
SLOWING = Fact("slowing", ", and slowing")
UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


class TurnSeen(NamedTuple):
    """Holds the turn that a loop was on, at a moment of CPU time."""

    cpu: float
    turn: int


def outlook(loop: Loop, run: list[TurnSeen], samples: Sequence[Sample]) -> Fact:
    """Say that the loop is slowing, or how long it will take, or nothing."""
    steps = [after for before, after in pairwise(run) if after.turn > before.turn]
    if len(steps) < 3:
        return NOTHING
    first = steps[0]
    middle = steps[len(steps) // 2]
    last = steps[-1]
    early = pace(first, middle)
    late = pace(middle, last)
    overall = pace(first, last)
    now = run[-1].cpu
    age = now - earliest_start(run, samples)
    lead = (loop.turn - 1) / (overall * age)  # above 1, it was quicker before the first sample
    if early > 3 * late or (lead > 2 and counts_turns(loop)):
        return SLOWING

    # A variable that may begin anywhere shows no lead, so most of its run must have been seen.
    was_mostly_seen = last.cpu - first.cpu > 0.6 * age
    began_steadily = lead < MOST_LEAD or (was_mostly_seen and not counts_turns(loop))
    is_steady = began_steadily and max(early, late) < STEADY * min(early, late)
    usual_gap = (last.cpu - first.cpu) / (len(steps) - 1)
    is_stuck = now - last.cpu > 3 * usual_gap
    has_come_far = last.turn - first.turn >= (4 if counts_turns(loop) else 1000)
    if is_stuck or not (is_steady and has_come_far):
        return NOTHING
    return time_left(loop, samples, overall, slowest=min(early, late))


def time_left(loop: Loop, samples: Sequence[Sample], overall: float, slowest: float) -> Fact:
    """Say how long a steady loop will take, given its overall pace and its slowest."""
    clock_seconds_of_work = (loop.total - loop.turn) * slowdown(samples)
    if not loop.ends_early:
        return Fact(
            "time", f"; about {duration(clock_seconds_of_work / overall)} left in this loop"
        )
    if loop.is_inner:
        return NOTHING
    longest = duration(clock_seconds_of_work / slowest)
    return Fact("bound", f"; at most about {longest} left here")


def counts_turns(loop: Loop) -> bool:
    """Tell whether a loop is counted from its start, and not by a variable's value."""
    return not loop.name.endswith("=")


def earliest_start(run: list[TurnSeen], samples: Sequence[Sample]) -> float:
    """Return the CPU time of the last sample before this run of a loop, or 0."""
    return max((sample["cpu"] for sample in samples if sample["cpu"] < run[0].cpu), default=0.0)


def pace(earlier: TurnSeen, later: TurnSeen) -> float:
    """Return the turns in a second of CPU time."""
    return (later.turn - earlier.turn) / (later.cpu - earlier.cpu)


def slowdown(samples: Sequence[Sample]) -> float:
    """Return the seconds on the clock for one of CPU. The median leaves out a debugger's pause."""
    return median(
        (after["wall"] - before["wall"]) / (after["cpu"] - before["cpu"])
        for before, after in pairwise(samples)
    )


def duration(seconds: float) -> str:
    """Give two significant digits, in the largest unit of which there are at least two."""
    fitting = [(unit, length) for unit, length in UNITS if seconds >= 2 * length]
    unit, length = fitting[0] if fitting else UNITS[-1]
    amount = round(float(f"{seconds / length:.2g}"))
    return count(max(1, amount), unit)
