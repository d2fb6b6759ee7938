"""Runs the cases of several solutions, and gathers the results in a stable order."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain

from aocrun.common.protocol import Action
from aocrun.core.errors import AocError
from aocrun.core.model import Result, Solution
from aocrun.engine.plan import Case, CaseRunner
from aocrun.engine.scheduler import Engine, Interrupted, Task
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda, unrunnable
from aocrun.runs.cases import BrokenExamples
from aocrun.runs.report import Gap, Report
from aocrun.workspace.timings import Durations

AgendaOf = Callable[[Solution], Agenda]
StateOf = Callable[[Solution], PuzzleState] | None  # with one, unconfirmed examples are repaired


class WorkUnit:
    """What one worker runs of one solution: all its cases, or a stretch that holds a slow part."""

    def __init__(self, solution: Solution, part: int | None = None, seconds: float = 0.0) -> None:
        self.solution, self.seconds = solution, seconds
        self.part = part  # it starts at this part's real input; None is the very start
        self.cases: list[Case] | None = None
        self.last_word: Result | None = None
        self.held: list[Result] = []  # a result that awaits its repair, and those after it
        self.results: deque[Result] = deque()
        self.done = False


def units_of(solution: Solution, slow: Mapping[int, float]) -> list[WorkUnit]:
    if solution.entry.adopted or len(slow) < 2:  # an adopted file may give all its answers at once
        return [WorkUnit(solution, None, sum(slow.values()))]
    return [
        WorkUnit(solution, part if part > min(slow) else None, slow[part]) for part in sorted(slow)
    ]


class Batch:
    """Unless the puzzle is `alone`, an unreadable input fails it and the others go on."""

    def __init__(
        self, engine: Engine, agenda_of: AgendaOf, alone: bool, action: Action, state_of: StateOf
    ) -> None:
        self.engine, self.agenda_of, self.alone, self.action = engine, agenda_of, alone, action
        self.state_of = state_of if action == "solve" and not engine.debug else None
        self.units: dict[str, list[WorkUnit]] = {}
        self.unshown: deque[WorkUnit] = deque()
        self.results: list[Result] = []
        self.errors: list[str] = []
        self.gaps: dict[Gap, list[Solution]] = {}

    def run(self, solutions: list[Solution], slow: Durations) -> Report:
        self.units = {each.id: units_of(each, slow.get(each.id, {})) for each in solutions}
        self.unshown.extend(chain.from_iterable(self.units.values()))
        stopped = None
        try:
            self.engine.drive(map(self.task, sorted(self.unshown, key=lambda each: -each.seconds)))
        except Interrupted as interruption:
            stopped = interruption.stopped
        self.pass_on(everything=True)
        return Report(
            results=self.results,
            notes=[],
            error="\n".join(dict.fromkeys(self.errors)) or None,
            parallel=self.engine.jobs > 1 and len(solutions) > 1,
            stopped=stopped,
            gaps={gap: sorted(found, key=lambda each: each.id) for gap, found in self.gaps.items()},
        )

    def task(self, unit: WorkUnit) -> Task:
        if unit.cases is None:  # as late as can be, so that few inputs are in memory
            self.share_out(self.units[unit.solution.id])
        cases, unit.cases = unit.cases or [], []
        yield from CaseRunner(unit.solution, cases, partial(self.keep, unit), self.action).run()
        if self.state_of and unit.held:
            from aocrun.runs.repair import repairing

            limits = next(case.limits for case in cases if case.input.example)
            yield from repairing(self.state_of(unit.solution), unit.held, limits)
        unit.held.extend(filter(None, [unit.last_word]))
        unit.done = True
        self.pass_on()

    def share_out(self, units: list[WorkUnit]) -> None:
        agenda = self.agenda(units[0].solution)
        self.errors.extend(filter(None, [agenda.error]))
        for gap in agenda.gaps:
            self.gaps.setdefault(gap, []).append(units[0].solution)
        units[-1].last_word, cases = agenda.unchecked, agenda.cases
        for unit in reversed(units):
            real = (
                n
                for n, case in enumerate(cases)
                if case.input.kind == "real" and case.part == unit.part
            )
            start = next(real, len(cases)) if unit.part else 0
            cases, unit.cases = cases[:start], cases[start:]

    def agenda(self, solution: Solution) -> Agenda:
        try:
            return self.agenda_of(solution)
        except BrokenExamples as error:
            return Agenda([], unchecked=unrunnable(solution, "example", error))
        except AocError as error:
            if self.alone:
                raise
            return Agenda([], error=str(error), unchecked=unrunnable(solution, "real", error))

    def keep(self, unit: WorkUnit, result: Result) -> None:
        if result.input.kind != "example":
            result = result._replace(input=result.input._replace(text=""))
        if not result.failed:
            result = result._replace(outcome=result.outcome._replace(output=""))
        waits = unit.held or (self.state_of and result.in_doubt)
        (unit.held if waits else unit.results).append(result)
        self.pass_on()

    def pass_on(self, *, everything: bool = False) -> None:
        """Give the listener each result that has no unfinished one before it."""
        while self.unshown:
            unit = self.unshown[0]
            unit.results.extend(unit.held if unit.done or everything else ())
            while unit.results:
                result = unit.results.popleft()
                if not (self.results and fail_to_load_alike(self.results[-1], result)):
                    self.results.append(result)
                    self.engine.listener.finished(result)
            if not (unit.done or everything):
                return
            self.unshown.popleft()


def fail_to_load_alike(first: Result, second: Result) -> bool:
    """Each of a solution's units meets that failure, which is worth one row."""
    return all(each.part is None and each.variant is None for each in (first, second)) and (
        (first.solution.id, first.outcome.error) == (second.solution.id, second.outcome.error)
    )


def run_batch(
    engine: Engine,
    solutions: list[Solution],
    agenda_of: AgendaOf,
    *,
    alone: bool,
    action: Action = "solve",
    slow: Durations | None = None,
    state_of: StateOf = None,
) -> Report:
    return Batch(engine, agenda_of, alone, action, state_of).run(solutions, slow or {})
