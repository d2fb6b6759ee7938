"""A trial is one input that the contenders are given. These are the ways in which it can end."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from aocrun.core.model import PARTS, Outcome


class Trial(NamedTuple):
    text: str
    params: Mapping[str, Any] = {}
    parts: Collection[int] = PARTS  # those that can take it
    real_size: int = 0  # the length of the real input that it was taken from, if any

    @property
    def is_real_input(self) -> bool:
        """Tell whether it is the whole real input, which for a puzzle with none is empty."""
        return len(self.text) == self.real_size


class Finding(NamedTuple):
    """A part and one of its variants differ on the trial."""

    trial: Trial
    part: int
    variant: str
    main: Outcome  # the part's
    other: Outcome  # the variant's

    @property
    def kind(self) -> tuple[str, str]:
        """Return what each side did. Shrinking keeps this, so that it stays with one bug."""
        return behaviour_of(self.main), behaviour_of(self.other)

    @property
    def has_both_answers(self) -> bool:
        return self.kind == ("answers", "answers")

    @property
    def summary(self) -> str:
        ours, theirs = self.kind
        if ours == theirs:
            return f"part{self.part} and {self.variant} disagree"
        return f"part{self.part} {ours}, and {self.variant} {theirs}"


class Doubt(NamedTuple):
    """The answers differ as they were read from what was printed, but that reading is in doubt."""

    difference: Finding


class Rejection(NamedTuple):
    """Nothing could be compared, because `parse` refused the input or nothing answered."""

    reason: str
    timed_out: bool = False
    overtaxed: tuple[int, str] | None = None  # the part, and the variant that it is too large for

    @property
    def is_too_large(self) -> bool:
        return self.overtaxed is not None

    @classmethod
    def of(cls, outcome: Outcome) -> "Rejection":
        return cls(outcome.error or "It gave no answer.", outcome.timed_out)

    @classmethod
    def too_large(cls, part: int, variant: str, outcome: Outcome) -> "Rejection":
        lack = "was too slow for" if outcome.timed_out else "ran out of room on"
        return cls(f"{variant} {lack} it.", outcome.timed_out, (part, variant))


class Agreement(NamedTuple):
    """Every variant gave the same answer as its part."""

    outcomes: Mapping[int, Outcome]  # of the parts for which a variant ran


Ending = Finding | Doubt | Rejection | Agreement


def behaviour_of(outcome: Outcome) -> str:
    """Return what a job did, in words that can follow its name."""
    if outcome.error is None:
        return "answers" if outcome.answer else "returns None"
    if outcome.timed_out:
        return "hangs"
    if outcome.raised:
        return f"raises {outcome.raised}"
    return "crashes"
