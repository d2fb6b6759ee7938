"""Ranks and words what the real input does to a solution that no example does.

The clues come in this order:

1. What the quiet probes saw, which they seldom do in a correct solution, from the top line down.
2. The other kinds in turn: a tie, a condition, each difference of the inputs; then the next
   tie, and so on. Of ties and of conditions, the rarest comes first.
3. Any further clue about a line that has one already, unless it is quiet and of another kind.

A condition counts only if an example reaches it, since else it follows from an earlier one.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from aocrun.common.sightings import Happening, Sighting, Spot
from aocrun.core.input_differences import input_differences
from aocrun.core.units import count

# What is said of the code, and the word before the first value.
WORDING: dict[Happening, tuple[str, str]] = {
    "overwritten_key": ("overwrites a key", "first"),
    "dropped_duplicate": ("drops a duplicate", "first"),
    "several_matches": ("has several matches", "first for"),
    "several_digits": ("has several digits", "first"),
    "negative_index": ("has a negative index", "first"),
    "tie": ("meets a tie", "first at"),
    "true": ("is true", ""),
    "false": ("is false", ""),
}
WAYS = ("true", "false")
NOISY = ("tie", *WAYS)


class Clue(NamedTuple):
    """One thing that is so only for the real input."""

    kind: str
    remark: str  # what the spot's code does, or else a whole sentence
    spot: Spot | None = None

    @property
    def text(self) -> str:
        return f"{self.spot.code} {self.remark}" if self.spot else self.remark

    @property
    def place(self) -> str | None:
        return f"{self.spot.path}:{self.spot.line}" if self.spot else None


class Observations(NamedTuple):
    """The inputs of one side, real or example, and what the probes saw on them."""

    texts: Sequence[str]
    sightings: Sequence[Sighting] = ()


def ranked_clues(real: Observations, examples: Observations) -> list[Clue]:
    """Return every clue, the best first."""
    new = only_on_real(real.sightings, examples.sightings)
    from_the_top = sorted(new, key=lambda sighting: sighting.spot)
    rarest_first = sorted(from_the_top, key=lambda sighting: sighting.times)

    quiet = [worded(sighting) for sighting in from_the_top if sighting.happening not in NOISY]
    ties = [worded(sighting) for sighting in rarest_first if sighting.happening == "tie"]
    conditions = [worded(sighting) for sighting in rarest_first if sighting.happening in WAYS]
    [text] = real.texts
    remarks = input_differences(text, examples.texts)
    on_the_input = [[Clue(kind, remark)] for kind, remark in remarks.items()]
    return repeats_last([*quiet, *in_turn(ties, conditions, *on_the_input)])


def only_on_real(real: Iterable[Sighting], examples: Sequence[Sighting]) -> list[Sighting]:
    seen = {(sighting.happening, sighting.spot) for sighting in examples}
    tested = {sighting.spot for sighting in examples if sighting.happening in WAYS}
    new = []
    for sighting in real:
        if sighting.happening in WAYS and sighting.spot not in tested:
            continue
        if (sighting.happening, sighting.spot) not in seen:
            new.append(sighting)
            seen.add((sighting.happening, sighting.spot))  # a file may be loaded under two names
    return new


def in_turn(*kinds: list[Clue]) -> list[Clue]:
    """Return the first clue of each kind, then the second of each, and so on."""
    return [clue for clue in chain.from_iterable(zip_longest(*kinds)) if clue is not None]


def repeats_last(clues: list[Clue]) -> list[Clue]:
    """Move to the end each clue that adds little to an earlier one about its line."""
    kinds_at: dict[str, set[str]] = {}
    firsts = []
    repeats = []
    for clue in clues:
        earlier = kinds_at.setdefault(clue.place, set()) if clue.place else set()
        is_noisy = clue.kind in ("tie", "condition")
        if clue.kind in earlier or (earlier and is_noisy):
            repeats.append(clue)
        else:
            firsts.append(clue)
        earlier.add(clue.kind)
    return firsts + repeats


def worded(sighting: Sighting) -> Clue:
    verb, lead_in = WORDING[sighting.happening]
    often = "once" if sighting.times == 1 else count(sighting.times, "time")
    remark = f"{verb}, {often}"
    if sighting.first and sighting.times == 1:
        remark += f": {sighting.first}"
    elif sighting.first:
        remark += f"; {lead_in} {sighting.first}"
    kind = "condition" if sighting.happening in WAYS else sighting.happening
    return Clue(kind, remark, sighting.spot)
