"""Runs the cases of several solutions, and gathers the results in a stable order."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Input, InputKind, Job, Outcome, Result, Solution
from aocrun.engine.plan import Case, run_cases
from aocrun.engine.pool import Engine, Interrupted, Task
from aocrun.puzzles.cases import BrokenExamples, Choices, example_cases

Gap = Literal["no_input", "nothing_to_run", "no_example", "no_known_answer", "part_without_input"]


class Agenda(NamedTuple):
    """What one solution is run on, and why that is less than was asked for."""

    cases: list[Case]
    gaps: tuple[Gap, ...] = ()
    error: str | None = None
    unchecked: Result | None = None  # stands for the known answers that cannot be checked


class Report(NamedTuple):
    results: list[Result]
    notes: list[str]
    error: str | None = None  # why the command could not do all of its job
    parallel: bool = False
    stopped: list[tuple[Job, Outcome]] | None = None  # what an interruption cut short
    nothing_to_check: bool = False
    gaps: Mapping[Gap, list[Solution]] = {}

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
    agenda_of: Callable[[Solution], Agenda],
    *,
    alone: bool,
    profile: bool = False,
) -> Report:
    """Unless the puzzle is `alone`, an unreadable input fails it and the others go on."""
    results: dict[str, list[Result]] = {solution.id: [] for solution in solutions}
    errors = []
    gaps: dict[Gap, list[Solution]] = {}

    def tasks() -> Iterator[Task]:
        # One at a time, so that only the running puzzles' inputs are in memory.
        for solution in solutions:
            try:
                agenda = agenda_of(solution)
            except BrokenExamples as error:
                keep(unrunnable(solution, "example", error))
            except AocError as error:
                if alone:
                    raise
                keep(unrunnable(solution, "real", error))
                errors.append(str(error))
            else:
                errors.extend(filter(None, [agenda.error]))
                for gap in agenda.gaps:
                    gaps.setdefault(gap, []).append(solution)
                if agenda.unchecked:
                    keep(agenda.unchecked)
                yield run_cases(solution, agenda.cases, keep, profile)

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
        gaps=gaps,
    )


def examples_then_input(
    engine: Engine,
    solution: Solution,
    choices: Choices,
    real_cases: Callable[[], list[Case]],
    *,
    force: bool = False,
) -> Iterator[list[Result]]:
    """The examples' results, and then the real input's for each part whose examples pass."""

    def run(cases: Callable[[], list[Case]]) -> list[Result]:
        report = run_batch(engine, [solution], lambda _: Agenda(cases()), alone=True)
        if report.stopped is not None:
            raise Interrupted(report.stopped)
        return report.results

    checks = run(lambda: example_cases(solution, choices))
    yield checks
    blocked = {check.part for check in checks if blocks(check) and not force}
    if None not in blocked:
        yield run(lambda: [case for case in real_cases() if case.part not in blocked])


def blocks(check: Result) -> bool:
    """Whether an example's result stands in the way of the real input."""
    guessed = check.part is not None and check.input.example and check.input.example.guessed
    return check.failed and not guessed


def unrunnable(solution: Solution, kind: InputKind, error: AocError) -> Result:
    return Result(solution, None, None, Input(kind, ""), "error", Outcome(error=str(error)))
