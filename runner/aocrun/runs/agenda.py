"""What one solution is to be run on."""

from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Failure, Input, InputKind, Outcome, Result, Solution
from aocrun.engine.plan import Case
from aocrun.runs.report import Gap


class Agenda(NamedTuple):
    """What one solution is run on, and why that is less than was asked for."""

    cases: list[Case]
    gaps: tuple[Gap, ...] = ()
    error: str | None = None
    unchecked: Result | None = None  # an error that stands for what could not be run


def unrunnable(solution: Solution, kind: InputKind, error: AocError) -> Result:
    return Result(
        solution, None, None, Input(kind, ""), "error", Outcome(failure=Failure(str(error)))
    )
