"""Tells when several failures are one fault: the same exception, raised on the same line."""

from collections.abc import Iterable

from aocrun.core.model import Result


def is_same_fault(one: Result, other: Result) -> bool:
    """Say whether both raised the same exception on the same line of the user's code."""
    first = one.outcome.failure
    second = other.outcome.failure
    if first is None or second is None or not first.raised or not first.line:
        return False
    return (first.raised, first.line) == (second.raised, second.line)


def one_of_each_fault(failures: Iterable[Result]) -> list[Result]:
    """Return the failures, apart from those that repeat an earlier one's fault."""
    firsts: list[Result] = []
    for failure in failures:
        if not any(is_same_fault(failure, earlier) for earlier in firsts):
            firsts.append(failure)
    return firsts
