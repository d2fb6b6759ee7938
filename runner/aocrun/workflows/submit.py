"""`aoc submit`: picks the open part, runs it, applies the guards, sends once and records."""

import contextlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from aocrun.engine.pool import Engine
from aocrun.errors import AocError, Refusal
from aocrun.history import History
from aocrun.model import PARTS, Answer, Result, Solution
from aocrun.sites.advent.client import DeadToken
from aocrun.sites.advent.replies import Reply
from aocrun.sites.advent.transport import Unreachable
from aocrun.units import format_wait
from aocrun.workflows.account import LAST_STAR_ANSWER, Account, day_of, earned_answers
from aocrun.workflows.candidate import (
    FORCE_HINT,
    Candidate,
    by_hand,
    examples_then_input,
    from_results,
)
from aocrun.workflows.cases import BrokenExamples, Choices, examples_of
from aocrun.workflows.guards import Evidence, doubt, wasteful
from aocrun.workflows.knowledge import Knowledge, key_of, puzzle_parts
from aocrun.workflows.receipt import Receipt
from aocrun.workflows.waiting import count_down
from aocrun.workspace.root import Workspace
from aocrun.workspace.storage import locked
from aocrun.workspace.text import shown


class Flags(NamedTuple):
    answer: str | None = None
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False
    shown: Sequence[Result] = ()  # of a run that is still current, to send what the user saw


def submit(
    engine: Engine, workspace: Workspace, solution: Solution, choices: Choices, flags: Flags
) -> Receipt:
    if solution.day is None:
        raise AocError(
            f"There is nowhere to submit {solution.id}: it is not an Advent of Code puzzle.\n"
            f"Record its answer with `aoc answer {solution.id} --correct X`."
        )
    account = Account(Knowledge(workspace), engine.listener)
    busy = Refusal(f"Not sent: another aoc is submitting {solution.day}. Wait for its verdict.")
    with locked(workspace, f"{solution.id}.submit", busy):
        return Submission(engine, account, solution, choices, flags).carry_out()


class Submission:
    def __init__(
        self, engine: Engine, account: Account, solution: Solution, choices: Choices, flags: Flags
    ) -> None:
        self.engine, self.listener = engine, engine.listener
        self.account, self.ledger = account, account.ledger
        self.solution, self.choices, self.flags = solution, choices, flags
        self.text = account.input(solution)
        self.key = account.key(solution)  # the site's verdicts are about this input

    def history(self, part: int) -> History:
        return self.account.knowledge.histories(self.solution, self.text, self.key)[part]

    def carry_out(self) -> Receipt:
        self.check_input()
        first_try = not any(self.history(part).guesses for part in PARTS)
        if first_try or self.flags.force or self.ledger.has_pending(self.solution.id):
            self.account.sync(self.solution)
        while True:
            part = self.choices.part or (2 if self.history(1).correct else 1)
            if self.is_solved(part):
                return self.solved_before(part)
            candidate = self.candidate(part)
            self.guard(part, candidate)
            self.confirm(part, candidate.answer)
            if receipt := self.send_when_allowed(part, candidate):
                return receipt
            self.listener.note(f"The site shows that part {part} is solved already.")

    def check_input(self) -> None:
        if key_of(self.solution, self.text) == self.key:
            return
        name = shown(self.solution.input_path)
        way_out = "Delete it, and the real input is downloaded again."
        with contextlib.suppress(BrokenExamples):
            if any(example.text == self.text for example in examples_of(self.solution)):
                raise Refusal(f"Not sent: {name} holds an example's input.\n{way_out}")
        if not self.flags.force:
            raise Refusal(
                f"Not sent: {name} differs from this account's input. It was edited, cut short, "
                f"or is another account's.\n{way_out} {FORCE_HINT}"
            )

    def is_solved(self, part: int) -> bool:
        if self.flags.force:  # a record can be a mistake; the page cannot
            return part in earned_answers(self.solution, self.account.sync(self.solution))
        return self.history(part).correct is not None

    def solved_before(self, part: int) -> Receipt:
        history = self.history(part)
        given = self.flags.answer
        if given is not None and given.strip() != history.correct:
            raise Refusal(f"Not sent: part {part} is solved, and its answer is {history.correct}.")
        return Receipt(self.solution, part, str(history.correct), "solved_before", history)

    def candidate(self, part: int) -> Candidate:
        if part not in puzzle_parts(self.solution):
            return Candidate(Answer(LAST_STAR_ANSWER))
        if self.flags.answer is not None:
            return by_hand(self.solution, part, self.flags.answer)
        results = [result for result in self.flags.shown if result.part == part]
        if not any(result.input.kind == "real" for result in results):
            choices = self.choices._replace(part=part)
            results = examples_then_input(
                self.engine,
                self.account.knowledge,
                self.solution,
                self.text,
                choices,
                self.flags.force,
            )
        return from_results(results, self.flags.force, self.listener)

    def guard(self, part: int, candidate: Candidate) -> None:
        if self.flags.force:
            return
        if part == 2 and self.history(1).correct is None:
            self.account.sync(self.solution)
            if self.history(1).correct is None:
                raise Refusal("Not sent: part 1 is still open. Submit that first.")
        if part not in puzzle_parts(self.solution):
            return
        part1_answer = self.history(1).correct if part == 2 else None
        evidence = Evidence(self.history(part), part1_answer, candidate.example_answers)
        if reason := wasteful(candidate.answer.text, evidence):
            raise Refusal(f"Not sent: {reason}.\n{FORCE_HINT} `aoc answer` shows the history.")

    def confirm(self, part: int, answer: Answer) -> None:
        computed = self.flags.answer is None and part in puzzle_parts(self.solution)
        reason = doubt(answer, from_script=computed and self.solution.is_script)
        if reason is None:
            return
        self.listener.note(reason)
        if self.flags.yes or self.flags.dry_run:
            return
        consent = self.listener.confirm(f"Send {answer.text} for part {part}?")
        if consent is None:
            raise Refusal("Not sent: there is no terminal to ask in. If it is right, add --yes.")
        if not consent:
            raise Refusal("Not sent. --answer sends an answer that you read yourself.")

    def send_when_allowed(self, part: int, candidate: Candidate) -> Receipt | None:
        """None if the part turns out to have been solved elsewhere."""
        answer = candidate.answer.text
        while True:
            waited = self.sit_out_lockout()
            self.account.sync(self.solution, again=waited)
            if self.is_solved(part):
                return None
            self.guard(part, candidate)  # more may have been recorded meanwhile
            if self.flags.dry_run:
                return Receipt(self.solution, part, answer, "dry_run", self.history(part))
            reply = self.send(part, answer)
            if reply.kind == "wrong_level" and self.is_solved(part):
                return None
            if not (reply.kind == "too_soon" and self.flags.wait):
                return Receipt(self.solution, part, answer, "sent", self.history(part), reply)

    def sit_out_lockout(self) -> bool:
        until = self.ledger.locked_out_until()
        left = until - time.time()
        if left <= 0 or (self.flags.wait and self.flags.dry_run):
            return False
        if not self.flags.wait:
            raise Refusal(
                f"Not sent: the site's lockout has {format_wait(left)} to go.\n"
                "`aoc submit --wait` sends it the moment that ends."
            )
        count_down(until, "the end of the lockout", self.listener)
        return True

    def send(self, part: int, answer: str) -> Reply:
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        self.ledger.add(self.key, part, answer, "pending")
        try:
            reply = self.account.client.post_answer(day_of(self.solution), part, answer)
        except (Unreachable, DeadToken):
            self.ledger.add(self.key, part, answer, None)
            raise
        try:
            self.record(part, answer, reply)
        except AocError as error:
            raise AocError(
                f"{answer} was sent, and the site said: {reply.message}\n{error}"
            ) from None
        return reply

    def record(self, part: int, answer: str, reply: Reply) -> None:
        match reply.kind:
            case "unknown":
                return
            case "too_soon" | "wrong_level":
                self.ledger.add(self.key, part, answer, None)
            case verdict:
                self.ledger.add(self.key, part, answer, verdict)
        if reply.wait or reply.kind == "too_soon":
            self.ledger.lock_out(max(reply.wait, 1))
        if reply.kind == "wrong_level":
            self.account.sync(self.solution, again=True)
