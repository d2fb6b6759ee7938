"""Finds the answer to send, in the results of a run or in what the user typed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aocrun.core.errors import Refusal
from aocrun.core.model import Answer, Entry, Example, Puzzle, Result
from aocrun.runs.attempt import blocks
from aocrun.runs.cases import BrokenExamples, examples_in
from aocrun.runs.example_answers import example_answers, without_doubt_about_example
from aocrun.runs.faults import one_of_each_fault
from aocrun.workflows.submit.guards import unsendable

YES_TOO = "With no terminal to ask in, it needs --yes too."


class FailedRun(Refusal):
    """The answer is not sent because of these results, which the screen then explains."""

    def __init__(self, message: str, results: list[Result]) -> None:
        super().__init__(message)
        self.results = results


class Candidate(NamedTuple):
    """An answer that may be sent, with what the guards need to know about it."""

    answer: Answer
    example_answers: frozenset[str] = frozenset()
    checks: Sequence[Result] = ()  # the results on the examples
    prove: Callable[[], None] = lambda: None  # it raises if the answer may be stale
    prove_after_lockout: Callable[[], None] = lambda: None  # what only a long wait calls for
    evidence_against: Callable[[], list[str]] = list  # in sentences
    doubts: Callable[[], list[str]] = list  # about how it was found; a yes settles them
    is_computed: bool = False  # a solution gave it


def from_results(results: list[Result], *, force: bool) -> Candidate:
    """Return the answer of one part's run, or refuse if an example or the real input failed."""
    checks = [result for result in results if result.input.kind == "example"]
    failures = [check for check in checks if blocks(check)]
    if failures and not force:
        raise refusal_for_examples(checks, failures)

    [real] = [result for result in results if result.input.kind == "real"]
    if real.outcome.error is not None:
        raise FailedRun(with_advice("Not sent: the part failed on the real input.", real), [real])

    if real.outcome.answer is None and real.outcome.advice:
        raise Refusal(with_advice(f"Not sent: part {real.part} gave no answer.", real))

    answer = require_sendable(real.outcome.answer, real.solution.puzzle, real.part)
    answer = without_doubt_about_example(answer)  # `wasteful` refuses it
    expected = {check.expected for check in checks if check.expected}
    written = example_answers(readable_examples(real.solution.entry))
    return Candidate(answer, written | expected, checks, is_computed=True)


def refusal_for_examples(checks: list[Result], failures: list[Result]) -> Refusal:
    """Return the refusal for the examples in the way. It offers no force without an answer."""
    first = failures[0]
    command = f"aoc submit {first.solution.puzzle.words}"
    if first.part and all(check.status == "unsolved" for check in checks):
        return Refusal(with_advice(no_answer_yet(first.part), first))

    if first.input.example is None:
        message = f"Not sent: the examples cannot be read. Mend their file.\n{force_hint(command)}"
    elif first.outcome.module is None and first.part is None:
        message = "Not sent: the solution does not load. Mend that first."
    else:
        which_part = f" --part {first.part}" if first.part else ""
        message = f"Not sent: an example fails.\n{force_hint(command + which_part)}"
        if first.outcome.answer and first.outcome.answer.printed:
            message += f" {YES_TOO}"
    return FailedRun(with_advice(message, first), one_of_each_fault(failures))


def no_answer_yet(part: int) -> str:
    """Return the refusal for a part that is yet to be written."""
    return f"Not sent: part {part} gives no answer yet. Finish its code first."


def force_hint(command: str) -> str:
    """Return the way past a guard. It is a whole command, since `aoc watch` shows it too."""
    return f"`{command} --force` sends it all the same."


def with_advice(message: str, result: Result) -> str:
    return "\n".join([message, *result.outcome.advice])


def from_typed(entry: Entry, text: str, *, force: bool) -> Candidate:
    """Return the answer that the user typed, or refuse if the examples cannot be read."""
    try:
        examples = examples_in(entry)
    except BrokenExamples as error:
        if not force:
            reason = "Not sent: it cannot be compared with the examples' answers."
            raise Refusal(f"{error}\n{reason} --force sends it all the same.") from None
        examples = []
    answer = require_sendable(Answer(text), entry.puzzle)
    return Candidate(answer, example_answers(examples))


def require_sendable(answer: Answer | None, puzzle: Puzzle, part: int | None = None) -> Answer:
    """Return the answer without the space around it, or refuse if the site could never take it."""
    reason = unsendable(answer, bracketed=puzzle.bracketed_answers)
    if reason is None:
        assert answer is not None
        return answer._replace(text=answer.text.strip())

    which_part = f" for part {part}" if part else ""
    message = f"Not sent{which_part}: {reason}."
    if answer and "\n" in answer.text.strip():
        message = f"{answer.text}\n{message}"  # so that the user can read its letters
    raise Refusal(message)


def readable_examples(entry: Entry) -> list[Example]:
    """Return the puzzle's examples, or none if their file is broken."""
    try:
        return examples_in(entry)
    except BrokenExamples:
        return []
