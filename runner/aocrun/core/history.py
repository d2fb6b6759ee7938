"""What earlier guesses say about one part's answer. Pure rules, with no files and no site."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from aocrun.core.units import count

# `pending` is written before an answer is sent. If no verdict replaces it and the puzzle's page
# does not settle it, it becomes `unknown`. `forgotten` takes back all before it for that answer.
Verdict: TypeAlias = Literal[
    "correct", "wrong", "too_high", "too_low", "pending", "unknown", "forgotten"
]
REJECTIONS = {"wrong": "rejected", "too_high": "too high", "too_low": "too low"}
UNJUDGED: tuple[Verdict, ...] = ("pending", "unknown")


class Clue(NamedTuple):
    """What a site says of a wrong answer besides. None is for what it did not say."""

    length_right: bool | None
    first_right: bool | None  # its first character


class Guess(NamedTuple):
    part: int
    answer: str
    verdict: Verdict
    time: float | None = None
    clue: Clue | None = None


class Trait(NamedTuple):
    """What the clues say of the answer's length, or of its first character."""

    verb: str
    of: Callable[[str], str]  # an answer's, in words
    known: str | None
    excluded: list[str]

    def fact(self) -> str | None:
        if self.known:
            return f"must {self.verb} {self.known}"
        return f"cannot {self.verb} {' or '.join(self.excluded)}" if self.excluded else None

    def rules_out(self, answer: str) -> bool:
        return self.of(answer) != self.known if self.known else self.of(answer) in self.excluded


# In the order of a clue's fields.
TRAITS: dict[str, Callable[[str], str]] = {
    "have": lambda answer: count(len(answer), "character"),
    "start with": lambda answer: repr(answer[:1]),
}


class History(NamedTuple):
    guesses: tuple[Guess, ...] = ()

    @classmethod
    def of(cls, guesses: Iterable[Guess], part: int) -> "History":
        """It goes backwards, since a later record may overrule an earlier one."""
        kept: list[Guess] = []
        forgotten, rejected = set(), set()
        for guess in reversed([guess for guess in guesses if guess.part == part]):
            if guess.verdict == "forgotten":
                forgotten.add(guess.answer.strip())
            elif guess.answer.strip() not in forgotten:
                if guess.verdict in REJECTIONS:
                    rejected.add(guess.answer)
                if guess.verdict != "correct" or guess.answer not in rejected:
                    kept.append(guess)
        return cls(tuple(reversed(kept)))

    def answers(self, *verdicts: Verdict) -> list[str]:
        return [guess.answer for guess in self.guesses if guess.verdict in verdicts]

    def without(self, verdict: Verdict) -> "History":
        return History(tuple(guess for guess in self.guesses if guess.verdict != verdict))

    @property
    def correct(self) -> str | None:
        return next(reversed(self.answers("correct")), None)

    @property
    def floor(self) -> int | None:
        """The answer is above this."""
        return max(numbers(self.answers("too_low")), default=None)

    @property
    def ceiling(self) -> int | None:
        """The answer is below this."""
        return min(numbers(self.answers("too_high")), default=None)

    def traits(self) -> Iterator[Trait]:
        for index, (verb, of) in enumerate(TRAITS.items()):
            said = {of(each.answer): each.clue[index] for each in self.guesses if each.clue}
            known = next((value for value in reversed(said) if said[value]), None)
            yield Trait(verb, of, known, [value for value in said if said[value] is False])

    def bounds(self) -> str | None:
        """All that the wrong guesses have shown."""
        sides = [("above", self.floor), ("below", self.ceiling)]
        between = " and ".join(f"{side} {bound}" for side, bound in sides if bound is not None)
        facts = [between and f"is {between}", *(trait.fact() for trait in self.traits())]
        return f"the answer {' and '.join(filter(None, facts))}" if any(facts) else None


def numbers(answers: Iterable[str]) -> list[int]:
    return [int(answer) for answer in answers if re.fullmatch(r"[-+]?[0-9]+", answer)]


def same_answer(first: str, second: str) -> bool:
    # As text: 0123 may be right where 123 was wrong, as when the answer is a row of digits.
    return first.strip() == second.strip()


def objection(answer: str, history: History) -> str | None:
    """Say why `answer` cannot be right, if the history shows that."""
    if history.correct is not None:
        return None if answer == history.correct else f"the accepted answer is {history.correct}"
    reasons = [
        f"{answer} was already {REJECTIONS[guess.verdict]}"
        for guess in history.guesses
        if guess.verdict in REJECTIONS and same_answer(guess.answer, answer)
    ]
    for number in numbers([answer]) if history.bounds() else ():
        if history.ceiling is not None and number >= history.ceiling:
            reasons.append(f"{answer} is too high")
        if history.floor is not None and number <= history.floor:
            reasons.append(f"{answer} is too low")
    if any(trait.rules_out(answer.strip()) for trait in history.traits()):
        reasons.append(f"{answer} is ruled out")
    return ": ".join(filter(None, [reasons[0], history.bounds()])) if reasons else None
