"""`aoc repl`: a prompt in the user's Python, with one solution loaded on one input."""

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Input, Solution
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.catalog import Selection
from aocrun.runs.cases import examples_of, no_examples
from aocrun.runs.planner import Planner
from aocrun.workspace.examples import picked
from aocrun.workspace.root import Workspace


def repl(
    workspace: Workspace,
    selection: Selection,
    choices: Choices,
    listener: Listener,
    *,
    given: Input | None,
    example: bool,
) -> int:
    planner, [solution] = Planner(workspace, selection, choices), selection.solutions
    if not (example or given):
        planner.download(listener)
    case = on_example(planner, solution) if example else on_input(planner, solution, given)
    listener.note(f"{solution.id}: `text` is {described(case)}; the parts get `data`.")
    with Engine(workspace.python(), listener, debug=True) as engine:
        outcome = engine.debug_job(case.job(solution, action="prompt"))
    if outcome.error:
        listener.note(outcome.error)
    return 1 if outcome.error else 0


def on_example(planner: Planner, solution: Solution) -> Case:
    """Even one that has no answer yet, which is when a prompt is most use."""
    choices = planner.choices
    examples = picked(examples_of(solution), choices.example)
    if not examples:
        raise AocError(no_examples(solution, choices))
    example = next((each for each in examples if choices.part in each.answers), examples[0])
    given = Input("example", example.text, example)
    return Case(given, choices.part or 1, choices.limits, params=example.params)


def on_input(planner: Planner, solution: Solution, given: Input | None) -> Case:
    """Where each part has its own input, the latest is the one being worked on."""
    cases = planner.on_input(solution, given).cases
    return cases[-1 if solution.puzzle.inputs == "per_part" else 0]


def described(case: Case) -> str:
    if case.input.example:
        return f"the example {case.input.example.label!r}"
    return f"the real input of part {case.part}" if case.input.kind == "real" else "the given input"
