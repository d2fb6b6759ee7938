"""Turns one solution's cases into jobs, and their outcomes into results."""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, NamedTuple

from aocrun.core.answers import agree, as_text, matches, read_answer
from aocrun.core.history import History, objection
from aocrun.core.model import (
    Answer,
    Expected,
    Input,
    Job,
    Limits,
    Outcome,
    Result,
    Solution,
    Status,
)
from aocrun.engine.pool import Task


class Case(NamedTuple):
    """One part on one input, with what is known of its answer."""

    input: Input
    part: int | None  # None only loads the module, and gives a result only if that fails
    limits: Limits
    expected: Expected | None = None
    history: History = History()
    params: Mapping[str, Any] = {}
    variants: bool = False
    optional: bool = False  # leave it out if the module does not define the part

    def job(self, solution: Solution, variant: str | None = None, profile: bool = False) -> Job:
        return Job(solution, self.part, self.input.text, variant, self.params, self.limits, profile)

    def judge(self, job: Job, outcome: Outcome) -> Result:
        return judge(job, self.input, outcome, self.expected, self.history)


def run_cases(
    solution: Solution,
    cases: Iterable[Case],
    keep: Callable[[Result], None],
    profile: bool = False,
) -> Task:
    def attempt(case: Case, variant: str | None) -> Generator[Job, Outcome, Result]:
        job = case.job(solution, variant, profile)
        return case.judge(job, (yield job))

    offer = None
    for case in cases:
        if offer and case.optional and case.part not in offer.variants:
            continue
        main = yield from attempt(case, None)
        offer = main.outcome.offer
        if offer is None:
            keep(main)
            return  # every other case would fail to load it too
        if case.part is None:
            continue
        keep(main)
        for variant in offer.variants.get(case.part, ()) if case.variants else ():
            keep(compared((yield from attempt(case, variant)), main))


def compared(variant: Result, main: Result) -> Result:
    """Where no answer is known, a variant is judged by the part itself."""
    ours, theirs = variant.outcome.answer, main.outcome.answer
    if variant.status == "unverified" and ours and theirs and not agree(ours, theirs):
        reason = f"{variant.variant} disagrees with part{main.part}, which gives {theirs.text}"
        return variant._replace(status="wrong", objection=reason)
    return variant


def judge(
    job: Job, given: Input, outcome: Outcome, expected: Expected | None, history: History
) -> Result:
    answer = outcome.answer and read_answer(outcome.answer)
    reason = None
    status: Status
    if outcome.error is not None:
        status = "timeout" if outcome.timed_out else "error"
    elif answer is None:
        status = "unsolved"
    elif expected is not None:
        status = "correct" if is_expected(answer, expected, given) else "wrong"
    else:
        reason = objection(answer.text.strip(), history)
        status = "wrong" if reason else "unverified"
    loaded = outcome.offer is not None
    return Result(
        job.solution,
        job.part if loaded else None,
        job.variant,
        given,
        status,
        outcome._replace(answer=answer),
        as_text(expected) if loaded and expected is not None else None,
        reason,
    )


def is_expected(answer: Answer, expected: Expected, given: Input) -> bool:
    if given.kind != "example":  # the site ignores spaces around an answer
        answer = answer._replace(text=answer.text.strip())
    return matches(answer, expected)
