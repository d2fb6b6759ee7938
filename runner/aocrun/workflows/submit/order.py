"""Tries a part after the earlier ones before its answer is sent, by `runs/call_order.py`."""

from aocrun.core.model import Choices, Result
from aocrun.engine.scheduler import Task
from aocrun.runs.attempt import Attempt
from aocrun.runs.call_order import doubt_about_order, doubt_in_hand, may_rest_on_order
from aocrun.runs.cases import real_cases


def other_answer_in_turn(attempt: Attempt, real: Result, choices: Choices) -> list[str]:
    """Say what the part gives after the earlier ones, if that differs."""
    assert real.part
    if doubt := doubt_in_hand(real):
        return [doubt]
    if not may_rest_on_order(real):
        return []

    [case] = real_cases(attempt.solution, attempt.state, choices._replace(part=real.part))
    seconds = case.limits.seconds and case.limits.seconds * real.part
    case = case._replace(limits=case.limits._replace(seconds=seconds))
    sentences = []

    def task() -> Task:
        if found := (yield from doubt_about_order(case, real)):
            sentences.append(found)

    with attempt.aside("trying it after the earlier parts") as engine:
        engine.drive([task()])
    return sentences
