"""What one solution is to be run on."""

from collections.abc import Callable
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Failure, Input, InputKind, Outcome, Result, Solution
from aocrun.engine.plan import Case
from aocrun.runs.cases import BrokenExamples
from aocrun.runs.report import Gap


class Agenda(NamedTuple):
    """The cases of one solution, and why they are fewer than were asked for."""

    solution: Solution
    cases: list[Case]
    gaps: tuple[Gap, ...] = ()
    error: str | None = None  # it makes the whole command end in an error
    unchecked: Result | None = None  # a last row, which stands for what could not be run


Plan = Callable[[Solution], Agenda]


def make_agenda(solution: Solution, plan: Plan, *, alone: bool) -> Agenda:
    """Return the plan's agenda, or one with a failed row if the solution's files are unreadable.

    If the solution runs `alone`, nothing is left to go on with, so an unreadable input is raised.
    """
    try:
        return plan(solution)
    except BrokenExamples as error:
        return Agenda(solution, [], unchecked=unrunnable(solution, "example", error))
    except AocError as error:
        if alone:
            raise
        return Agenda(solution, [], error=str(error), unchecked=unrunnable(solution, "real", error))


def unrunnable(solution: Solution, kind: InputKind, error: AocError) -> Result:
    """Return the failed row that stands for inputs of this kind, which could not be run."""
    return Result(
        solution=solution,
        part=None,
        variant=None,
        input=Input(kind, ""),
        status="error",
        outcome=Outcome(failure=Failure(str(error))),
    )
