"""Keeps a piece of the status line in one form for long enough to be read."""

from collections import Counter
from typing import NamedTuple

WINDOW_SECONDS = 2.0  # of CPU time
MAJORITY = 2  # a new form must be more than this many times as common as the one that is shown


class Fact(NamedTuple):
    """Holds a piece of the status line. Two of one form differ only in their numbers."""

    form: str
    text: str


NOTHING = Fact("", "")


class Slot:
    """Shows the latest fact of one form, until another form has clearly taken over."""

    def __init__(self) -> None:
        self.shown = NOTHING
        self.recent: list[tuple[float, Fact]] = []  # each with the CPU time of its sample

    def offer(self, fact: Fact, now: float) -> Fact:
        """Take in what the newest sample says, and return what to show."""
        self.recent = [(then, old) for then, old in self.recent if now - then < WINDOW_SECONDS]
        self.recent.append((now, fact))
        counts = Counter(seen.form for _, seen in self.recent)
        if fact.form == self.shown.form or counts[fact.form] > MAJORITY * counts[self.shown.form]:
            self.shown = fact
        return self.shown
