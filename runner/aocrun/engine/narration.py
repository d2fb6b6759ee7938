"""Turns the samples of a running part into a line that says whether it will ever end.

The line has a place, and up to three facts:

1. What moves: the outermost loop that advances, with its `outlook`; or else a number that only
   rises or only falls; or else the turn that the outermost loop stands on, or that loop's length.
2. The depth of a recursion.
3. The largest collection that changes.

Each piece goes through a `Slot`, which keeps it from changing its form at every sample.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from aocrun.common.protocol import Loop, Sample
from aocrun.engine.outlook import TurnSeen, counts_turns, outlook, slowdown
from aocrun.engine.steadying import NOTHING, Fact, Slot

MOST_SAMPLES = 300
WINDOW = 10  # of the latest samples
SETTLING = 5  # samples, which the rules need before they can say all that they will
LARGE = 1000  # turns of a loop, or items of a collection, that are worth a mention


class Motion(NamedTuple):
    """Says what moves. A loop has a place of its own, and may have an outlook."""

    fact: Fact
    place: str = ""
    outlook: Fact = NOTHING


class Narration(NamedTuple):
    place: str
    facts: str  # blank if nothing more than the place is known

    @property
    def text(self) -> str:
        return f"{self.place}: {self.facts}" if self.facts else self.place


class Narrator:
    """Takes one job's samples as they come, and gives the line for each."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.slots: defaultdict[str, Slot] = defaultdict(Slot)
        self.motion = Motion(NOTHING)  # the one that is shown

    def narrate(self, sample: Sample) -> Narration:
        """Take in the newest sample, and return the line to show."""
        # Windows' clock is coarse, and a pace cannot be taken from two samples of the same moment.
        earlier = [old for old in self.samples[-MOST_SAMPLES:] if old["cpu"] != sample["cpu"]]
        self.samples = [*earlier, sample]
        if len(self.samples) <= SETTLING:
            self.slots.clear()
        recent = self.samples[-WINDOW:]

        self.follow(what_moves(self.samples))
        place = self.steadied("place", usual_place(recent))
        facts = [
            self.motion.fact.text + self.motion.outlook.text,
            self.steadied("recursion", recursion(sample)).text,
            self.steadied("collection", collection(recent)).text,
        ]
        return Narration(self.motion.place or place.text, "; ".join(fact for fact in facts if fact))

    def follow(self, motion: Motion) -> None:
        """Show this motion, unless another is to stay for now."""
        if self.steadied("motion", motion.fact) != motion.fact:
            return
        if motion.fact.form != self.motion.fact.form:
            self.slots["outlook"] = Slot()  # one loop's time must not stand beside another
        self.motion = motion._replace(outlook=self.steadied("outlook", motion.outlook))

    def steadied(self, slot: str, fact: Fact) -> Fact:
        return self.slots[slot].offer(fact, now=self.samples[-1]["cpu"])


def what_moves(samples: Sequence[Sample]) -> Motion:
    """Return the best sign of progress that the samples give."""
    return (
        advancing_loop(samples)
        or moving_number(samples[-WINDOW:])
        or standing_loop(samples[-WINDOW:])
        or long_loop(samples[-1])
        or Motion(NOTHING)
    )


def usual_place(recent: Sequence[Sample]) -> Fact:
    place = mode(sample["place"] for sample in recent)
    return Fact(place, place)


def loops_in(sample: Sample) -> list[Loop]:
    return [Loop(*fields) for fields in sample["loops"]]  # JSON has made lists of them


def advancing_loop(samples: Sequence[Sample]) -> Motion | None:
    """Give the position of the outermost loop that has advanced, with its outlook."""
    for loop in loops_in(samples[-1]):
        if not loop.turn:
            continue
        seen = sightings(loop, samples)
        run = since_last_restart(seen)
        # A short loop that starts again between samples can seem to advance, but not for long.
        fewest = 4 if run == seen else 7
        if len(run) >= fewest and run[-1].turn > run[0].turn:
            return Motion(position(loop), loop.place, outlook(loop, run, samples))
    return None


def position(loop: Loop) -> Fact:
    """Say where a loop is. Only turns are a share of the total: a variable may begin anywhere."""
    link = " of" if counts_turns(loop) else ", up to"
    text = f"{loop.name} {loop.turn:,}{link} {loop.total:,}"
    return Fact(f"{loop.place}: {loop.name}", text)


def sightings(loop: Loop, samples: Sequence[Sample]) -> list[TurnSeen]:
    seen = []
    for sample in samples:
        for other in loops_in(sample):
            if other.turn and other._replace(turn=loop.turn) == loop:
                seen.append(TurnSeen(sample["cpu"], other.turn))
    return seen


def since_last_restart(seen: list[TurnSeen]) -> list[TurnSeen]:
    restarts = [index for index in range(1, len(seen)) if seen[index].turn < seen[index - 1].turn]
    return seen[max(restarts, default=0) :]


def moving_number(recent: Sequence[Sample]) -> Motion | None:
    """Give the first number that moves one way, with its speed."""
    for name, now in recent[-1]["numbers"].items():
        seen = [sample for sample in recent if name in sample["numbers"]]
        values = [sample["numbers"][name] for sample in seen]
        if not moves_one_way(values):
            continue
        change = values[-1] - values[0]
        speed = abs(change) / (seen[-1]["cpu"] - seen[0]["cpu"]) / slowdown(seen)
        direction = "rising" if change > 0 else "falling"
        text = f"{name} = {now:,}, {direction}"
        if speed >= 1:
            text += f" {rounded(speed)} a second"
        return Motion(Fact(f"{name} {direction}", text))
    return None


def moves_one_way(values: list[int]) -> bool:
    """Tell whether a number was seen five times, moved twice, never turned back, and still moves.

    It has stopped once it stands still for longer than it ever did before a move.
    """
    moved_at = [index for index in range(1, len(values)) if values[index] != values[index - 1]]
    if len(values) < 5 or len(moved_at) < 2:
        return False
    longest_gap = max(later - earlier for earlier, later in pairwise([0, *moved_at]))
    if len(values) - 1 - moved_at[-1] >= longest_gap:
        return False
    return values in (sorted(values), sorted(values, reverse=True))


def standing_loop(recent: Sequence[Sample]) -> Motion | None:
    """Give the position of the outermost loop, if it has been on one long turn."""
    loops = loops_in(recent[-1])
    if not loops:
        return None
    loop = loops[0]
    if loop.is_inner or not counts_turns(loop) or not loop.turn or loop.total < 2:
        return None
    turns = [sighting.turn for sighting in sightings(loop, recent)]
    if len(turns) < 4 or set(turns) != {loop.turn}:
        return None
    return Motion(position(loop), loop.place)


def long_loop(sample: Sample) -> Motion | None:
    """Name the outermost loop if its turn is unknown, as when an inner loop reuses `_`."""
    loops = loops_in(sample)
    if not loops or loops[0].turn or loops[0].total < LARGE:
        return None
    loop = loops[0]
    return Motion(Fact(loop.place, f"in a loop of {loop.total:,} turns"), loop.place)


def recursion(sample: Sample) -> Fact:
    function, depth = sample["recursion"]
    return Fact(function, f"{function} is {depth:,} calls deep") if depth > 2 else NOTHING


def collection(recent: Sequence[Sample]) -> Fact:
    """Name the largest that changes. One that only grows comes before one that is merely in use."""
    changing = []
    for name, size in recent[-1]["sizes"].items():
        sizes = [sample["sizes"][name] for sample in recent if name in sample["sizes"]]
        if size >= LARGE and max(sizes) > 1.01 * min(sizes):
            only_grows = sizes == sorted(sizes)
            changing.append((only_grows, size, name))
    if not changing:
        return NOTHING
    _, size, name = max(changing)
    return Fact(name, f"{name} has {rounded(size)} items")


def rounded(number: float) -> str:
    return f"{number / 1e6:,.1f} M" if 1e6 <= number < 1e9 else f"{number:,.0f}"
