"""Notices two slips of an adopted solution that raise no error."""

import re

from aocrun.core.answers import passes
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.engine.plan import with_note
from aocrun.workspace.examples import read_examples

PRINTED_FAILURE = re.compile(r"^.*\bFAIL(?:ED|URE)?\b.*", re.MULTILINE)
MOST_FAILURES = 5  # more of them are a loop's remarks on the data
LONGEST_SHOWN = 100  # characters


def with_doubt_about_example(result: Result) -> Result:
    """Doubt a new real answer that is an example's, as when the code still has that pasted in."""
    answer = result.outcome.answer
    if result.input.kind != "real" or result.status != "unverified" or not answer:
        return result
    try:
        examples = read_examples(result.solution.entry)
    except AocError:  # whatever needs the broken file reports it
        return result
    for example in examples:
        expected = example.answers.get(result.part or 0)
        if expected is None or example.text == result.input.text:
            continue
        if passes(answer, expected, example):
            doubt = (
                f"It is also the answer of example {example.number}. "
                "See that the code solves the input, and no pasted example."
            )
            return result._replace(outcome=with_note(result.outcome, doubt))
    return result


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
