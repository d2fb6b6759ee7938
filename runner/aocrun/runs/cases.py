"""Makes the cases of one solution, each a part on an input, and says why there can be none."""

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
from aocrun.puzzles.example_files import let_git_take_examples
from aocrun.puzzles.input_files import keep_copies_private
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import picked, read_examples


class BrokenExamples(AocError):
    """An example file cannot be read. Its puzzle fails, and the others go on."""

    exit_code = 1


def examples_in(entry: Entry) -> list[Example]:
    """Read the entry's examples, or raise `BrokenExamples`."""
    try:
        examples = read_examples(entry)
    except AocError as error:
        raise BrokenExamples(str(error)) from None
    keep_copies_private(entry, [example.file for example in examples if example.file])
    let_git_take_examples(entry, examples)
    return examples


def examples_of(solution: Solution) -> list[Example]:
    """Return the examples that the solution can be given."""
    if solution.opens_own_input:
        return []
    return examples_in(solution.entry)


def example_cases(solution: Solution, choices: Choices) -> list[Case]:
    """Return a case for each chosen part of each chosen example."""
    cases = []
    for example in picked(examples_of(solution), choices.example):
        if choices.examples == "none":
            continue
        if choices.examples == "quick" and example.slow:
            continue
        for part in parts_to_run(example, solution, choices):
            cases.append(example_case(example, part, choices))
    return cases


def example_case(example: Example, part: int, choices: Choices) -> Case:
    params = {**example.params, **choices.params}
    case = Case(
        input=Input("example", example.text, example),
        part=part,
        limits=choices.bounded().limits,
        params=params,
        variants=choices.variants,
        optional=not example.answers and not choices.part,
    )
    if params != example.params:  # its answers are those of its own parameters
        return case
    known = {number: as_text(example.answers.get(number, "")) for number in PARTS}
    return case._replace(expected=example.answers.get(part), known=known)


def parts_to_run(example: Example, solution: Solution, choices: Choices) -> Sequence[int]:
    """Return the chosen parts that have an answer here, or more if `choices.unanswered`."""
    answered = sorted(example.answers.keys() & choices.parts)
    if not choices.unanswered or is_blank(example):
        return answered
    if not example.answers:
        return [choices.part] if choices.part else solution.puzzle.parts
    if choices.part and choices.example is not None:  # the user named both
        return [choices.part]
    return answered


def is_blank(example: Example) -> bool:
    """Say whether it is still as `aoc new` wrote it, to be filled in."""
    return not (example.text or example.answers or example.params or example.name)


def first_example_cases(solution: Solution, choices: Choices) -> list[Case]:
    """Return each part's case on the first example that has one."""
    first: dict[int | None, Case] = {}
    for case in example_cases(solution, choices):
        first.setdefault(case.part, case)
    return [first[part] for part in PARTS if part in first]


def parts_asked(state: PuzzleState, choices: Choices) -> tuple[int, ...]:
    """Return the part that was chosen, or else all of the puzzle's."""
    return (choices.part,) if choices.part else state.puzzle.starred_parts


def real_cases(solution: Solution, state: PuzzleState, choices: Choices) -> list[Case]:
    """Return a case for each chosen part that has its real input."""
    inputs = {}
    for part in parts_asked(state, choices):
        text = state.input(part, borrow=not solution.opens_own_input)
        if text is not None:
            inputs[part] = state.real(part, text)
    return cases_on(state, inputs, choices)


def input_cases(state: PuzzleState, given: Input, choices: Choices) -> list[Case]:
    """Return a case for each chosen part, all on the given input."""
    inputs = dict.fromkeys(parts_asked(state, choices), given)
    return cases_on(state, inputs, choices)


def cases_on(state: PuzzleState, inputs: Mapping[int, Input], choices: Choices) -> list[Case]:
    """Return a case for each part on its input, with what is known of the answers on that."""
    texts = {given.text for given in inputs.values()}
    histories_on = {text: histories_by_part(state, text, choices) for text in texts}
    is_real = any(given.kind == "real" for given in inputs.values())
    part_texts = separate_inputs(state) if is_real else {}

    cases = []
    for part, given in inputs.items():
        histories = histories_on[given.text]
        history = histories.get(part, History())
        is_judged = history.correct is not None or choices.params
        case = Case(
            input=given,
            part=part,
            limits=choices.limits,
            expected=history.correct,
            accepted=None if is_judged else state.accepted_on(given.text).get(part),
            history=history,
            params=choices.params,
            variants=choices.variants,
            optional=history.correct is None and choices.part is None,
            known={number: past.correct for number, past in histories.items() if past.correct},
            part_texts=part_texts,
        )
        cases.append(case)
    return cases


def histories_by_part(state: PuzzleState, text: str, choices: Choices) -> dict[int, History]:
    # What is known holds only for the puzzle's own parameters.
    guesses = [] if choices.params else state.guesses_on(text)
    return {part: History.of(guesses, part) for part in state.puzzle.parts}


def separate_inputs(state: PuzzleState) -> dict[int, str]:
    """Return the real inputs that are at hand, of a puzzle that has one for each part."""
    if state.puzzle.inputs != "per_part":
        return {}
    texts = {part: state.input(part) for part in state.puzzle.parts}
    return {part: text for part, text in texts.items() if text}


def refuse_other_input(solution: Solution) -> None:
    """Raise an error if the solution can run only on the input in its own code."""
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
    """Say why the choices leave the solution no example to run."""
    if solution.opens_own_input:
        return f"{solution.id} has its input in its code, so it cannot take an example."
    for_part = f" for part {choices.part}" if choices.part else ""
    wanted = choices.example
    examples = [] if wanted is None else examples_of(solution)
    if not examples:
        path = shown(solution.entry.examples_path)
        return f"{solution.id} has no example with an answer{for_part}. Add one to {path}."
    if picked(examples, wanted):
        return f"The example {wanted!r} of {solution.id} has no answer{for_part} to check."
    labels = some([example.label for example in examples], 20)
    return f"No example of {solution.id} to run matches {wanted!r}. It has: {labels}."
