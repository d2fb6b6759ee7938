"""One round of `aoc stress`: an input, and whether a part and its variants differ on it."""

import contextlib
from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from aocrun.answers import differ
from aocrun.engine.pool import Engine, Task
from aocrun.model import Job, Limits, Outcome, Solution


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


Verdict = Finding | Rejection | None  # None means that they agree


class Settled(Exception):
    """The first finding is known, so the later trials need not end."""


class Contest(NamedTuple):
    engine: Engine
    solution: Solution
    variants: Mapping[int, Sequence[str]]
    limits: Limits

    def judge(self, trials: list[Trial]) -> list[Verdict]:
        """In the trials' order and up to a finding, so that the workers' pace changes nothing."""
        waiting: dict[int, Verdict] = {}
        verdicts: list[Verdict] = []

        def task(number: int, trial: Trial) -> Task:
            waiting[number] = yield from self.attempt(trial)
            while len(verdicts) in waiting:
                verdicts.append(waiting.pop(len(verdicts)))
                if isinstance(verdicts[-1], Finding):
                    raise Settled

        with contextlib.suppress(Settled):
            self.engine.drive(task(number, trial) for number, trial in enumerate(trials))
        return verdicts

    def attempt(self, trial: Trial) -> Generator[Job, Outcome, Verdict]:
        answered = False
        for part, names in self.variants.items():
            job = Job(self.solution, part, trial.text, None, trial.params, self.limits)
            main = yield job
            if not main.parsed:
                return Rejection(main)
            for name in names:
                other = yield job._replace(variant=name)
                if other.parsed and differ(main.answer, other.answer):
                    return Finding(trial, part, name, main, other)
                answered |= main.answer is not None
        return None if answered else Rejection(main)
