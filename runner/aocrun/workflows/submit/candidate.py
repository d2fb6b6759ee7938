"""Finds the answer to send, in the results of a run or in what the user typed."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from aocrun.core.answers import as_text
from aocrun.core.errors import Refusal
from aocrun.core.model import Answer, Entry, Example, Puzzle, Result
from aocrun.runs.attempt import blocks
from aocrun.runs.cases import BrokenExamples, examples_in
from aocrun.workflows.submit.guards import unsendable

FORCE_HINT = "--force sends it all the same."


class FailedRun(Refusal):
    def __init__(self, message: str, results: list[Result]) -> None:
        super().__init__(message)
        self.results = results


class Candidate(NamedTuple):
    answer: Answer
    example_answers: frozenset[str] = frozenset()
    checks: Sequence[Result] = ()
    prove: Callable[[], None] = lambda: None  # it raises if the answer may be stale
    is_computed: bool = False  # a solution gave it


def from_results(results: list[Result], force: bool) -> Candidate:
    checks = [result for result in results if result.input.kind == "example"]
    if not force and (failures := list(filter(blocks, checks))):
        raise FailedRun(f"Not sent: an example fails. {FORCE_HINT}", failures)
    [real] = [result for result in results if result.input.kind == "real"]
    if real.outcome.error is not None:
        raise FailedRun("Not sent: the part failed on the real input.", [real])
    answer = sendable(real.outcome.answer, real.solution.puzzle, real.part)
    expected = {check.expected for check in checks if check.expected}
    written = example_answers(readable_examples(real.solution.entry))
    return Candidate(answer, written | expected, checks, is_computed=True)


def disagreement(check: Result) -> str:
    """Between a failing example and what is expected of it."""
    outcome, example = check.outcome, check.input.example
    gave = f"gave {outcome.answer.text}" if outcome.answer else "gave no answer"
    gave = f"raised {outcome.raised}" if outcome.raised else gave
    says = "the page says" if example and example.guessed else "expected is"
    return f"On {check.input.label} your code {gave}, but {says} {check.expected}."


def by_hand(entry: Entry, text: str, force: bool) -> Candidate:
    examples = []
    try:
        examples = examples_in(entry)
    except BrokenExamples as error:
        if not force:
            reason = "Not sent: it cannot be compared with the examples' answers."
            raise Refusal(f"{error}\n{reason} {FORCE_HINT}") from None
    return Candidate(sendable(Answer(text), entry.puzzle), example_answers(examples))


def readable_examples(entry: Entry) -> list[Example]:
    with contextlib.suppress(BrokenExamples):
        return examples_in(entry)
    return []


def example_answers(examples: list[Example]) -> frozenset[str]:
    answers = (answer for example in examples for answer in example.answers.values())
    return frozenset(map(as_text, answers))


def sendable(answer: Answer | None, puzzle: Puzzle, part: int | None = None) -> Answer:
    if reason := unsendable(answer, bracketed=puzzle.bracketed_answers):
        picture = f"{answer.text}\n" if answer and "\n" in answer.text.strip() else ""
        raise Refusal(f"{picture}Not sent{f' for part {part}' if part else ''}: {reason}.")
    assert answer is not None
    return answer._replace(text=answer.text.strip())
