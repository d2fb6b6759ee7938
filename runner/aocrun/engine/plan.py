"""Turns one solution's cases into jobs, and their outcomes into results."""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, NamedTuple

from aocrun.core.answers import agree, as_text, matches, read_answer
from aocrun.core.history import History, objection
from aocrun.core.model import (
    PARTS,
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
    rivals: bool = False  # only those variants that are other programs
    optional: bool = False  # leave it out if the module does not define the part
    known: Mapping[int, str] = {}  # every part's answer on this input

    def job(self, solution: Solution, variant: str | None = None, profile: bool = False) -> Job:
        job = Job(solution, self.part, self.input.text, variant, self.params, self.limits, profile)
        return job._replace(known=self.known, input_label=self.input.label)

    def shares_a_run(self, other: "Case") -> bool:
        return self.part != other.part and (self.input, self.params) == (other.input, other.params)

    def judge(self, job: Job, outcome: Outcome) -> Result:
        return judge(job, self.input, outcome, self.expected, self.history)


def run_cases(
    solution: Solution,
    cases: Iterable[Case],
    keep: Callable[[Result], None],
    profile: bool = False,
) -> Task:
    cases = list(cases)
    ahead: dict[tuple[int, str | None], Outcome] = {}  # by case and variant, from an earlier run

    def attempt(place: int, variant: str | None) -> Generator[Job, Outcome, Result]:
        case = cases[place]
        job = case.job(solution, variant, profile)
        if (place, variant) in ahead:
            return case.judge(job, ahead.pop((place, variant)))
        later = enumerate(cases[place + 1 : place + len(PARTS)], place + 1)
        sharing = {
            each.part or 0: n for n, each in later if case.shares_a_run(each) and not profile
        }

        def show_early(outcome: Outcome) -> None:
            shown.add(place)
            keep(case.judge(job, outcome))

        outcome = yield job._replace(also=tuple(sharing), early=None if variant else show_early)
        ahead.update({(sharing[part], variant): each for part, each in outcome.others.items()})
        return case.judge(job, outcome)

    offer = None
    shown: set[int] = set()
    unbuilt: set[str] = set()
    for place, case in enumerate(cases):
        if offer and case.optional and case.part not in offer.variants:
            continue
        main = yield from attempt(place, None)
        offer = main.outcome.offer
        if offer is None:
            keep(main)
            return  # every other case would fail to load it too
        if case.part is None:
            continue
        if place not in shown:
            keep(main)
        rivals = solution.rivals if case.rivals else ()
        for variant in offer.variants.get(case.part, ()) if case.variants else rivals:
            if variant not in unbuilt and not (case.params and variant in solution.rivals):
                result = compared((yield from attempt(place, variant)), main)
                unbuilt.update([] if result.outcome.offer else [variant])
                keep(result._replace(part=case.part))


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
    answer = outcome.answer and read_answer(outcome.answer)._replace(
        warnings=outcome.answer.warnings
    )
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
