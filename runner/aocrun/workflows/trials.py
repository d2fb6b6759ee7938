"""One round of `aoc stress`: an input, and whether a part and its variants differ on it."""

import math
import random
from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from aocrun.answers import agree, read_answer
from aocrun.model import Job, Limits, Outcome, Solution

LARGEST_SIZE = 30
ROUNDS_PER_SIZE = 10


class Trial(NamedTuple):
    text: str
    params: Mapping[str, Any] = {}
    personal: bool = False  # its lines come from the user's real input


class Finding(NamedTuple):
    trial: Trial
    part: int
    variant: str
    main: Outcome
    other: Outcome

    @property
    def kind(self) -> tuple[str, str]:
        return conduct(self.main), conduct(self.other)

    @property
    def summary(self) -> str:
        ours, theirs = self.kind
        if ours == theirs:
            return f"part{self.part} and {self.variant} disagree"
        return f"part{self.part} {ours}, and {self.variant} {theirs}"


class Rejection(NamedTuple):
    """`parse` refused the input, or nothing answered."""

    outcome: Outcome


def conduct(outcome: Outcome) -> str:
    if outcome.error is None:
        return "answers" if outcome.answer else "returns None"
    if outcome.timed_out:
        return "hangs"
    raised = [line for line in outcome.error.splitlines() if line.partition(":")[0].isidentifier()]
    return f"raises {raised[-1].partition(':')[0]}" if raised else "crashes"


def size_of(round_number: int) -> int:
    """Sizes grow from 1, and then start again."""
    return 1 + round_number // ROUNDS_PER_SIZE % LARGEST_SIZE


def subset(source: Trial, rng: random.Random, size: int) -> Trial:
    """Some of the source's blocks, lines or items, in their order."""

    def some(text: str, separator: str) -> str:
        pieces = text.split(separator) if separator else list(text)
        most = min(len(pieces), max(size, math.ceil(len(pieces) ** (size / LARGEST_SIZE))))
        picked = rng.sample(range(len(pieces)), rng.randint((most + 1) // 2, most))
        return separator.join(pieces[index] for index in sorted(picked))

    text = source.text
    if "\n\n" in text and rng.random() < 0.5:
        text = some(text, "\n\n")
    elif "\n" in text:
        text = "\n\n".join(some(block, "\n") for block in text.split("\n\n"))
    else:
        text = some(text, next((mark for mark in ", " if mark in text), ""))
    return source._replace(text=text)


def attempt(
    solution: Solution, trial: Trial, variants: Mapping[int, Sequence[str]], limits: Limits
) -> Generator[Job, Outcome, Finding | Rejection | None]:
    """None means that they agree."""
    answered = False
    for part, names in variants.items():
        job = Job(solution, part, trial.text, None, trial.params, limits)
        main = yield job
        if not main.parsed:
            return Rejection(main)
        for name in names:
            other = yield job._replace(variant=name)
            if other.parsed and differ(main, other):
                return Finding(trial, part, name, main, other)
            answered |= main.answer is not None
    return None if answered else Rejection(main)


def differ(first: Outcome, second: Outcome) -> bool:
    if first.answer and second.answer:
        return not agree(read_answer(first.answer), read_answer(second.answer))
    return bool(first.answer or second.answer)
