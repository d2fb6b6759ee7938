"""`aoc submit`: picks the open part, runs it, applies the guards, sends once and records."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.history import UNJUDGED, History
from aocrun.core.listener import count_down
from aocrun.core.model import PARTS, Answer, Result, Solution
from aocrun.core.units import format_wait
from aocrun.engine.pool import Engine
from aocrun.files.storage import locked
from aocrun.puzzles.account import LAST_STAR_ANSWER, Account, day_of
from aocrun.puzzles.cases import Choices
from aocrun.puzzles.progress import Knowledge, puzzle_parts
from aocrun.sites.advent.replies import Reply
from aocrun.workflows.submit.candidate import (
    FORCE_HINT,
    Candidate,
    by_hand,
    examples_then_input,
    from_results,
)
from aocrun.workflows.submit.guards import Evidence, doubt, wasteful
from aocrun.workflows.submit.standing import Standing
from aocrun.workspace.caches import read_recently
from aocrun.workspace.root import Workspace

State = Literal["sent", "dry_run", "solved_before"]


class Receipt(NamedTuple):
    solution: Solution
    part: int
    answer: str
    state: State
    history: History
    reply: Reply | None = None

    @property
    def opened_part_two(self) -> bool:
        accepted = self.reply is not None and self.reply.kind == "correct"
        return accepted and self.part == 1 and not (self.solution.day and self.solution.day.is_last)

    @property
    def exit_code(self) -> int:
        if self.reply is None or self.reply.kind == "correct":
            return 0
        return 2 if self.reply.kind == "unknown" else 1


class Request(NamedTuple):
    answer: str | None = None
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False
    shown: Sequence[Result] = ()  # of a run that is still current, to send what the user saw


def submit(
    engine: Engine, workspace: Workspace, solution: Solution, choices: Choices, request: Request
) -> Receipt:
    if solution.day is None:
        raise AocError(
            f"There is nowhere to submit {solution.id}: it is not an Advent of Code puzzle.\n"
            f"Record its answer with `aoc answer {solution.id} --correct X`."
        )
    account = Account(Knowledge(workspace), engine.listener)
    busy = Refusal(f"Not sent: another aoc is submitting {solution.day}. Wait for its verdict.")
    with locked(workspace, f"{solution.id}.submit", busy):
        standing = Standing(account, solution)
        standing.check_input(request.force)
        return Submission(engine, standing, choices, request).carry_out()


class Submission:
    def __init__(
        self, engine: Engine, standing: Standing, choices: Choices, request: Request
    ) -> None:
        self.engine, self.listener = engine, engine.listener
        self.standing, self.solution = standing, standing.solution
        self.choices, self.request = choices, request

    def open_part(self) -> int:
        return self.choices.part or (2 if self.standing.is_solved(1) else 1)

    def carry_out(self) -> Receipt:
        meant = self.open_part()
        guesses = [guess for part in PARTS for guess in self.standing.history(part).guesses]
        unjudged = [each for each in guesses if each.verdict in UNJUDGED and each.part == meant]
        if not guesses or unjudged or self.records_need_page():
            self.standing.look()
        right = self.standing.history(meant).correct
        if self.standing.is_solved(meant) and any(guess.answer == right for guess in unjudged):
            # The user has yet to see this star, so the next part cannot be ready.
            return self.receipt(meant, str(right), Reply("correct", ""))
        if not guesses and (self.request.answer or "").strip() != right:
            meant = self.open_part()
        return self.send_open_part(meant)

    def send_open_part(self, meant: int) -> Receipt:
        """It goes round again only if the page, read just before sending, shows another part."""
        while True:
            part = self.open_part()
            if self.request.answer is not None and part != meant:
                return self.typed_for_other_part(meant)
            if self.standing.is_solved(part):
                return self.solved_before(part)
            self.guard_order(part)
            candidate = self.candidate(part)
            self.guard(part, candidate)
            self.confirm(part, candidate.answer)
            if receipt := self.send_when_allowed(part, candidate):
                return receipt
            state = "solved already" if self.standing.is_solved(part) else "not open yet"
            self.listener.note(f"The site shows that part {part} is {state}.")

    def records_need_page(self) -> bool:
        """Otherwise a guard can refuse with no request. The page is read before any POST."""
        part = self.open_part()
        expected = not self.standing.is_solved(part) and (part == 1 or self.standing.is_solved(1))
        recent = read_recently(self.standing.account.workspace, day_of(self.solution))
        return self.request.force or not (expected and recent)

    def typed_for_other_part(self, meant: int) -> Receipt:
        """A typed answer never moves to a part that it may not have been meant for."""
        if meant == 1:
            return self.solved_before(1)
        raise Refusal("Not sent: the site shows part 1 as open. Say which part with --part.")

    def solved_before(self, part: int) -> Receipt:
        history = self.standing.history(part)
        answer = history.correct or "not known"
        given = self.request.answer
        if given is not None and given.strip() != answer:
            hint = "\nIf this one is for part 2, say so with --part 2." * (
                not self.standing.is_solved(2)
            )
            raise Refusal(f"Not sent: part {part} is solved, and its answer is {answer}.{hint}")
        return Receipt(self.solution, part, answer, "solved_before", history)

    def receipt(self, part: int, answer: str, reply: Reply | None) -> Receipt:
        state: State = "sent" if reply else "dry_run"
        return Receipt(self.solution, part, answer, state, self.standing.history(part), reply)

    def candidate(self, part: int) -> Candidate:
        if part not in puzzle_parts(self.solution):
            return Candidate(Answer(LAST_STAR_ANSWER))
        if self.request.answer is not None:
            return by_hand(self.solution, self.request.answer, self.request.force)
        results = [result for result in self.request.shown if result.part == part]
        if not any(result.input.kind == "real" for result in results):
            choices = self.choices._replace(part=part)
            results = examples_then_input(
                self.engine,
                self.standing.account.knowledge,
                self.solution,
                self.standing.text,
                choices,
                self.request.force,
            )
        return from_results(results, self.request.force, self.listener)

    def guard_order(self, part: int) -> None:
        if part == 2 and not (self.request.force or self.standing.is_solved(1)):
            raise Refusal("Not sent: part 1 is still open. Submit that first.")

    def guard(self, part: int, candidate: Candidate) -> None:
        self.guard_order(part)
        if self.request.force or part not in puzzle_parts(self.solution):
            return
        part1_answer = self.standing.history(1).correct if part == 2 else None
        evidence = Evidence(self.standing.history(part), part1_answer, candidate.example_answers)
        if reason := wasteful(candidate.answer.text, evidence):
            raise Refusal(f"Not sent: {reason}.\n{FORCE_HINT} `aoc answer` shows the history.")

    def confirm(self, part: int, answer: Answer) -> None:
        computed = self.request.answer is None and part in puzzle_parts(self.solution)
        reason = doubt(answer, from_script=computed and self.solution.is_script)
        if reason is None:
            return
        self.listener.note(reason)
        if self.request.yes or self.request.dry_run:
            return
        consent = self.listener.confirm(f"Send {answer.text} for part {part}?")
        if consent is None:
            raise Refusal("Not sent: there is no terminal to ask in. If it is right, add --yes.")
        if not consent:
            raise Refusal("Not sent. --answer sends an answer that you read yourself.")

    def send_when_allowed(self, part: int, candidate: Candidate) -> Receipt | None:
        """None if the part turns out not to be the open one."""
        answer = candidate.answer.text
        while True:
            self.standing.look(again=self.sit_out_lockout(answer))
            if self.standing.is_solved(part) or self.open_part() != part:
                return None
            self.guard(part, candidate)  # more may have been recorded meanwhile
            if self.request.dry_run:
                return self.receipt(part, answer, None)
            reply = self.standing.send(part, answer)
            if reply.kind == "wrong_level" and self.standing.is_solved(part):
                return None
            if not (reply.kind == "too_soon" and self.request.wait):
                return self.receipt(part, answer, reply)

    def sit_out_lockout(self, answer: str) -> bool:
        until = self.standing.ledger.locked_out_until()
        left = until - time.time()
        if left <= 0 or (self.request.wait and self.request.dry_run):
            return False
        if not self.request.wait:
            raise Refusal(
                f"Not sent: the site's lockout has {format_wait(left)} to go.\n"
                f"With --wait, {answer} is sent the moment that ends."
            )
        count_down(until, f"the end of the lockout, to send {answer}", self.listener)
        return True
