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


def forecast(
    ledger: Ledger,
    solutions: Sequence[Solution],
    kinds: Sequence[InputKind],
    users: Sequence[str] = (),
    *,
    variants: bool = False,
) -> Forecast:
    """As far as the files tell before anything has run."""
    sample = list(solutions[:: len(solutions) // MOST_READ + 1])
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
    parses = (e.entry.adopted or re.search(r"parse|import \*", source_of(e.path)) for e in sample)
    return Forecast(sample, inputs, names, answers, any(parses))


def lacks_input(ledger: Ledger, solution: Solution) -> bool:
    """Its first example is then run instead."""
    state = PuzzleState(ledger, solution.entry)
    return not os.path.lexists(state.input_path(1)) and state.input(1) is None


def known_answers(ledger: Ledger, solution: Solution) -> list[str]:
    records = ledger.by_puzzle.get(solution.id, {}).values()
    answers = [answer for parts in records for answer in parts.values()]
    return answers if answers[1:] else [*answers, USUAL_ANSWER]


def variant_names(solution: Solution) -> list[str]:
    table = re.search(r"^VARIANTS\b[^=]*=([^}]*)", source_of(solution.path), re.MULTILINE)
    return [*solution.program_variants, *re.findall(r"\w+(?=\s*[,\])])", table[1] if table else "")]
