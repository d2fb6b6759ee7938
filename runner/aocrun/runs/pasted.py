"""Tells when an example has been pasted over a real input."""

from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.files.text import fingerprint
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.ledger import Ledger


def ran_on_pasted_example(ledger: Ledger, result: Result) -> bool:
    """Say whether the result's real input is an example's text, and nothing shows it to be real.

    Without a site, a sample often serves as the input.
    """
    solution = result.solution
    if result.input.kind != "real" or not solution.puzzle.site or not result.part:
        return False
    if result.expected is not None:
        return False
    try:
        examples = {example.text for example in read_examples(solution.entry)}
        if not examples:
            return False
        # A result does not keep its input's text. The run has made git ignore its file.
        state = PuzzleState(ledger, solution.entry, result.input.user)
        text = text_if_input(state.input_path(result.part)) or state.input(result.part)
        if not text or text not in examples:
            return False
        return fingerprint(text) not in ledger.record(solution.id).downloads.values()
    except AocError:  # whatever needs the broken file reports it
        return False
