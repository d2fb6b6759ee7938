"""Foretells what the results will hold, so that their table can be laid out before they come."""

import contextlib
import os
import re
from collections.abc import Sequence

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.model import (
    Forecast,
    Input,
    InputKind,
    Solution,
)
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.discovery import source_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger

MOST_READ = 300  # of a larger archive, an even sample
USUAL_ANSWER = "0" * 15  # stands for one that is not known yet

# A look at the text is enough, since a wrong forecast costs only a column's width.
MAY_PARSE = r"parse|import \*"
VARIANTS_TABLE = r"(?m)^VARIANTS\b[^=]*=([^}]*)"  # up to its closing brace
LISTED_NAME = r"\w+(?=\s*[,\])])"  # a word before a comma or a closing bracket


def forecast(
    ledger: Ledger,
    solutions: Sequence[Solution],
    kinds: Sequence[InputKind],
    users: Sequence[str] = (),
    *,
    variants: bool = False,
) -> Forecast:
    """Return what the files tell of the results on inputs of these kinds."""
    step = len(solutions) // MOST_READ + 1
    sample = list(solutions[::step])
    inputs = [Input("real", "", user=user) for user in users]
    names: list[str] = []
    answers: list[str] = []
    for solution in sample:
        with contextlib.suppress(AocError):  # running it says what is wrong
            if variants:
                names.extend(variant_names(solution))
            if "example" in kinds or ("real" in kinds and lacks_input(ledger, solution)):
                for example in read_examples(solution.entry):
                    inputs.append(Input("example", "", example))
                    answers.extend(map(as_text, example.answers.values()))
            if "real" in kinds or "file" in kinds:
                answers.extend(known_answers(ledger, solution))
    return Forecast(sample, inputs, names, answers, parses=any(map(may_parse, sample)))


def may_parse(solution: Solution) -> bool:
    """Say whether the solution may have a time for parsing."""
    return solution.entry.adopted or re.search(MAY_PARSE, source_of(solution.path)) is not None


def lacks_input(ledger: Ledger, solution: Solution) -> bool:
    """Say whether the real input is absent, so that the first example will be run instead."""
    state = PuzzleState(ledger, solution.entry)
    return not os.path.lexists(state.input_path(1)) and state.input(1) is None


def known_answers(ledger: Ledger, solution: Solution) -> list[str]:
    """Return the recorded answers, and a stand-in if a part has none."""
    records = ledger.by_puzzle.get(solution.id, {}).values()
    answers = [answer for parts in records for answer in parts.values()]
    if len(answers) < 2:
        answers.append(USUAL_ANSWER)
    return answers


def variant_names(solution: Solution) -> list[str]:
    """Return the names of the other programs, and of the functions that `VARIANTS` lists."""
    names = list(solution.program_variants)
    if table := re.search(VARIANTS_TABLE, source_of(solution.path)):
        names += re.findall(LISTED_NAME, table[1])
    return names
