"""What earlier guesses say about one part's answer. Pure rules, with no files and no site."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

from aocrun.core.units import count

# `pending` is written before an answer is sent. If no verdict replaces it and the puzzle's page
# does not settle it, it becomes `unknown`. `forgotten` takes back all before it for that answer.
Verdict: TypeAlias = Literal[
    "correct", "wrong", "too_high", "too_low", "pending", "unknown", "forgotten"
]
REJECTIONS = {"wrong": "rejected", "too_high": "too high", "too_low": "too low"}
UNJUDGED: tuple[Verdict, ...] = ("pending", "unknown")


class SiteClue(NamedTuple):
    """What a site says of a wrong answer besides. None is for what it did not say."""

    length_right: bool | None
    first_right: bool | None  # its first character


class Guess(NamedTuple):
    part: int
    answer: str
    verdict: Verdict
    time: float | None = None
    clue: SiteClue | None = None


class Trait(NamedTuple):
    """What the clues say of the answer's length, or of its first character."""

    verb: str  # as in "the answer must have 5 characters"
    describe: Callable[[str], str]  # gives an answer's value of the trait, in words
    known: str | None
    excluded: list[str]

    @classmethod
    def learn(
        cls, verb: str, describe: Callable[[str], str], hints: list[tuple[str, bool | None]]
    ) -> "Trait":
        """Sum up the hints, each an answer and whether it had this trait right."""
        is_right = {describe(answer): hint for answer, hint in hints}
        right = [value for value, hint in is_right.items() if hint]
        excluded = [value for value, hint in is_right.items() if hint is False]
        return cls(verb, describe, right[-1] if right else None, excluded)

    def fact(self) -> str | None:
        if self.known:
            return f"must {self.verb} {self.known}"
        if self.excluded:
            return f"cannot {self.verb} {' or '.join(self.excluded)}"
        return None

    def rules_out(self, answer: str) -> bool:
        if self.known:
            return self.describe(answer) != self.known
        return self.describe(answer) in self.excluded


def describe_length(answer: str) -> str:
    return count(len(answer), "character")


def describe_start(answer: str) -> str:
    return repr(answer[:1])


class History(NamedTuple):
    guesses: tuple[Guess, ...] = ()

    @classmethod
    def of(cls, guesses: Iterable[Guess], part: int) -> "History":
        """Return the part's guesses, apart from those that a later record overrules."""
        of_part = [guess for guess in guesses if guess.part == part]
        kept: list[Guess] = []
        forgotten_later = set()
        rejected_later = set()
        for guess in reversed(of_part):
            if guess.verdict == "forgotten":
                forgotten_later.add(guess.answer.strip())
                continue
            if guess.answer.strip() in forgotten_later:
                continue
            if guess.verdict == "correct" and guess.answer in rejected_later:
                continue
            if guess.verdict in REJECTIONS:
                rejected_later.add(guess.answer)
            kept.append(guess)
        return cls(tuple(reversed(kept)))

    def answers(self, *verdicts: Verdict) -> list[str]:
        return [guess.answer for guess in self.guesses if guess.verdict in verdicts]

    def without(self, verdict: Verdict) -> "History":
        return History(tuple(guess for guess in self.guesses if guess.verdict != verdict))

    @property
    def correct(self) -> str | None:
        accepted = self.answers("correct")
        return accepted[-1] if accepted else None

    @property
    def floor(self) -> int | None:
        """The answer is above this."""
        return max(numbers(self.answers("too_low")), default=None)

    @property
    def ceiling(self) -> int | None:
        """The answer is below this."""
        return min(numbers(self.answers("too_high")), default=None)

    def traits(self) -> list[Trait]:
        clues = [(guess.answer, guess.clue) for guess in self.guesses if guess.clue]
        lengths = [(answer, clue.length_right) for answer, clue in clues]
        starts = [(answer, clue.first_right) for answer, clue in clues]
        return [
            Trait.learn("have", describe_length, lengths),
            Trait.learn("start with", describe_start, starts),
        ]

    def bounds(self) -> str | None:
        """Return all that the wrong guesses have shown, as a clause."""
        limits = []
        if self.floor is not None:
            limits.append(f"above {self.floor}")
        if self.ceiling is not None:
            limits.append(f"below {self.ceiling}")

        facts = []
        if limits:
            facts.append(f"is {' and '.join(limits)}")
        for trait in self.traits():
            if fact := trait.fact():
                facts.append(fact)
        return f"the answer {' and '.join(facts)}" if facts else None


def numbers(answers: Iterable[str]) -> list[int]:
    """Return the values of those answers that are whole numbers."""
    return [int(answer) for answer in answers if is_whole_number(answer)]


def is_whole_number(answer: str) -> bool:
    return re.fullmatch(r"[-+]?[0-9]+", answer) is not None


def same_answer(first: str, second: str) -> bool:
    # As text: 0123 may be right where 123 was wrong, as when the answer is a row of digits.
    return first.strip() == second.strip()


def objection(answer: str, history: History) -> str | None:
    """Say why `answer` cannot be right, if the history shows that."""
    if history.correct is not None:
        return None if answer == history.correct else f"the accepted answer is {history.correct}"
    reason = why_ruled_out(answer, history)
    if reason is None:
        return None
    bounds = history.bounds()
    return f"{reason}: {bounds}" if bounds else reason


def why_ruled_out(answer: str, history: History) -> str | None:
    for guess in history.guesses:
        if guess.verdict in REJECTIONS and same_answer(guess.answer, answer):
            return f"{answer} was already {REJECTIONS[guess.verdict]}"
    if is_whole_number(answer):
        if history.ceiling is not None and int(answer) >= history.ceiling:
            return f"{answer} is too high"
        if history.floor is not None and int(answer) <= history.floor:
            return f"{answer} is too low"
    if any(trait.rules_out(answer.strip()) for trait in history.traits()):
        return f"{answer} is ruled out"
    return None
