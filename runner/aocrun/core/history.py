"""What earlier guesses say about one part's answer. Pure rules, with no files and no site."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

# `pending` is written before an answer is sent. If no verdict replaces it and the puzzle's page
# does not settle it, it becomes `unknown`. `forgotten` takes back all before it for that answer.
Verdict: TypeAlias = Literal[
    "correct", "wrong", "too_high", "too_low", "pending", "unknown", "forgotten"
]
REJECTIONS = {"wrong": "rejected", "too_high": "too high", "too_low": "too low"}
UNJUDGED: tuple[Verdict, ...] = ("pending", "unknown")


class Guess(NamedTuple):
    part: int
    answer: str
    verdict: Verdict
    time: float | None = None


class History(NamedTuple):
    guesses: tuple[Guess, ...] = ()

    @classmethod
    def of(cls, guesses: Iterable[Guess], part: int) -> "History":
        kept: list[Guess] = []
        for guess in guesses:
            if guess.part == part and guess.verdict == "forgotten":
                kept = [each for each in kept if not same_answer(each.answer, guess.answer)]
            elif guess.part == part:
                if guess.verdict in REJECTIONS:  # it overrules a mistaken record
                    kept = [each for each in kept if each[1:3] != (guess.answer, "correct")]
                kept.append(guess)
        return cls(tuple(kept))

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

    def bounds(self) -> str | None:
        sides = [("above", self.floor), ("below", self.ceiling)]
        known = [f"{side} {bound}" for side, bound in sides if bound is not None]
        return f"the answer is {' and '.join(known)}" if known else None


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
    return ": ".join(filter(None, [reasons[0], history.bounds()])) if reasons else None
