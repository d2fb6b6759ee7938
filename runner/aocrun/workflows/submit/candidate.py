"""Finds the answer to send, and makes sure that it is the one that the files on disk give.

A quick part is run once more, in a new process with another hash seed, and must agree. That needs
no knowledge of what it reads. For a slow one the snapshot has to tell, and in doubt the user does.
"""

import contextlib
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from aocrun.common.stamps import ALL_TOLD, stamp
from aocrun.core.answers import as_text, differ
from aocrun.core.errors import Refusal
from aocrun.core.listener import Relabelled
from aocrun.core.model import Answer, Choices, Entry, Example, Puzzle, Result, Solution
from aocrun.core.units import some
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.attempt import Attempt, blocks
from aocrun.puzzles.cases import BrokenExamples, examples_in, real_cases
from aocrun.workflows.submit.guards import unsendable

FORCE_HINT = "--force sends it all the same."
QUICK_SECONDS = 2.0
FRESH_SECONDS = 2.0  # after a longer wait, a proof is made again
PROOF_SECONDS = 30.0  # for cold imports, and for a hash seed that makes it hang
UNSTEADY = "It probably depends on the order of a set, on chance, or on a file elsewhere."


class FailedRun(Refusal):
    def __init__(self, message: str, results: list[Result]) -> None:
        super().__init__(message)
        self.results = results


class Candidate(NamedTuple):
    answer: Answer
    example_answers: frozenset[str] = frozenset()
    checks: Sequence[Result] = ()
    prove: Callable[[], None] = lambda: None  # it raises if the answer may be stale


def from_results(results: list[Result], force: bool) -> Candidate:
    checks = [result for result in results if result.input.kind == "example"]
    if not force and (failures := list(filter(blocks, checks))):
        raise FailedRun(f"Not sent: an example fails. {FORCE_HINT}", failures)
    [real] = [result for result in results if result.input.kind == "real"]
    if real.outcome.error is not None:
        raise FailedRun("Not sent: the part failed on the real input.", [real])
    confirmed = {check.expected for check in checks if check.expected and not check.failed}
    answer = sendable(real.outcome.answer, real.solution.puzzle, real.part)
    return Candidate(
        answer, example_answers(readable_examples(real.solution.entry)) | confirmed, checks
    )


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
    trusted = (example for example in examples if not example.guessed)
    return frozenset(as_text(answer) for each in trusted for answer in each.answers.values())


def sendable(answer: Answer | None, puzzle: Puzzle, part: int | None = None) -> Answer:
    if reason := unsendable(answer, bracketed=puzzle.bracketed_answers):
        picture = f"{answer.text}\n" if answer and "\n" in answer.text.strip() else ""
        raise Refusal(f"{picture}Not sent{f' for part {part}' if part else ''}: {reason}.")
    assert answer is not None
    return answer._replace(text=answer.text.strip())


class Outdated(Refusal):
    """The files on disk no longer give that answer."""


class Proof:
    def __init__(
        self,
        attempt: Attempt,
        result: Result,
        solution: Solution,
        choices: Choices,
        ask: Callable[[str], None],
    ) -> None:
        """`ask` is given a doubt, and raises unless the user trusts the answer."""
        assert result.part
        self.attempt, self.result, self.solution, self.ask = attempt, result, solution, ask
        self.choices = choices._replace(part=result.part).bounded(PROOF_SECONDS)
        self.since, ended = attempt.times[result.part]
        self.is_quick = ended - self.since < QUICK_SECONDS * 1e9
        self.proved_at = float("-inf")
        self.trusted: set[tuple[str, str]] = set()

    def check(self) -> None:
        """Before any wait, and again just before the answer is sent."""
        self.refuse_if_changed()
        if self.is_quick and time.monotonic() - self.proved_at > FRESH_SECONDS:
            self.run_again()
            self.refuse_if_changed()
        asked: set[str] = set()  # or a log that keeps growing would be asked about for ever
        while not self.is_quick and (suspects := [p for p in self.suspects() if p not in asked]):
            asked.update(suspects)
            self.ask(
                f"{names(suspects)} changed after the part began. "
                "Unless it wrote that itself, or never read it, the answer is out of date."
            )
            self.trusted.update((path, stamp(path)) for path in suspects)
            self.refuse_if_changed()  # the question took time

    def refuse_if_changed(self) -> None:
        if changed := self.attempt.snapshot.changed():
            raise Outdated(f"Not sent: {names(changed)} changed after the answer was computed.")

    def suspects(self) -> list[str]:
        any_file = self.is_quick or ALL_TOLD not in self.result.outcome.sources
        found = self.attempt.snapshot.suspects(self.since, any_file=any_file)
        return [path for path in found if (path, stamp(path)) not in self.trusted]

    def run_again(self) -> None:
        state, seed = self.attempt.state, 1 + int.from_bytes(os.urandom(3))
        listener = Relabelled(self.attempt.screen, "running it once more, to be sure")
        with Engine(state.workspace.python(), listener, hash_seed=seed, traced=True) as engine:
            again = Attempt(engine, self.solution, state)
            again.snapshot = self.attempt.snapshot  # so that a watch takes its work for no save
            with again.running():
                [result] = again.run_cases(real_cases(self.solution, state, self.choices))
        first, second = self.result.outcome, result.outcome
        if differ(first.answer, second.answer):
            gave = second.answer.text if second.answer else f"none:\n{second.error or 'None'}"
            suspects = self.suspects()
            cause = (
                f"{names(suspects)} changed, which is the likely cause." if suspects else UNSTEADY
            )
            was = first.answer and first.answer.text
            raise Outdated(f"Not sent: the answer was {was}, but a fresh run gives {gave}\n{cause}")
        self.proved_at = time.monotonic()


def names(paths: list[str]) -> str:
    return some([shown(Path(path)) for path in paths], 3)
