"""Turns one solution's cases into jobs, and their outcomes into results."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, NamedTuple

from aocrun.common.protocol import Action
from aocrun.core.answers import agree, as_compared, as_text, passes
from aocrun.core.history import History, objection
from aocrun.core.model import (
    PARTS,
    Expected,
    Failure,
    Input,
    Job,
    Limits,
    Outcome,
    Result,
    Solution,
    Status,
)
from aocrun.engine.scheduler import Task

SHORTEST_INPUT = 3  # a shorter text turns up in any message by chance


class Case(NamedTuple):
    """One part on one input, with what is known of its answer."""

    input: Input
    part: int | None  # None only loads the module, and gives a result only if that fails
    limits: Limits
    expected: Expected | None = None
    history: History = History()
    params: Mapping[str, Any] = {}
    variants: bool = False
    program_variants: bool = False  # only those variants that are other programs
    optional: bool = False  # leave it out if the module does not define the part
    known: Mapping[int, str] = {}  # every part's answer on this input
    part_texts: Mapping[int, str] = {}
    strict: bool = False  # a right answer is not enough, if the file then fails by itself

    def job(self, solution: Solution, variant: str | None = None, action: Action = "solve") -> Job:
        job = Job(solution, self.part, self.input.text, variant, self.params, self.limits, action)
        return job._replace(
            known=self.known, input_label=self.input.label, part_texts=self.part_texts
        )

    def shares_a_run(self, other: "Case") -> bool:
        return self.part != other.part and (self.input, self.params) == (other.input, other.params)

    def judge(self, job: Job, outcome: Outcome) -> Result:
        if self.input.kind == "real" and not os.isatty(1):  # it may go into a public log
            failure = outcome.failure
            if failure:
                failure = failure._replace(message=without_input(failure.message, self.input.text))
            outcome = outcome._replace(
                failure=failure,
                output=without_input(outcome.output, self.input.text),
            )
        answer = outcome.answer and as_compared(outcome.answer, self.expected, self.input.example)
        reason = None
        status: Status
        if outcome.error is not None:
            status = "timeout" if outcome.timed_out else "error"
        elif answer is None:
            status = "unsolved"
        elif self.expected is not None:
            status = "correct" if passes(answer, self.expected, self.input.example) else "wrong"
        else:
            reason = objection(answer.text.strip(), self.history)
            status = "wrong" if reason else "unverified"
        if self.strict and status == "correct" and outcome.own_failure:
            status = "error"
            outcome = outcome._replace(failure=Failure(outcome.own_failure))
        loaded = outcome.module is not None
        return Result(
            job.solution,
            job.part if loaded else None,
            job.variant,
            self.input,
            status,
            outcome._replace(answer=answer),
            as_text(self.expected) if loaded and self.expected is not None else None,
            reason,
        )

    def made_sure(self, job: Job, outcome: Outcome) -> Generator[Job, Outcome, Outcome]:
        """Run the job again in full, if a part was cut short and this one may have needed it."""
        if outcome.given_up is None or self.judge(job, outcome).status == "correct":
            return outcome
        # A part is only given up where its known answer is blank.
        in_full = job._replace(known={part: text for part, text in job.known.items() if text})
        second = yield in_full
        if second.is_early:
            second = yield in_full
        if not second.timed_out:
            return second
        if outcome.given_up == job.part:
            return second._replace(others=outcome.others)
        return without_its_end(outcome)


def without_its_end(outcome: Outcome) -> Outcome:
    """Say that the outcome is of a run in which a part was cut short."""
    note = f"Part {outcome.given_up} was cut short, since the whole file does not end in time."
    if outcome.answer is None:
        failure = Failure(note)
        if outcome.failure:
            failure = outcome.failure._replace(message=f"{outcome.error}\n{note}")
        return outcome._replace(failure=failure)
    answer = outcome.answer._replace(warnings=(*outcome.answer.warnings, note))
    return outcome._replace(answer=answer)


def without_input(message: str, text: str) -> str:
    """Hide the whole input wherever the message has it, as it is or as Python writes it."""
    text = text.strip()
    if not SHORTEST_INPUT <= len(text) <= len(message):
        return message
    for form in (text, repr(text)[1:-1]):
        if form in message:
            # Not where it is part of a longer word, or happens to be a line's number.
            whole = rf"(?<!\w)(?<!, line ){re.escape(form)}(?!\w)"
            message = re.sub(whole, "<the input>", message)
    return message


class CaseRunner:
    """One solution's cases, in order. `keep` is given each result as soon as it is known."""

    def __init__(
        self, solution: Solution, cases: list[Case], keep: Callable[[Result], None], action: Action
    ) -> None:
        self.solution, self.cases, self.keep, self.action = solution, cases, keep, action
        self.ahead: dict[tuple[int, str | None], Outcome] = {}  # by place and variant
        self.kept_early: set[int] = set()
        self.unbuilt: set[str] = set()

    def run(self) -> Task:
        offer = None
        for place, case in enumerate(self.cases):
            if offer and case.optional and case.part not in offer.variants:
                continue
            main = yield from self.result(place, None)
            offer = main.outcome.module
            if offer is None:
                self.keep(main)
                return  # every other case would fail to load it too
            if case.part is None:
                continue
            if place not in self.kept_early:
                self.keep(main)
            program_variants = self.solution.program_variants if case.program_variants else ()
            names = offer.variants.get(case.part, ()) if case.variants else program_variants
            yield from self.variants(place, names, main)

    def variants(self, place: int, names: Iterable[str], main: Result) -> Task:
        case = self.cases[place]
        for name in names:
            if name not in self.unbuilt and self.solution.can_run(name, case.params):
                result = yield from self.result(place, name)
                if result.outcome.module is None:
                    self.unbuilt.add(name)
                self.keep(compared(result, main)._replace(part=case.part))

    def result(self, place: int, variant: str | None) -> Generator[Job, Outcome, Result]:
        """It needs no job of its own if an earlier part's run has given it."""
        case = self.cases[place]
        job = case.job(self.solution, variant, self.action)
        if (place, variant) in self.ahead:
            return case.judge(job, self.ahead.pop((place, variant)))

        sharing = {} if self.action == "profile" else self.sharing_a_run(place)
        job = job._replace(also=tuple(sharing))
        outcome = yield job
        if outcome.is_early:
            # A later line may still replace a printed answer that is in doubt.
            answer = outcome.answer
            in_doubt = answer and answer.printed and answer.warnings
            if variant is None and not (in_doubt or outcome.given_up):
                self.kept_early.add(place)
                self.keep(case.judge(job, outcome))
            outcome = yield job
        outcome = yield from case.made_sure(job, outcome)
        self.ahead |= {(sharing[part], variant): each for part, each in outcome.others.items()}
        return case.judge(job, outcome)

    def sharing_a_run(self, place: int) -> dict[int, int]:
        """The places of the next cases that the same run could answer, by part."""
        later = enumerate(self.cases[place + 1 : place + len(PARTS)], place + 1)
        return {each.part or 0: n for n, each in later if self.cases[place].shares_a_run(each)}


def compared(variant: Result, main: Result) -> Result:
    """Where no answer is known, a variant is judged by the part, unless that is ruled out."""
    if variant.status != "unverified" or main.status != "unverified":
        return variant
    ours, theirs = variant.outcome.answer, main.outcome.answer
    if ours and theirs and not agree(ours, theirs):
        reason = f"{variant.variant} disagrees with part{main.part}, which gives {theirs.text}"
        return variant._replace(status="wrong", objection=reason)
    return variant
