"""Hides a whole real input where there is no terminal, since a log may be public."""

import os
import re

from aocrun.core.model import Outcome

SHORTEST_INPUT = 3  # a shorter text turns up in any message by chance


def with_input_hidden(outcome: Outcome, text: str) -> Outcome:
    """Return the outcome without this input in its prints, or in whatever quotes an error."""
    if outcome.answer:
        warnings = tuple(without_input(warning, text) for warning in outcome.answer.warnings)
        outcome = outcome._replace(answer=outcome.answer._replace(warnings=warnings))
    if outcome.observed.own_failure:
        message = without_input(outcome.observed.own_failure, text)
        outcome = outcome._replace(observed=outcome.observed._replace(own_failure=message))
    if outcome.failure:
        message = without_input(outcome.failure.message, text)
        whereabouts = without_input(outcome.failure.whereabouts, text)
        failure = outcome.failure._replace(message=message, whereabouts=whereabouts)
        outcome = outcome._replace(failure=failure)
    return outcome.with_output(without_input(outcome.prints.text, text))


def without_input(message: str, text: str) -> str:
    """Hide the whole input wherever the message has it, as it is or as Python writes it."""
    if os.isatty(1):
        return message
    text = text.strip()
    if not SHORTEST_INPUT <= len(text) <= len(message):
        return message
    escaped = repr(text)[1:-1]
    for form in (text, escaped):
        if form in message:
            # Not where it is part of a longer word, or happens to be a line's number.
            whole = rf"(?<!\w)(?<!, line ){re.escape(form)}(?!\w)"
            message = re.sub(whole, "<the input>", message)
    return message
