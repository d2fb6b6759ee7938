"""Tells when several failures are one fault: the same exception, raised on the same line."""

from collections.abc import Sequence

from aocrun.core.model import Result


def is_same_fault(one: Result, other: Result) -> bool:
    """Say whether both raised the same exception on the same line of the user's code."""
    first = one.outcome.failure
    second = other.outcome.failure
    if first is None or second is None or not first.raised or not first.line:
        return False
    return (first.raised, first.line) == (second.raised, second.line)


def cleared_of_doubt(result: Result, on_real_input: Sequence[Result]) -> Result:
    """Return the result as a plain failure, if the real input shows that the code is at fault."""
    example = result.input.example
    if example is None or not result.in_doubt:
        return result
    if not any(real.part == result.part and is_same_fault(result, real) for real in on_real_input):
        return result
    trusted = result.input._replace(example=example._replace(guessed=False))
    return result._replace(input=trusted)
