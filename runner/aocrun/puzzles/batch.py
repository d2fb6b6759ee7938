"""Runs the cases of several solutions, and gathers the results in a stable order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Input, InputKind, Job, Outcome, Result, Solution
from aocrun.engine.plan import Case, run_cases
from aocrun.engine.pool import Engine, Interrupted, Task
from aocrun.puzzles.cases import BrokenExamples


class Report(NamedTuple):
    results: list[Result]
    notes: list[str]
    error: str | None = None  # why the command could not do all of its job
    parallel: bool = False
    stopped: list[tuple[Job, Outcome]] | None = None  # what an interruption cut short
    nothing_to_check: bool = False

    @property
    def exit_code(self) -> int:
        if self.stopped is not None:
            return 130
        if self.error:
            return 2
        return int(self.nothing_to_check or any(result.failed for result in self.results))


def run_batch(
    engine: Engine,
    solutions: list[Solution],
    cases_of: Callable[[Solution], list[Case]],
    *,
    alone: bool,
    profile: bool = False,
) -> Report:
    """Unless the puzzle is `alone`, an unreadable input fails it and the others go on."""
    results: dict[str, list[Result]] = {solution.id: [] for solution in solutions}
    errors = []

    def tasks() -> Iterator[Task]:
        # One at a time, so that only the running puzzles' inputs are in memory.
        for solution in solutions:
            try:
                yield run_cases(solution, cases_of(solution), keep, profile)
            except BrokenExamples as error:
                keep(unrunnable(solution, "example", error))
            except AocError as error:
                if alone:
                    raise
                keep(unrunnable(solution, "real", error))
                errors.append(str(error))

    def keep(result: Result) -> None:
        if result.input.kind != "example":
            result = result._replace(input=result.input._replace(text=""))
        if not result.failed:
            result = result._replace(outcome=result.outcome._replace(output=""))
        results[result.solution.id].append(result)

    stopped = None
    try:
        engine.drive(tasks())
    except Interrupted as interruption:
        stopped = interruption.stopped
    return Report(
        results=[result for rows in results.values() for result in rows],
        notes=[],
        error="\n".join(dict.fromkeys(errors)) or None,
        parallel=engine.jobs > 1 and len(solutions) > 1,
        stopped=stopped,
    )


def run_one(
    engine: Engine, solution: Solution, cases_of: Callable[[Solution], list[Case]]
) -> list[Result]:
    """One solution's results, for a command that has no use for some of them."""
    report = run_batch(engine, [solution], cases_of, alone=True)
    if report.stopped is not None:
        raise Interrupted(report.stopped)
    return report.results


def unrunnable(solution: Solution, kind: InputKind, error: AocError) -> Result:
    return Result(solution, None, None, Input(kind, ""), "error", Outcome(error=str(error)))
