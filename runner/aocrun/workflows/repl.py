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
    """Open the prompt, and return the exit code once the user has left it."""
    [solution] = selection.solutions
    planner = Planner(workspace, selection, choices)
    if example:
        case = first_example_case(solution, choices)
    else:
        if given is None:
            planner.download(listener)
        case = input_case(planner, solution, given)

    listener.note(f"{solution.id}: `text` is {describe_input(case)}; the parts get `data`.")
    job = case.job(solution, action="prompt")._replace(keeps_outputs=True)
    with Engine(workspace.python(), listener, debug=True) as engine:
        outcome = engine.debug_job(job)
    if outcome.error:
        listener.note(outcome.error)
        return 1
    return 0


def first_example_case(solution: Solution, choices: Choices) -> Case:
    """Return the part's first example, or else the first of all, even if it has no answer yet."""
    examples = picked(examples_of(solution), choices.example)
    if not examples:
        raise AocError(no_examples(solution, choices))
    of_part = [example for example in examples if choices.part in example.answers]
    example = of_part[0] if of_part else examples[0]
    given = Input("example", example.text, example)
    return Case(given, choices.part or 1, choices.limits, params=example.params)


def input_case(planner: Planner, solution: Solution, given: Input | None) -> Case:
    """Return the case for the given input, or else for the real one."""
    cases = planner.on_input(solution, given).cases
    if solution.puzzle.inputs == "per_part":
        return cases[-1]  # the latest part is the one being worked on
    return cases[0]


def describe_input(case: Case) -> str:
    if case.input.example:
        return f"the example {case.input.example.label!r}"
    if case.input.kind == "real":
        return f"the real input of part {case.part}"
    return "the given input"
