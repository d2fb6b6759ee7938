"""`aoc run` and `aoc check`: the same engine, on different cases."""

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Input, Solution
from aocrun.core.units import some
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.puzzles.account import input_online
from aocrun.puzzles.batch import Agenda, Report, run_batch
from aocrun.puzzles.cases import (
    Choices,
    example_cases,
    first_example_cases,
    input_cases,
    no_examples,
    refuse_other_input,
)
from aocrun.puzzles.catalog import Selection
from aocrun.puzzles.progress import Progress
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


class Planner:
    """Picks each solution's cases, and puts the gaps in them into words."""

    def __init__(
        self, workspace: Workspace, selection: Selection, choices: Choices, listener: Listener
    ) -> None:
        self.ledger, self.selection, self.listener = Ledger(workspace), selection, listener
        self.single = len(selection.solutions) == 1
        self.choices = choices if self.single else choices.bounded()

    def on_input(self, solution: Solution, given: Input | None) -> Agenda:
        """On the given input, else the real one, else the first example."""
        progress = Progress(self.ledger, solution.entry)
        if given is not None:
            refuse_other_input(solution)
            return Agenda(input_cases(progress, given, self.choices))
        if cases := self.real_cases(solution, progress, online=self.selection.named):
            return Agenda(cases)
        cases = first_example_cases(solution, self.choices)
        if not cases and self.single:
            raise progress.no_input()
        return Agenda(cases, ("no_input" if cases else "nothing_to_run",))

    def real_cases(self, solution: Solution, progress: Progress, *, online: bool) -> list[Case]:
        borrow = not solution.opens_own_input
        if online:
            text = input_online(progress, 1, self.listener, borrow=borrow)
        else:
            text = progress.input(1, borrow=borrow)
        return [] if text is None else input_cases(progress, Input("real", text), self.choices)

    def on_examples(self, solution: Solution) -> Agenda:
        cases = example_cases(solution, self.choices._replace(variants=True))
        return Agenda(cases, () if cases else ("no_example",))

    def to_check(self, solution: Solution, real: bool) -> Agenda:
        cases, gaps, error = self.on_examples(solution)
        if real:
            try:
                found = self.real_cases(
                    solution, Progress(self.ledger, solution.entry), online=False
                )
            except AocError as unreadable:  # its examples can be checked all the same
                error = str(unreadable)
            else:
                cases += (known := [case for case in found if case.expected is not None])
                gaps += () if known else ("no_known_answer",)
        if not (cases or solution.entry.adopted or self.choices.example is not None):
            cases = [Case(Input("example", ""), None, self.choices.bounded().limits)]
        return Agenda(cases, gaps, error)

    def notes(self, report: Report) -> list[str]:
        gaps, notes = report.gaps, []
        if lacking := [*gaps.get("no_input", ()), *gaps.get("nothing_to_run", ())]:
            if self.single:
                notes.append("These answers are from the example: there is no real input yet.")
            elif "no_input" in gaps:
                notes.append(f"No real input, so the example was run: {names(gaps['no_input'])}.")
            if "nothing_to_run" in gaps:
                notes.append(
                    f"No input and no example, so not run: {names(gaps['nothing_to_run'])}."
                )
            notes.append(Progress(self.ledger, lacking[0].entry).how_to_get())
        if idle := gaps.get("no_example"):
            several = f"No example to run: {names(idle)}."
            notes.append(several if idle[1:] else no_examples(idle[0], self.choices))
        if unknown := gaps.get("no_known_answer"):
            notes.append(
                f"No real input with a known answer: {names(unknown)}. "
                "`aoc fetch` and `aoc answer` record them."
            )
        return [*notes, *self.selection.notes]


def run(
    engine: Engine, planner: Planner, *, given: Input | None, examples: bool, profile: bool
) -> Report:
    def agenda_of(solution: Solution) -> Agenda:
        return planner.on_examples(solution) if examples else planner.on_input(solution, given)

    solutions = planner.selection.solutions
    report = run_batch(engine, solutions, agenda_of, alone=planner.single, profile=profile)
    if not report.results and report.stopped is None:
        raise AocError("\n".join(planner.notes(report)))
    return report._replace(notes=planner.notes(report))


def check(engine: Engine, planner: Planner, *, real: bool) -> Report:
    solutions = planner.selection.solutions
    report = run_batch(
        engine, solutions, lambda each: planner.to_check(each, real), alone=planner.single
    )
    return report._replace(notes=planner.notes(report), nothing_to_check=not report.results)


def names(solutions: list[Solution]) -> str:
    return some([solution.id for solution in solutions])
