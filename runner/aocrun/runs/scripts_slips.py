"""Notices a failure that an adopted solution only prints."""

from aocrun.common.failure_words import MAY_BE_A_TEST, failures_in
from aocrun.common.names import labels_in
from aocrun.core.model import Result

MOST_FAILURES = 5  # more of them are a loop's remarks on the data
LONGEST_SHOWN = 100  # characters


def with_printed_failure(result: Result) -> Result:
    """Show what may be a home-made test's failure, since a pass shows no prints.

    One that names a later part is that part's concern.
    """
    if result.status not in ("correct", "unverified") or result.outcome.observed.own_failure:
        return result
    if doubt_about_prints(result):  # the worker has raised one
        return result
    lines = failures_in(result.outcome.prints.text)
    lines = [line for line in lines if min(labels_in(line), default=0) <= (result.part or 0)]
    if not 0 < len(lines) <= MOST_FAILURES:
        return result
    note = f"It printed `{lines[0][:LONGEST_SHOWN]}`. {MAY_BE_A_TEST}"
    return result._replace(outcome=result.outcome._replace(advice=(*result.outcome.advice, note)))


def doubt_about_prints(result: Result) -> str | None:
    """Return the result's note on a print that may tell of a failure, if any."""
    return next((note for note in result.outcome.advice if note.endswith(MAY_BE_A_TEST)), None)
