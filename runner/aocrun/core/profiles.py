"""What `aoc run --profile` finds. No other command loads this module."""

from typing import NamedTuple


class Hotspot(NamedTuple):
    """Says how much time one function took."""

    function: str
    place: str
    calls: int
    own_seconds: float
    total_seconds: float


class HotLine(NamedTuple):
    """Says how much time one line took."""

    code: str
    place: str
    seconds: float


class LibraryCall(NamedTuple):
    """Says how much time went into a library's function, as called from one of the user's."""

    function: str
    caller: str
    calls: int
    seconds: float


class Profile(NamedTuple):
    """Holds the tables that are shown, and the data that `--profile-out` saves."""

    functions: list[Hotspot]
    lines: list[HotLine]
    calls: list[LibraryCall]
    stats: bytes  # the file that pstats reads
