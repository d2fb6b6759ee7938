"""Notices a failure that an adopted solution only prints."""

import re

from aocrun.common.failure_words import (
    COLOUR,
    LONGEST_SHOWN,
    MAY_BE_A_TEST,
    failures_in,
    misses_in,
    numbers_in,
)
from aocrun.common.names import labels_in
from aocrun.common.programs import Command
from aocrun.core.model import Result

MOST_FAILURES = 5  # more of them are a loop's remarks on the data
MAY_BE_A_CRASH = "If that error was caught only to be shown, mend the code."
# Either may be meant, so neither is among the words that fail a test.
FALSE_TEST = re.compile(
    r"(?im)^(?:part ?\d\W{1,3})?(?:test|example|sample)s?"
    r"(?:[ #]{0,2}(?:\d+|part|passed|passes|ok|correct))*[:? ]+false(?=\r?$)"
)
BARE_FALSE = re.compile(r"(?im)^false(?=\r?$)")
STACK = re.compile(r"(?m)^[\w.]*(?:Error|Exception)\b.*(?=\n[ \t]+at \S)")  # Node's or the JVM's


def with_printed_failure(result: Result) -> Result:
    """Show what may be a home-made test's failure, since a pass shows no prints.

    One that names a later part is that part's concern.
    """
    if result.status not in ("correct", "unverified") or result.outcome.observed.own_failure:
        return result
    if doubt_about_prints(result):  # the worker has raised one
        return result
    text = COLOUR.sub("", result.outcome.prints.text)
    crashes = STACK.findall(text)
    lines = [*failures_in(text), *FALSE_TEST.findall(text)]
    lines += [line for line in misses_in(text) if line not in lines and may_tell_on(result, line)]
    if is_false_a_sign(result):
        lines += BARE_FALSE.findall(text)
    lines = [line for line in lines if min(labels_in(line), default=0) <= (result.part or 0)]
    if 0 < len(lines) <= MOST_FAILURES:
        note = f"It printed `{lines[0][:LONGEST_SHOWN]}`. {MAY_BE_A_TEST}"
    elif crashes:
        note = f"It printed `{crashes[0].strip()[:LONGEST_SHOWN]}`. {MAY_BE_A_CRASH}"
    else:
        return result
    return result._replace(outcome=result.outcome._replace(advice=(*result.outcome.advice, note)))


def may_tell_on(result: Result, line: str) -> bool:
    """Tell whether a line that expects another value may speak against this answer.

    Beside a right answer, it expects another input's, as in `Part 1: 9 (should be 60)`.
    """
    labels = labels_in(line)
    if labels and result.part not in labels:
        return False
    answer = result.outcome.answer
    return not (result.status == "correct" and answer and answer.text in numbers_in(line))


def is_false_a_sign(result: Result) -> bool:
    """Tell whether a bare `false` is no answer, and is from code whose comparisons are unseen."""
    answer = result.outcome.answer
    if not answer or not result.part or BARE_FALSE.match(answer.text):
        return False
    return isinstance(result.solution.for_part(result.part).program, Command)


def doubt_about_prints(result: Result) -> str | None:
    """Return the result's note on a print that may tell of a failure, if any."""
    endings = (MAY_BE_A_TEST, MAY_BE_A_CRASH)
    return next((note for note in result.outcome.advice if note.endswith(endings)), None)
