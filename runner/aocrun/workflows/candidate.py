"""Finds the answer to send: checks the examples, then runs the real input."""

from typing import NamedTuple

from aocrun.engine.pool import Engine
from aocrun.errors import Refusal
from aocrun.model import Answer, Input, Listener, Result, Solution
from aocrun.workflows.batch import run_one
from aocrun.workflows.cases import BrokenExamples, Choices, example_cases, examples_of, input_cases
from aocrun.workflows.guards import unsendable
from aocrun.workflows.knowledge import Knowledge

FORCE_HINT = "--force sends it all the same."


class FailedRun(Refusal):
    def __init__(self, message: str, results: list[Result]) -> None:
        super().__init__(message)
        self.results = results


class Candidate(NamedTuple):
    answer: Answer
    example_answers: frozenset[str] = frozenset()


def blocks(check: Result) -> bool:
    """Whether an example's result stands in the way of the real input."""
    guessed = check.part is not None and check.input.example and check.input.example.guessed
    return check.failed and not guessed


def examples_then_input(
    engine: Engine,
    knowledge: Knowledge,
    solution: Solution,
    text: str,
    choices: Choices,
    force: bool,
) -> list[Result]:
    checks = run_one(engine, solution, lambda _: example_cases(solution, choices))
    if not force and any(map(blocks, checks)):
        return checks
    real = Input("real", text)
    return checks + run_one(
        engine, solution, lambda _: input_cases(knowledge, solution, real, choices)
    )


def from_results(results: list[Result], force: bool, listener: Listener) -> Candidate:
    checks = [result for result in results if result.input.kind == "example"]
    failures = [check for check in checks if check.failed]
    if not force and any(map(blocks, failures)):
        raise FailedRun(f"Not sent: an example fails. {FORCE_HINT}", failures)
    if failures:
        listener.note(f"An example fails, but {'--force was given' if force else 'it is a guess'}.")
    [real] = [result for result in results if result.input.kind == "real"]
    if real.outcome.error is not None:
        raise FailedRun("Not sent: the part failed on the real input.", [real])
    trusted = (check for check in checks if blocks(check) or not check.failed)
    example_answers = frozenset(check.expected for check in trusted if check.expected)
    return Candidate(sendable(real.outcome.answer), example_answers)


def by_hand(solution: Solution, part: int, text: str) -> Candidate:
    try:
        examples = [each for each in examples_of(solution) if not each.guessed]
    except BrokenExamples:
        examples = []
    answers = frozenset(str(each.answers[part]) for each in examples if part in each.answers)
    return Candidate(sendable(Answer(text)), answers)


def sendable(answer: Answer | None) -> Answer:
    if reason := unsendable(answer):
        picture = f"{answer.text}\n" if answer and "\n" in answer.text.strip() else ""
        raise Refusal(f"{picture}Not sent: {reason}.")
    assert answer is not None
    return answer._replace(text=answer.text.strip())
