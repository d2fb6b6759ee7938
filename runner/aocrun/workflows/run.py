"""`aoc run` and `aoc check`: the same engine, on different cases."""

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Input, Solution
from aocrun.core.units import some
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.puzzles.batch import Report, run_batch
from aocrun.puzzles.cases import (
    Choices,
    example_cases,
    first_example_cases,
    input_cases,
    no_examples,
    refuse_other_input,
)
from aocrun.puzzles.progress import Knowledge
from aocrun.puzzles.selection import Selection
from aocrun.workflows.inputs import real_input
from aocrun.workspace.root import Workspace


class Planner:
    """Picks each solution's cases, and remembers what it has to tell the user about that."""

    def __init__(
        self, workspace: Workspace, selection: Selection, choices: Choices, listener: Listener
    ) -> None:
        self.knowledge = Knowledge(workspace)
        self.named = selection.named
        self.single = len(selection.solutions) == 1
        self.choices = choices if self.single else choices.bounded()
        self.listener = listener
        self.on_examples: list[Solution] = []
        self.idle: list[Solution] = []  # with nothing to run on

    def on_input(self, solution: Solution, given: Input | None) -> list[Case]:
        """On the given input, else the real one, else the first example."""
        if given is not None:
            refuse_other_input(solution)
            return self.given(solution, given)
        text = real_input(self.knowledge, solution, self.listener, online=self.named)
        if text is not None:
            return self.given(solution, Input("real", text))
        cases = first_example_cases(solution, self.choices)
        if not cases and self.single:
            raise self.knowledge.no_input(solution)
        (self.on_examples if cases else self.idle).append(solution)
        return cases

    def given(self, solution: Solution, given: Input) -> list[Case]:
        return input_cases(self.knowledge, solution, given, self.choices)

    def examples(self, solution: Solution) -> list[Case]:
        cases = example_cases(solution, self.choices._replace(variants=True))
        if not cases:
            self.idle.append(solution)
        return cases

    def known_real(self, solution: Solution) -> list[Case]:
        text = self.knowledge.real_input(solution)
        cases = [] if text is None else self.given(solution, Input("real", text))
        return [case for case in cases if case.expected is not None]

    def input_notes(self) -> list[str]:
        if self.single and self.on_examples:
            how = self.knowledge.how_to_get(self.on_examples[0])
            return [f"These answers are from the example: there is no real input yet.\n{how}"]
        notes = []
        if self.on_examples:
            notes.append(f"No real input, so the example was run: {names(self.on_examples)}.")
        if self.idle:
            notes.append(f"No input and no example, so not run: {names(self.idle)}.")
        if notes:
            notes.append(self.knowledge.how_to_get([*self.on_examples, *self.idle][0]))
        return notes


def run(
    engine: Engine,
    workspace: Workspace,
    selection: Selection,
    choices: Choices,
    *,
    given: Input | None = None,
    examples: bool = False,
    profile: bool = False,
) -> Report:
    planner = Planner(workspace, selection, choices, engine.listener)

    def cases_of(solution: Solution) -> list[Case]:
        return planner.examples(solution) if examples else planner.on_input(solution, given)

    report = run_batch(engine, selection.solutions, cases_of, alone=planner.single, profile=profile)
    notes = example_notes(planner.idle, choices) if examples else planner.input_notes()
    notes += selection_notes(workspace, selection)
    if not report.results and report.stopped is None:
        raise AocError("\n".join(notes))
    return report._replace(notes=notes)


def check(
    engine: Engine, workspace: Workspace, selection: Selection, choices: Choices, *, real: bool
) -> Report:
    planner = Planner(workspace, selection, choices, engine.listener)
    unknown, unreadable = [], []

    def cases_of(solution: Solution) -> list[Case]:
        cases = planner.examples(solution)
        if real:
            try:
                known = planner.known_real(solution)
            except AocError as error:  # its examples can be checked all the same
                unreadable.append(str(error))
            else:
                cases += known
                unknown.extend([] if known else [solution])
        if cases or solution.shape or choices.example is not None:
            return cases
        return [Case(Input("example", ""), None, choices.bounded().limits)]

    report = run_batch(engine, selection.solutions, cases_of, alone=planner.single)
    notes = [*example_notes(planner.idle, choices), *selection_notes(workspace, selection)]
    if unknown:
        notes.append(
            f"No real input with a known answer: {names(unknown)}. "
            "`aoc fetch` and `aoc answer` record them."
        )
    error = "\n".join(dict.fromkeys(unreadable)) or report.error
    return report._replace(notes=notes, error=error, nothing_to_check=not report.results)


def selection_notes(workspace: Workspace, selection: Selection) -> list[str]:
    if workspace.bundled and not selection.named:
        return ["There is no workspace here, so these are the bundled solutions. See `aoc init`."]
    return list(selection.left_out)


def example_notes(idle: list[Solution], choices: Choices) -> list[str]:
    if len(idle) > 1:
        return [f"No example to run: {names(idle)}."]
    return [no_examples(solution, choices) for solution in idle]


def names(solutions: list[Solution]) -> str:
    return some([solution.id for solution in solutions])
