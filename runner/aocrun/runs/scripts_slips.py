"""Notices a failure that an adopted solution only prints."""

import re

from aocrun.core.model import Result

PRINTED_FAILURE = re.compile(r"^.*\bFAIL(?:ED|URE)?\b.*", re.MULTILINE)
MOST_FAILURES = 5  # more of them are a loop's remarks on the data
LONGEST_SHOWN = 100  # characters


def with_printed_failure(result: Result) -> Result:
    """Show what may be a home-made test's failure, since a pass shows no prints."""
    lines = PRINTED_FAILURE.findall(result.outcome.prints.text)
    if result.status != "correct" or not 0 < len(lines) <= MOST_FAILURES:
        return result
    note = (
        f"It printed `{lines[0].strip()[:LONGEST_SHOWN]}`. If that is a test of its own, mend "
        "the code. Only a test that raises an error, as `assert` does, fails the check."
    )
    return result._replace(outcome=result.outcome._replace(advice=(*result.outcome.advice, note)))
