"""Decides what an outcome is worth."""

from aocrun.answers import as_text, matches, read_answer
from aocrun.history import History, objection
from aocrun.model import Answer, Expected, Input, Job, Outcome, Result, Status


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
