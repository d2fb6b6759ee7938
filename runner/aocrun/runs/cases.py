"""Chooses what each solution is run on, and forecasts from that what its results will hold."""

from collections.abc import Mapping, Sequence

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.history import History
from aocrun.core.model import (
    PARTS,
    Choices,
    Entry,
    Example,
    Input,
    LeftOut,
    Solution,
)
from aocrun.core.units import some
from aocrun.engine.plan import Case
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import picked, read_examples


class BrokenExamples(AocError):
    """This puzzle fails, and the others go on."""

    exit_code = 1


def examples_in(entry: Entry) -> list[Example]:
    try:
        return read_examples(entry)
    except AocError as error:
        raise BrokenExamples(str(error)) from None


def examples_of(solution: Solution) -> list[Example]:
    return [] if solution.opens_own_input else examples_in(solution.entry)


def example_cases(solution: Solution, choices: Choices) -> list[Case]:
    limits = choices.bounded().limits
    cases = []
    for example in picked(examples_of(solution), choices.example):
        if choices.examples == "none" or (example.slow and choices.examples == "quick"):
            continue
        given = Input("example", example.text, example)
        params = {**example.params, **choices.params}
        known = {part: as_text(example.answers.get(part, "")) for part in PARTS}
        for part in parts_to_run(example, solution, choices):
            case = Case(given, part, limits, params=params, variants=choices.variants)
            if params == example.params:
                case = case._replace(expected=example.answers.get(part), known=known)
            cases.append(case._replace(optional=not (example.answers or choices.part)))
    return cases


def parts_to_run(example: Example, solution: Solution, choices: Choices) -> Sequence[int]:
    # `aoc new` writes a blank example, to be filled in.
    if choices.unanswered and (example.text or example.answers or example.params or example.name):
        if choices.part and (choices.example is not None or not example.answers):
            return [choices.part]
        if not example.answers:
            return solution.puzzle.parts
    return sorted(example.answers.keys() & choices.parts)


def first_example_cases(solution: Solution, choices: Choices) -> list[Case]:
    first = {case.part: case for case in reversed(example_cases(solution, choices))}
    return [first[part] for part in PARTS if part in first]


def parts_asked(state: PuzzleState, choices: Choices) -> tuple[int, ...]:
    return (choices.part,) if choices.part else state.puzzle.starred_parts


def real_cases(solution: Solution, state: PuzzleState, choices: Choices) -> list[Case]:
    """For each part that has its real input."""
    inputs = {
        part: state.real(part, text)
        for part in parts_asked(state, choices)
        if (text := state.input(part, borrow=not solution.opens_own_input)) is not None
    }
    return cases_on(state, inputs, choices)


def input_cases(state: PuzzleState, given: Input, choices: Choices) -> list[Case]:
    return cases_on(state, dict.fromkeys(parts_asked(state, choices), given), choices)


def cases_on(state: PuzzleState, inputs: Mapping[int, Input], choices: Choices) -> list[Case]:
    # Known answers are those of the puzzle's own parameters.
    texts = {given.text for given in inputs.values()}
    guesses = {text: [] if choices.params else state.guesses_on(text) for text in texts}
    part_texts = {}
    if state.puzzle.inputs == "per_part" and any(each.kind == "real" for each in inputs.values()):
        part_texts = {part: text for part in state.puzzle.parts if (text := state.input(part))}
    cases = []
    for part, given in inputs.items():
        histories = {each: History.of(guesses[given.text], each) for each in state.puzzle.parts}
        known = {each: history.correct for each, history in histories.items() if history.correct}
        own = histories.get(part, History())
        case = Case(given, part, choices.limits, own.correct, own, choices.params, choices.variants)
        optional = own.correct is None and choices.part is None
        cases.append(case._replace(known=known, optional=optional, part_texts=part_texts))
    return cases


def refuse_other_input(solution: Solution) -> None:
    if solution.opens_own_input:
        raise AocError(
            f"{shown(solution.path)} has its input in its code, so it cannot be given another.\n"
            "Make it read a file or standard input, or take the text as an argument."
        )


def cannot_run(left_out: LeftOut) -> AocError:
    """Word the failure of a solution that has something to check, and is left out."""
    skip = f"To go without it, put skip = true under [puzzle.{left_out.entry.id}] in aoc.toml."
    return AocError(f"{left_out.message}\n{skip}")


def examples_out_of_reach(solution: Solution) -> AocError | None:
    """Word the failure of a solution that has examples to check, and cannot be given them."""
    if not solution.opens_own_input:
        return None
    if not any(example.answers for example in examples_in(solution.entry)):
        return None
    return AocError(
        f"{shown(solution.path)} reads no input, so its examples cannot be run.\n"
        "Make it read a file or standard input, or take the text as an argument; "
        f"or take the examples out of {shown(solution.entry.examples_path)}."
    )


def no_examples(solution: Solution, choices: Choices) -> str:
    if solution.opens_own_input:
        return f"{solution.id} has its input in its code, so it cannot take an example."
    part = f" for part {choices.part}" if choices.part else ""
    if choices.example is not None and (examples := examples_of(solution)):
        if picked(examples, choices.example):
            return f"The example {choices.example!r} of {solution.id} has no answer{part} to check."
        names = some([example.label for example in examples], 20)
        return f"No example of {solution.id} to run matches {choices.example!r}. It has: {names}."
    path = shown(solution.entry.examples_path)
    return f"{solution.id} has no example with an answer{part}. Add one to {path}."
