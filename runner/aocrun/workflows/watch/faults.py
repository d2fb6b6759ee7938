"""Blames the code, and not an unconfirmed example, for a fault that the real input shares."""

from collections.abc import Sequence

from aocrun.core.model import Result
from aocrun.runs.faults import is_same_fault


def cleared_of_doubt(result: Result, on_real_input: Sequence[Result]) -> Result:
    """Return the result as a plain failure, if the real input shows that the code is at fault."""
    example = result.input.example
    if example is None or not result.in_doubt:
        return result
    if not any(real.part == result.part and is_same_fault(result, real) for real in on_real_input):
        return result
    trusted = result.input._replace(example=example._replace(guessed=False))
    return result._replace(input=trusted)
