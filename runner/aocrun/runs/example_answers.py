"""Suspects a real answer that an example expects, as when the code still has that pasted in.

A run shows that as a doubt. `aoc submit` refuses such an answer instead, and so asks nothing.
"""

from collections.abc import Iterable

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.model import Answer, Example, Result
from aocrun.engine.plan import with_note
from aocrun.workspace.examples import read_examples


def example_answers(examples: Iterable[Example]) -> frozenset[str]:
    """Return the text of every answer that the examples expect, for any part."""
    return frozenset(as_text(answer) for each in examples for answer in each.answers.values())


def with_doubt_about_example(result: Result) -> Result:
    answer = result.outcome.answer
    if result.input.kind != "real" or result.status != "unverified" or not answer:
        return result
    try:
        examples = read_examples(result.solution.entry)
    except AocError:  # whatever needs the broken file reports it
        return result
    if any(example.text == result.input.text for example in examples):
        return result  # `pasted.py` tells whether that is a slip
    if answer.text.strip() not in example_answers(examples):
        return result
    return result._replace(outcome=with_note(result.outcome, doubt_about(answer)))


def without_doubt_about_example(answer: Answer) -> Answer:
    others = tuple(warning for warning in answer.warnings if warning != doubt_about(answer))
    return answer._replace(warnings=others)


def doubt_about(answer: Answer) -> str:
    return (
        f"{answer.text.strip()} is the answer to an example. "
        "See that the code solves the input, and no pasted example."
    )
