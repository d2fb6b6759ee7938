"""Turns the samples of a running part into a line that says whether it will ever end.

It names the outermost loop that moves, or else a number that only rises or only falls. It adds the
depth of a recursion, and the largest collection that changes. No time is better than a wrong one,
so only a loop that cannot end early gets one, and only if its pace has been steady from the start.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median, mode

from aocrun.common.protocol import Loop, Sample
from aocrun.core.units import count

WINDOW = 10  # of the latest samples
STEADY = 1.35  # the most that two paces may differ by
UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def narrate(samples: Sequence[Sample]) -> str:
    samples = list({each["cpu"]: each for each in samples}.values())  # Windows' clock is coarse
    recent = samples[-WINDOW:]
    place, motion = position(samples) or (mode(each["place"] for each in recent), counter(recent))
    for at, _, turn, total, _ in recent[-1]["loops"][:1]:
        if not (turn or motion) and total >= 1000:  # as when an inner loop reuses `_`
            place, motion = at, f"in a loop of {total:,} turns"
    function, depth = recent[-1]["recursion"]
    nesting = f"{function} is {depth:,} calls deep" if depth > 2 else ""
    facts = "; ".join(filter(None, [motion, nesting, collection(recent)]))
    return f"{place}: {facts}" if facts else place


def position(samples: Sequence[Sample]) -> tuple[str, str] | None:
    for loop in map(Loop._make, samples[-1]["loops"]):
        seen = [
            (each["cpu"], other)
            for each in samples
            for other in map(Loop._make, each["loops"])
            if other.turn and other._replace(turn=0) == loop._replace(turn=0)
        ]
        restarts = [n for n in range(1, len(seen)) if seen[n][1].turn < seen[n - 1][1].turn]
        run = [(cpu, each.turn) for cpu, each in seen[max(restarts, default=0) :]]
        # A short loop that starts again between samples can seem to advance, but not for long.
        if loop.turn and len(run) >= (7 if restarts else 4) and run[-1][1] > run[0][1]:
            where = f"{loop.name} {loop.turn:,} of {loop.total:,}"
            return loop.place, where + outlook(loop, run, slowdown(samples))
    return None


def outlook(loop: Loop, run: list[tuple[float, int]], slowdown: float) -> str:
    """`run` has the loop's turns, each with the CPU time at which it was seen."""
    steps = [after for before, after in pairwise(run) if after[1] > before[1]]
    if len(steps) < 3:
        return ""
    (start, first), (halfway, middle), (end, last) = steps[0], steps[len(steps) // 2], steps[-1]
    early, late = (middle - first) / (halfway - start), (last - middle) / (end - halfway)
    pace, now = (last - first) / (end - start), run[-1][0]
    lead = (loop.turn - 1) / (pace * now)  # above 1, it was quicker before the first sample
    counts_turns = not loop.name.endswith("=")  # the variable of a `while` may begin anywhere
    if early > 3 * late or (lead > 2 and counts_turns):
        return ", and slowing"
    is_stuck = now - end > 3 * (end - start) / (len(steps) - 1)
    is_steady = max(early, late) < STEADY * min(early, late) and lead < STEADY and not is_stuck
    if loop.ends_early or not is_steady or last - first < (4 if counts_turns else 1000):
        return ""
    return f"; about {duration((loop.total - loop.turn) / pace * slowdown)} left in this loop"


def slowdown(samples: Sequence[Sample]) -> float:
    """Seconds on the clock for one of CPU. The median leaves out a pause, as in the debugger."""
    return median((b["wall"] - a["wall"]) / (b["cpu"] - a["cpu"]) for a, b in pairwise(samples))


def counter(recent: Sequence[Sample]) -> str:
    for name, now in recent[-1]["numbers"].items():
        seen = [each for each in recent if name in each["numbers"]]
        steps = [b["numbers"][name] - a["numbers"][name] for a, b in pairwise(seen)]
        if len(steps) >= 4 and steps.count(0) < len(steps) - 1 and min(steps) * max(steps) >= 0:
            pace = abs(sum(steps)) / (seen[-1]["cpu"] - seen[0]["cpu"]) / slowdown(seen)
            way = "rising" if sum(steps) > 0 else "falling"
            return f"{name} = {now:,}, {way}" + (f" {rounded(pace)} a second" if pace >= 1 else "")
    return ""


def collection(recent: Sequence[Sample]) -> str:
    """One that only grows comes before one that is merely in use."""
    found = []
    for name, now in recent[-1]["sizes"].items():
        seen = [each["sizes"][name] for each in recent if name in each["sizes"]]
        if max(seen) > 1.01 * min(seen) and now >= 1000:
            found.append((seen == sorted(seen), now, name))
    _, now, name = max(found, default=(False, 0, ""))
    return name and f"{name} has {rounded(now)} items"


def rounded(number: float) -> str:
    return f"{number / 1e6:,.1f} M" if 1e6 <= number < 1e9 else f"{number:,.0f}"


def duration(seconds: float) -> str:
    unit, size = next((each for each in UNITS if seconds >= 2 * each[1]), UNITS[-1])
    return count(max(1, round(float(f"{seconds / size:.2g}"))), unit)
