"""Tries a part after the earlier ones before its answer is sent, by `runs/call_order.py`."""

from aocrun.common.programs import Module
from aocrun.core.listener import Relabelled
from aocrun.core.model import Choices, Result, Solution
from aocrun.engine.scheduler import Task
from aocrun.files.text import skim_text
from aocrun.runs.attempt import Attempt
from aocrun.runs.call_order import (
    QUICK_SECONDS,
    called_in_turn,
    doubt_about_order,
    doubt_in_hand,
    may_rest_on_order,
)
from aocrun.runs.cases import real_cases


def other_answer_in_turn(attempt: Attempt, real: Result, choices: Choices) -> list[str]:
    """Say what the part gives after the earlier ones, if that differs."""
    assert real.part
    if doubt := doubt_in_hand(real):
        return [doubt]
    if may_rest_on_order(real):
        in_turn = called_in_turn(real.solution)
    elif module := like_its_main_block(real):
        in_turn = module
    else:
        return []

    [case] = real_cases(attempt.solution, attempt.state, choices._replace(part=real.part))
    seconds = case.limits.seconds and case.limits.seconds * real.part
    if isinstance(in_turn.program, Module):  # whose contract says that each part stands alone
        seconds = QUICK_SECONDS * real.part
    case = case._replace(limits=case.limits._replace(seconds=seconds))
    sentences = []

    def task() -> Task:
        if found := (yield from doubt_about_order(case, real, in_turn)):
            sentences.append(found)

    engine = attempt.engine
    listener = engine.listener
    engine.listener = Relabelled(listener, "trying it after the earlier parts")
    try:
        aside = Attempt(engine, attempt.solution, attempt.state)
        aside.snapshot = attempt.snapshot  # so that what it writes is taken for no save
        with aside.running():
            engine.drive([task()])
    finally:
        engine.listener = listener
    return sentences


def like_its_main_block(real: Result) -> Solution | None:
    """Return a quick module as its main block calls it, if that calls an earlier part too."""
    solution = real.solution
    if not isinstance(solution.program, Module) or not real.part or real.part == 1:
        return None
    if solution.puzzle.inputs == "per_part" or (real.outcome.times.solve or 0) > QUICK_SECONDS:
        return None
    source = skim_text(solution.path)
    if "__main__" not in source:
        return None
    from aocrun.adoption.trees.main_order import as_in_main_block

    program = as_in_main_block(solution.entry, source, real.part)
    return solution._replace(program=program) if program else None
