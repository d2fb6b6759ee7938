"""What the probes of `aoc why` report from a run."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

Happening = Literal[
    "overwritten_key",
    "dropped_duplicate",
    "several_matches",
    "several_digits",
    "negative_index",
    "tie",
    "true",
    "false",
]


class Spot(NamedTuple):
    """Names a piece of the user's code, in the same way in every run."""

    path: str  # from the workspace's root
    line: int
    column: int
    code: str


class Sighting(NamedTuple):
    """Says that something happened at a spot, and how often."""

    happening: Happening
    spot: Spot
    times: int
    first: str  # the value that it first happened with, or nothing if that cannot be shown

    @classmethod
    def decode(cls, fields: Sequence[Any]) -> "Sighting":
        """Return the sighting of which JSON has made a list."""
        happening, spot, times, first = fields
        return cls(happening, Spot(*spot), times, first)
