"""Turns the samples of a running part into a line that says whether it will ever end.

The line has a place, and up to three facts:

1. What moves: the outermost loop that advances; or else a number that only rises or only falls; or
   else the length of a long loop whose turn is unknown.
2. The depth of a recursion.
3. The largest collection that changes.

No time is better than a wrong one, so only a loop that cannot end early gets one, and only if its
pace has been steady from the start.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

from aocrun.common.protocol import Loop, Sample
from aocrun.core.units import count

WINDOW = 10  # of the latest samples
STEADY = 1.35  # the most that two paces may differ by
LARGE = 1000  # turns of a loop, or items of a collection, that are worth a mention
UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


class Motion(NamedTuple):
    place: str
    text: str


class Sighting(NamedTuple):
    """The turn that a loop was on, at a moment of CPU time."""

    cpu: float
    turn: int


class Narration(NamedTuple):
    place: str
    facts: str  # blank if nothing more than the place is known

    @property
    def text(self) -> str:
        return f"{self.place}: {self.facts}" if self.facts else self.place


def narrate(samples: Sequence[Sample]) -> Narration:
    # Windows' clock is coarse, and a pace cannot be taken from two samples of the same moment.
    samples = list({sample["cpu"]: sample for sample in samples}.values())
    recent = samples[-WINDOW:]
    motion = (
        advancing_loop(samples)
        or moving_number(recent)
        or long_loop(recent[-1])
        or Motion(usual_place(recent), "")
    )
    facts = [motion.text, recursion(recent[-1]), collection(recent)]
    return Narration(motion.place, "; ".join(fact for fact in facts if fact))


def usual_place(recent: Sequence[Sample]) -> str:
    return mode(sample["place"] for sample in recent)


def loops_in(sample: Sample) -> list[Loop]:
    return [Loop(*fields) for fields in sample["loops"]]  # JSON has made lists of them


def advancing_loop(samples: Sequence[Sample]) -> Motion | None:
    for loop in loops_in(samples[-1]):
        if not loop.turn:
            continue
        seen = sightings(loop, samples)
        run = since_last_restart(seen)
        # A short loop that starts again between samples can seem to advance, but not for long.
        fewest = 4 if run == seen else 7
        if len(run) >= fewest and run[-1].turn > run[0].turn:
            where = f"{loop.name} {loop.turn:,} of {loop.total:,}"
            return Motion(loop.place, where + outlook(loop, run, slowdown(samples)))
    return None


def sightings(loop: Loop, samples: Sequence[Sample]) -> list[Sighting]:
    seen = []
    for sample in samples:
        for other in loops_in(sample):
            if other.turn and other._replace(turn=loop.turn) == loop:
                seen.append(Sighting(sample["cpu"], other.turn))
    return seen


def since_last_restart(seen: list[Sighting]) -> list[Sighting]:
    restarts = [index for index in range(1, len(seen)) if seen[index].turn < seen[index - 1].turn]
    return seen[max(restarts, default=0) :]


def outlook(loop: Loop, run: list[Sighting], slowdown: float) -> str:
    """Say that the loop is slowing, or how long it will take, or nothing."""
    steps = [after for before, after in pairwise(run) if after.turn > before.turn]
    if len(steps) < 3:
        return ""
    first = steps[0]
    middle = steps[len(steps) // 2]
    last = steps[-1]
    early = pace(first, middle)
    late = pace(middle, last)
    overall = pace(first, last)
    now = run[-1].cpu
    lead = (loop.turn - 1) / (overall * now)  # above 1, it was quicker before the first sample
    counts_turns = not loop.name.endswith("=")  # the variable of a `while` may begin anywhere
    if early > 3 * late or (lead > 2 and counts_turns):
        return ", and slowing"

    usual_gap = (last.cpu - first.cpu) / (len(steps) - 1)
    is_stuck = now - last.cpu > 3 * usual_gap
    is_steady = max(early, late) < STEADY * min(early, late) and lead < STEADY
    has_come_far = last.turn - first.turn >= (4 if counts_turns else 1000)
    if loop.ends_early or is_stuck or not (is_steady and has_come_far):
        return ""
    seconds_left = (loop.total - loop.turn) / overall * slowdown
    return f"; about {duration(seconds_left)} left in this loop"


def pace(earlier: Sighting, later: Sighting) -> float:
    """Return the turns in a second of CPU time."""
    return (later.turn - earlier.turn) / (later.cpu - earlier.cpu)


def slowdown(samples: Sequence[Sample]) -> float:
    """Return the seconds on the clock for one of CPU. The median leaves out a debugger's pause."""
    return median(
        (after["wall"] - before["wall"]) / (after["cpu"] - before["cpu"])
        for before, after in pairwise(samples)
    )


def moving_number(recent: Sequence[Sample]) -> Motion | None:
    for name, now in recent[-1]["numbers"].items():
        seen = [sample for sample in recent if name in sample["numbers"]]
        values = [sample["numbers"][name] for sample in seen]
        if not moves_one_way(values):
            continue
        change = values[-1] - values[0]
        speed = abs(change) / (seen[-1]["cpu"] - seen[0]["cpu"]) / slowdown(seen)
        text = f"{name} = {now:,}, {'rising' if change > 0 else 'falling'}"
        if speed >= 1:
            text += f" {rounded(speed)} a second"
        return Motion(usual_place(recent), text)
    return None


def moves_one_way(values: list[int]) -> bool:
    """Tell whether a number was seen five times, moved twice, and never turned back."""
    moves = [after - before for before, after in pairwise(values) if after != before]
    if len(values) < 5 or len(moves) < 2:
        return False
    return min(moves) > 0 or max(moves) < 0


def long_loop(sample: Sample) -> Motion | None:
    """Name the outermost loop if its turn is unknown, as when an inner loop reuses `_`."""
    loops = loops_in(sample)
    if not loops or loops[0].turn or loops[0].total < LARGE:
        return None
    return Motion(loops[0].place, f"in a loop of {loops[0].total:,} turns")


def recursion(sample: Sample) -> str:
    function, depth = sample["recursion"]
    return f"{function} is {depth:,} calls deep" if depth > 2 else ""


def collection(recent: Sequence[Sample]) -> str:
    """Name the largest that changes. One that only grows comes before one that is merely in use."""
    changing = []
    for name, size in recent[-1]["sizes"].items():
        sizes = [sample["sizes"][name] for sample in recent if name in sample["sizes"]]
        if size >= LARGE and max(sizes) > 1.01 * min(sizes):
            only_grows = sizes == sorted(sizes)
            changing.append((only_grows, size, name))
    if not changing:
        return ""
    _, size, name = max(changing)
    return f"{name} has {rounded(size)} items"


def rounded(number: float) -> str:
    return f"{number / 1e6:,.1f} M" if 1e6 <= number < 1e9 else f"{number:,.0f}"


def duration(seconds: float) -> str:
    """Give two significant digits, in the largest unit of which there are at least two."""
    fitting = [(unit, length) for unit, length in UNITS if seconds >= 2 * length]
    unit, length = fitting[0] if fitting else UNITS[-1]
    amount = round(float(f"{seconds / length:.2g}"))
    return count(max(1, amount), unit)
