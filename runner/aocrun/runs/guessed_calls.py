"""Judges a call whose argument aoc guessed, by what the same guess has given elsewhere."""

from collections.abc import Iterable

from aocrun.adoption.trees.calls import FEED
from aocrun.common.programs import Adopted
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.runs.adopted_notes import CONTRACTS_CALL, spelled_call


def rests_on_a_guess(result: Result) -> bool:
    """Return whether nothing has judged the answer, and aoc chose what its part was given."""
    if result.status != "unverified" or not guessed_arguments(result):
        return False
    program = result.solution.program
    assert isinstance(program, Adopted)
    if program.file_for(result.part or 0)["calling"]["argument_is_stated"]:
        return False
    # A new day's stub is called as the contract says, which is no guess.
    return not CONTRACTS_CALL.fullmatch(spelled_call(result))


def untested_guess(result: Result, others: Iterable[Result]) -> str | None:
    """Return a doubt if the answer rests on a guess that gave none of the others a right one."""
    if not rests_on_a_guess(result):
        return None
    arguments = guessed_arguments(result)
    for other in others:
        if other.status == "correct" and guessed_arguments(other) == arguments:
            return None
    return (
        f"The call `{spelled_call(result)}` is aoc's own guess, and no example has borne it out.\n"
        "An example that passes settles that, and so does a call in the file."
    )


def with_doubt_if_refuted(result: Result, all_results: list[Result]) -> Result:
    """Return the result, with a doubt if its guess failed elsewhere and nothing confirms it."""
    if not rests_on_a_guess(result):
        return result
    arguments = guessed_arguments(result)
    alike = [other for other in all_results if guessed_arguments(other) == arguments]
    if any(other.part == result.part and other.status == "correct" for other in alike):
        return result
    for other in alike:
        if other.status in ("error", "wrong") and not other.in_doubt:
            doubt = (
                f"What the part was given is aoc's own guess, and part {other.part} failed with "
                "the same. Give it a command, or record the answer, with `aoc fetch` or "
                "`aoc answer`."
            )
            return result._replace(outcome=with_note(result.outcome, doubt))
    return result


def guessed_arguments(result: Result) -> str:
    """Return the source of the arguments that aoc chose for the part, if it chose any."""
    call = result.outcome.observed.guessed_call
    if not call or result.variant:
        return ""
    function, arguments = call
    instance, _, _ = function.rpartition(".")
    if FEED in instance:  # the input goes to the constructor of the parts' class
        return instance + arguments
    return arguments
